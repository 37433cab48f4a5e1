import { contractOf } from '../contract/contract.js';
import { mayBeRequires } from '../contract/directives.js';
import { absent, present, read } from '../ir/build.js';
import { checkOwnership } from '../ir/ownership.js';
import type { Expr, Unit, Variable } from '../ir/program.js';
import { haveSameShape, type Type } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import { mapParts, substitute } from '../ir/walk.js';
import type { Dialect, Language, Module, SourceFile } from '../language.js';
import { digestOf } from '../seal/digest.js';
import type { Goal } from '../verify/goal.js';

export interface Version {
  source: SourceFile;
  module: Module;
  unit: Unit;
}

/** Two versions of one function. */
export interface Pair {
  language: Language;
  old: Version;
  next: Version;
  /** Whether the code in these places is the same, with all that it depends on. */
  areSame(old: Unit, next: Unit): boolean;
  /** The same for what these names mean at the top level of the two files. */
  meanTheSame(names: readonly string[]): boolean;
}

/** Two versions that are both in the subset, called on the inputs of the old one. */
export interface Rivalry {
  pair: Pair;
  goal: Goal;
  /** Why equal models would not show that they behave alike. The solver can then only find a difference. */
  obstacle?: string;
}

/** Whether every value of the first type is one of the second. They have one shape. */
function isWithin(narrow: Type, wide: Type): boolean {
  const [own, allowed] = [narrow, wide].map((type) => ('oneOf' in type ? type.oneOf : undefined));
  if (allowed && !own?.every((value) => allowed.includes(value))) return false;
  if (narrow.kind === 'int' && wide.kind === 'int')
    return (
      (wide.min === undefined || (narrow.min ?? wide.min - 1n) >= wide.min) &&
      (wide.max === undefined || (narrow.max ?? wide.max + 1n) <= wide.max)
    );
  if (narrow.kind === 'optional' && wide.kind === 'optional')
    return narrow.absences.every((absence) => wide.absences.includes(absence)) && isWithin(narrow.inner, wide.inner);
  if (narrow.kind === 'array' && wide.kind === 'array')
    return (wide.length ?? narrow.length) === narrow.length && isWithin(narrow.element, wide.element);
  return (
    narrow.kind !== 'record' ||
    wide.kind !== 'record' ||
    [...narrow.fields].every(([name, field]) => isWithin(field, wide.fields.get(name) as Type))
  );
}

/** The model has a tuple as a record with numbers for names. */
function mixesTuples(a: Type, b?: Type): boolean {
  if (a.kind === 'optional') return mixesTuples(a.inner, b);
  if (b?.kind === 'optional') return mixesTuples(a, b.inner);
  if (a.kind === 'array' && b?.kind === 'array') return mixesTuples(a.element, b.element);
  if (a.kind !== 'record' || b?.kind !== 'record') return false;
  return !a.isTuple !== !b.isTuple || [...a.fields].some(([name, type]) => mixesTuples(type, b.fields.get(name)));
}

function changedTuple(old: Unit, next: Unit): string | undefined {
  const [before, after] = [old.lower(), next.lower()];
  const isMixed =
    mixesTuples(before.result, after.result) ||
    before.parameters.some(({ type }, at) => mixesTuples(type, after.parameters[at]?.type));
  return isMixed ? 'only one of them has a tuple where the other has fields' : undefined;
}

function argumentFor(next: Unit, { name, type }: Variable, at: number, input: Variable | undefined): Expr {
  const isLeftOut = type.kind === 'optional' && type.absences.includes('undefined');
  const given = input ? read(input) : (next.defaultOf?.(at) ?? (isLeftOut ? absent(undefined, type.inner) : undefined));
  if (!given) throw new Unsupported(`the new parameter ${name}, which has no default`, next.site, 'give it a default');
  const arg = type.kind === 'optional' ? present(given) : given;
  if (
    haveSameShape(arg.type, type) &&
    (!input || isWithin(given.type, given.type.kind === 'optional' || type.kind !== 'optional' ? type : type.inner))
  )
    return arg;
  throw new Unsupported(
    `the parameter ${name}, whose new type does not hold all values of the old one`,
    next.site,
    'keep its type, and change that apart from the rest',
  );
}

function requiresOf(unit: Unit, dialect: Dialect, args: readonly Expr[]): Expr[] {
  const { requires, malformed, procedure } = contractOf(unit, dialect);
  const lost = malformed.find(({ directive }) => mayBeRequires(directive));
  if (lost)
    throw new Unsupported(
      `a requires that has ${lost.problem.construct}`,
      lost.directive.site,
      'correct that directive',
    );
  const values = new Map(procedure.parameters.map((parameter, at) => [parameter, args[at] as Expr]));
  return requires.map(({ expr }) => substitute(expr, values));
}

function changedDefault(old: Unit, next: Unit): string | undefined {
  const changed = old.lower().parameters.find((_, at) => {
    const before = old.defaultOf?.(at);
    const after = before && next.defaultOf?.(at);
    return before && (!after || digestOf(withoutTypes(before), old) !== digestOf(withoutTypes(after), next));
  });
  return changed && `the default of ${changed.name} has changed`;
}

/** The type of a member of an enum names its file. */
function withoutTypes(expr: Expr): Expr {
  return { ...mapParts(expr, withoutTypes), type: { kind: 'bool' } };
}

/** A second definition, or an assignment, would make the name mean another function than the one that was read. */
function isReplaced({ module, unit }: Version): boolean {
  const [root = ''] = unit.qualifiedName.split('.');
  const isPatched = module.items?.().some(({ runs, patches, mentions }) => runs && patches && mentions.includes(root));
  return isPatched || module.units.filter(({ qualifiedName }) => qualifiedName === unit.qualifiedName).length > 1;
}

/** Throws `Unsupported`. */
export function rivalryOf(pair: Pair): Rivalry {
  const [old, next, { dialect }] = [pair.old.unit, pair.next.unit, pair.language];
  for (const unit of [old, next]) checkOwnership(unit);
  const [contract, later] = [contractOf(old, dialect), contractOf(next, dialect)];
  const inputs = contract.procedure.parameters;
  const args = later.procedure.parameters.map((parameter, at) => argumentFor(next, parameter, at, inputs[at]));
  const calls = [
    { result: contract.result, args: inputs.map(read) },
    { result: { ...later.result }, args, rival: next },
  ];
  const assumes = [...requiresOf(old, dialect, inputs.map(read)), ...requiresOf(next, dialect, args)];
  const replaced = [pair.old, pair.next].some(isReplaced) ? `the file may give ${old.name} another meaning` : undefined;
  return {
    pair,
    goal: { contract, inputs, assumes, calls },
    obstacle: replaced ?? old.unlike?.(next) ?? changedTuple(old, next) ?? changedDefault(old, next),
  };
}
