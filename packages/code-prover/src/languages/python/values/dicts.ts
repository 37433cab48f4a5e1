import * as ir from '../../../ir/build.js';
import type { Expr, Site } from '../../../ir/program.js';
import { STRING, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { both, checked, constant, either, not, scalarOf } from './basics.js';
import { equals } from './comparisons.js';
import { choose, defined, fieldOf, isMissing, tuple } from './convert.js';
import { join, widened } from './join.js';
import { absencesOf, innerOf, isNever, isNumber, nameOf, retyped, traitsOf, withTraits } from './types.js';

export function dictType(fields: ReadonlyMap<string, Type>, key: Type = STRING): Type {
  return withTraits({ kind: 'record', fields }, { container: 'dict', key });
}

export function dict(entries: readonly (readonly [key: Expr, value: Expr])[], site: Site): Expr {
  const key = entries.length === 0 ? STRING : widened(join(entries.map(([{ type }]) => type)));
  const fields = new Map(entries.map(([name, value]) => [`${scalarOf(name)}`, value]));
  const isPlain = (key.kind === 'int' || key.kind === 'string') && !traitsOf(key).mayBeSubclass;
  if (!isPlain || fields.size < entries.length || entries.some(([name]) => scalarOf(name) === undefined))
    throw new Unsupported('a dict whose keys are not fixed', site, 'use distinct constant strs, ints or enum members');
  return retyped(ir.record(fields), dictType(new Map([...fields].map(([name, { type }]) => [name, type])), key));
}

function keyNamed(name: string, { key = STRING }: { key?: Type }): Expr {
  return retyped(constant(key.kind === 'int' ? BigInt(name) : name), key);
}

function entriesOf(of: Expr): { key: Expr; value: Expr }[] {
  const names = of.type.kind === 'record' ? [...of.type.fields.keys()] : [];
  return names.map((name) => ({ key: keyNamed(name, traitsOf(of.type)), value: fieldOf(of, name) }));
}

interface Candidate {
  matches: Expr;
  value: Expr;
}

/** All arguments in this file are held. */
function candidates(of: Expr, wanted: Expr, site: Site): Candidate[] {
  const inner = innerOf(wanted.type);
  if (inner.kind !== 'string' && !isNumber(inner) && !isNever(inner))
    throw new Unsupported(`a key of type ${nameOf(wanted.type)}`, site);
  return entriesOf(of)
    .map(({ key, value }) => ({ matches: both(equals(wanted, key, site), not(isMissing(value))), value }))
    .filter(({ matches }) => scalarOf(matches) !== false);
}

function firstMatch(found: readonly Candidate[], otherwise: Expr, site: Site): Expr {
  return found.reduceRight((rest, { matches, value }) => choose(matches, defined(value, site), rest, site), otherwise);
}

export function hasKey(of: Expr, key: Expr, site: Site): Expr {
  return either(...candidates(of, key, site).map(({ matches }) => matches));
}

export function lookUp(of: Expr, key: Expr, otherwise: Expr | undefined, site: Site): Expr {
  const found = candidates(of, key, site);
  if (otherwise) return firstMatch(found, otherwise, site);
  const last = found.pop();
  if (!last) throw new Unsupported('a key that the dict never has', site, 'check its spelling and its type');
  return checked(hasKey(of, key, site), 'bad index', site, firstMatch(found, defined(last.value, site), site));
}

/** Only a constant has a certain order. */
export function viewOf(of: Expr, view: string, site: Site): Expr {
  const entries = entriesOf(of);
  const names = of.kind === 'record' ? [...of.fields.keys()] : [];
  const isOrdered = entries.every(({ key }, at) => `${scalarOf(key)}` === names[at]);
  if (!isOrdered || entries.some(({ value }) => absencesOf(value.type).includes('undefined')))
    throw new Unsupported('going through a dict that is no constant', site, 'read its keys one by one');
  return tuple(
    entries.map(({ key, value }) => (view === 'items' ? tuple([key, value]) : view === 'keys' ? key : value)),
  );
}
