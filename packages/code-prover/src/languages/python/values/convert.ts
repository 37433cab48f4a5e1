import * as ir from '../../../ir/build.js';
import type { Effect, Expr, Site } from '../../../ir/program.js';
import { haveSameShape, INT, optional, type RecordType, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import {
  after,
  apply,
  both,
  checked,
  compare,
  constant,
  either,
  exactIf,
  hold,
  intOf,
  isConstant,
  isWithin,
  MISSING_VALUE,
  not,
  scalarOf,
} from './basics.js';
import { join } from './join.js';
import {
  absencesOf,
  arrayOf,
  EXACT,
  isDict,
  isNever,
  isTuple,
  nameOf,
  retyped,
  type Traits,
  traitsOf,
  tupleOf,
  withTraits,
} from './types.js';

export function isAbsent(value: Expr): Expr {
  if (value.type.kind !== 'optional') return after(value, ir.FALSE);
  return isNever(value.type.inner) ? after(value, ir.TRUE) : apply('optional.isAbsent', [value]);
}

/** Whether a simple value is an unbound local or a key that its dict lacks. */
export function isMissing(value: Expr): Expr {
  const absences = absencesOf(value.type);
  if (!absences.includes('undefined')) return ir.FALSE;
  return absences.includes('null') ? apply('optional.isUndefined', [value]) : isAbsent(value);
}

/** Where Python raises an error on None. */
export function unwrap(value: Expr, site: Site, effect: Effect = 'traps'): Expr {
  if (value.type.kind !== 'optional') return value;
  if (value.kind === 'operation' && value.operator === 'optional.of')
    return retyped(value.args[0] as Expr, value.type.inner);
  return ir.operation('optional.get', [value], { check: { site, effect } });
}

/** Where Python raises an error on an unbound local or a missing key. */
export function defined(value: Expr, site: Site): Expr {
  const { type } = value;
  if (type.kind !== 'optional' || !type.absences.includes('undefined')) return value;
  if (!type.absences.includes('null')) return unwrap(value, site);
  return hold(value, (held) =>
    checked(not(isMissing(held)), 'missing value', site, retyped(held, optional(type.inner, 'null'))),
  );
}

export function fieldOf(owner: Expr, name: string): Expr {
  const built = ir.field(owner, name);
  return owner.kind === 'record' && isConstant(owner) ? retyped(owner.fields.get(name) as Expr, built.type) : built;
}

/** Of a held record. */
export function fieldsOf(owner: Expr): Expr[] {
  return owner.type.kind === 'record' ? [...owner.type.fields.keys()].map((name) => fieldOf(owner, name)) : [];
}

/** A record of the kind of `like`, with the types that its fields really have. */
export function recordLike(like: Type, fields: ReadonlyMap<string, Expr>): Expr {
  const built = ir.record(fields);
  return retyped(built, { ...(like as RecordType), fields: (built.type as RecordType).fields });
}

export function tuple(items: readonly Expr[]): Expr {
  return retyped(ir.record(new Map(items.map((item, at) => [`${at}`, item]))), tupleOf(items.map(({ type }) => type)));
}

export function sequence(items: readonly Expr[], site: Site, container?: Traits['container']): Expr {
  const element = join(items.map(({ type }) => type));
  const converted = items.map((item) => convert(item, element, site));
  return retyped(ir.array(element, converted), withTraits(arrayOf(element, container), { length: items.length }));
}

export function boolToInt(value: Expr): Expr {
  const known = scalarOf(value);
  if (known !== undefined) return constant(BigInt(known));
  return retyped(ir.conditional(value, constant(1n), constant(0n)), withTraits(INT, { intBound: 1n }));
}

/** Any value of the type, for a path that has already failed. */
function placeholder(type: Type): Expr {
  if (type.kind === 'optional') return ir.absent(null, type.inner);
  if (type.kind === 'array') return ir.array(type.element, []);
  if (type.kind === 'record') return ir.record(new Map([...type.fields].map(([name, of]) => [name, placeholder(of)])));
  return ir.literal({ bool: false, int: 0n, float: 0, string: '' }[type.kind]);
}

function convertNumber(value: Expr, target: Type, site: Site): Expr {
  const whole = value.type.kind === 'bool' ? boolToInt(value) : value;
  if (target.kind === 'int') return whole;
  const known = intOf(whole);
  if ((traitsOf(whole.type).intBound ?? EXACT + 1n) <= EXACT)
    return known === undefined ? apply('int.toFloat', [whole]) : constant(Number(known));
  return hold(whole, (held) => exactIf(isWithin(held, EXACT), 'overflow', site, apply('int.toFloat', [held])));
}

function convertOptional(value: Expr, inner: Type, site: Site): Expr {
  if (value.type.kind !== 'optional') return ir.present(convert(value, inner, site));
  return hold(value, (held) => {
    const whenAbsent = choose(isMissing(held), ir.absent(undefined, inner), ir.absent(null, inner), site);
    const onlyAbsence = absencesOf(held.type).includes('null') ? whenAbsent : ir.absent(undefined, inner);
    return choose(isAbsent(held), onlyAbsence, ir.present(convert(unwrap(held, site), inner, site)), site);
  });
}

function convertItems(value: Expr, element: Type, site: Site): Expr {
  const build = (items: readonly Expr[]): Expr =>
    ir.array(
      element,
      items.map((item) => convert(item, element, site)),
    );
  if (value.kind === 'array') return build(value.items);
  if (value.type.kind !== 'array') return hold(value, (held) => build(fieldsOf(held)));
  if (isNever(value.type.element)) return after(value, build([]));
  const suggestion = 'give its items one type from the start, as in [0.0] for floats';
  throw new Unsupported(`a ${nameOf(value.type)} that also has to hold ${nameOf(element)}`, site, suggestion);
}

function converted(value: Expr, target: Type, site: Site): Expr {
  if (haveSameShape(value.type, target)) return value;
  if (isNever(value.type)) return after(value, placeholder(target));
  if (target.kind === 'optional') return convertOptional(value, target.inner, site);
  if (target.kind === 'array') return convertItems(value, target.element, site);
  if (target.kind !== 'record') return convertNumber(value, target, site);
  const build = (get: (name: string) => Expr, names: Iterable<string>): Expr => {
    const own = new Map([...names].map((name) => [name, get(name)]));
    const all = [...new Set([...own.keys(), ...target.fields.keys()])];
    const convertField = (name: string): Expr =>
      convert(own.get(name) ?? MISSING_VALUE, target.fields.get(name) as Type, site);
    return ir.record(new Map(all.map((name) => [name, convertField(name)])));
  };
  if (value.kind === 'record') return build((name) => value.fields.get(name) as Expr, value.fields.keys());
  const names = value.type.kind === 'record' ? value.type.fields.keys() : [];
  return hold(value, (held) => build((name) => fieldOf(held, name), names));
}

/** The same value in the shape of `target`, which must be a join of its type. */
export function convert(value: Expr, target: Type, site: Site): Expr {
  return retyped(converted(value, target, site), target);
}

export function choose(condition: Expr, whenTrue: Expr, whenFalse: Expr, site: Site): Expr {
  const known = scalarOf(condition);
  if (known !== undefined) return known ? whenTrue : whenFalse;
  const type = join([whenTrue.type, whenFalse.type]);
  return ir.conditional(condition, convert(whenTrue, type, site), convert(whenFalse, type, site));
}

export function lengthOf(value: Expr, site: Site): Expr {
  const { type } = value;
  if (isTuple(type) || isDict(type)) {
    const keys = type.kind === 'record' ? [...type.fields.values()] : [];
    if (keys.every((key) => !absencesOf(key).includes('undefined'))) return after(value, constant(BigInt(keys.length)));
  }
  const isArray = type.kind === 'array' && traitsOf(type).container !== 'set';
  if (!isArray && (type.kind !== 'string' || traitsOf(type).class?.form === 'enum'))
    throw new Unsupported(`the length of ${nameOf(type)}`, site);
  const known = value.kind === 'array' ? value.items.length : traitsOf(type).length;
  if (known !== undefined) return after(value, constant(BigInt(known)));
  if (isArray && isNever(type.element)) return after(value, constant(0n));
  const length = apply(isArray ? 'array.length' : 'string.length', [value]);
  return length.kind === 'literal' ? length : retyped(length, withTraits(INT, { intBound: EXACT, isNatural: true }));
}

export function truthOf(value: Expr, site: Site): Expr {
  const { type } = value;
  switch (type.kind) {
    case 'bool':
      return value;
    case 'int':
    case 'float':
      return compare('!=', value, constant(type.kind === 'float' ? 0 : 0n));
    case 'string':
      return traitsOf(type).class?.form === 'enum' ? after(value, ir.TRUE) : compare('!=', value, constant(''));
    case 'optional':
      return hold(value, (held) => both(not(isAbsent(held)), truthOf(unwrap(held, site), site)));
    case 'array':
      return compare('>', lengthOf(value, site), constant(0n));
    case 'record':
      if (traitsOf(type).class?.form === 'dataclass') return after(value, ir.TRUE);
      return hold(value, (held) => either(...fieldsOf(held).map((field) => not(isMissing(field)))));
  }
}
