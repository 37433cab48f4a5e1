import type { Call, Json } from '@isl-lang/evidence';
import type { Behavior, Spec } from '@isl-lang/isl-parser';
import { coreOf, isOptional } from '@isl-lang/isl-parser/internal';
import { smt } from '@isl-lang/smt-bridge';
import type { Contract } from '../contract/contract.js';
import type { Directive } from '../contract/directives.js';
import { field, literal, not, operation, read, TRUE } from '../ir/build.js';
import type { Expr } from '../ir/program.js';
import type { Type } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import { statementsUnder } from '../ir/walk.js';
import type { Dialect } from '../language.js';
import { dataOf } from '../symbolic/data.js';
import type { Sample } from '../verify/goal.js';
import { traceValueOf } from '../verify/wording.js';
import { type CallParts, Translation } from './translation.js';
import { baseTypeOf, fieldIn } from './validity.js';

/** A way to end. Without `thrown`, the function returned and `applies` holds of its result. */
export interface Ending extends CallParts {
  applies: Expr;
  thrown?: string;
}

/** How the calls of a function read as calls of a behavior. */
export interface Link {
  directive: Directive;
  spec: Spec;
  behavior: Behavior;
  inputs: ReadonlyMap<string, Expr>;
  /** The first is success. */
  endings: [Ending, ...Ending[]];
}

function findBehavior(name: string, specs: readonly Spec[]): { spec: Spec; behavior: Behavior } {
  const all = specs.flatMap((spec) => spec.behaviors.map((behavior) => ({ spec, behavior })));
  const named = all.filter(({ behavior }) => name === behavior.name || name === `${behavior.domain}.${behavior.name}`);
  const [found, ...others] = new Map(
    named.map((each) => [`${each.behavior.span.file}:${each.behavior.span.start}`, each]),
  ).values();
  if (found && others.length === 0) return found;
  if (found)
    throw new Unsupported(
      `several specs declare ${name}`,
      undefined,
      `write ${found.behavior.domain ?? 'Domain'}.${name}`,
    );
  if (specs.length === 0)
    throw new Unsupported('no spec was given', undefined, 'run isl verify --spec SPEC --impl FILE');
  throw new Unsupported(
    `no spec declares ${name}`,
    undefined,
    `name one of ${all.map(({ behavior }) => behavior.name).join(', ')}`,
  );
}

/** An input is the parameter of its name, or else that field of the only parameter. */
function inputsOf({ procedure: { names, parameters } }: Contract, { input }: Behavior): Map<string, Expr> {
  const [core, [only]] = [coreOf(input), parameters.length === 1 ? parameters : []];
  const fields = only?.type.kind === 'record' ? [...only.type.fields.keys()] : [];
  const declared = core.kind === 'record' ? [...core.fields.keys()] : [...names.keys(), ...fields];
  // A call that leaves an input out has the spec's default or null there, whatever default the function has.
  const passed = (name: string): Expr | undefined => {
    const own = core.kind === 'record' ? core.fields.get(name) : undefined;
    const parameter = parameters.find((each) => each.name === name);
    return parameter && own && (own.flags.has('defaulted') || isOptional(own.type)) ? read(parameter) : names.get(name);
  };
  return new Map(
    declared.flatMap((name): [string, Expr][] => {
      const isWholeInput = only?.name === name && !fields.includes(name);
      const value = only && !isWholeInput && fields.includes(name) ? field(read(only), name) : passed(name);
      return value ? [[name, value]] : [];
    }),
  );
}

/** `{ ok: false, error }` is a failure, as it is to the recorder's `error: 'result'`, unless the spec's result has that flag. */
function returnedFailure(
  result: Expr,
  { success }: Behavior,
  { site }: Directive,
): { failed: Expr; code: Expr } | undefined {
  const core = coreOf(success);
  const flag = ['ok', 'success'].find(
    (name) => fieldIn(result, name)?.type.kind === 'bool' && !(core.kind === 'record' && core.fields.has(name)),
  );
  const unwrapped = (value: Expr | undefined): Expr | undefined =>
    value?.type.kind === 'optional'
      ? operation('optional.get', [value], { check: { site, effect: 'unmodelled' } })
      : value;
  const error = unwrapped(fieldIn(result, 'error'));
  const code = error?.type.kind === 'record' ? unwrapped(fieldIn(error, 'code')) : error;
  return flag && code?.type.kind === 'string' ? { failed: not(field(result, flag)), code } : undefined;
}

function holdsEnum(dialect: Dialect, type: Type): boolean {
  if (type.kind === 'record') return [...type.fields.values()].some((part) => holdsEnum(dialect, part));
  if (type.kind === 'array') return holdsEnum(dialect, type.element);
  return type.kind === 'optional' ? holdsEnum(dialect, type.inner) : dialect.enumOf?.(type) !== undefined;
}

export function linkOf(contract: Contract, directive: Directive, specs: readonly Spec[]): Link {
  const { spec, behavior } = findBehavior(directive.argument, specs);
  const inputs = inputsOf(contract, behavior);
  const [parts, result] = [{ dialect: contract.dialect, site: directive.site, inputs }, read(contract.result)];
  // Its model is the name of a member, and no value that a spec could mean.
  if ([...inputs.values(), result].some(({ type }) => holdsEnum(contract.dialect, type)))
    throw new Unsupported(
      'an input or the result has a plain Enum',
      undefined,
      'derive it from (str, Enum) or IntEnum',
    );
  const failure = returnedFailure(result, behavior, directive);
  const codes = new Set(
    statementsUnder(contract.unit).flatMap((statement) => (statement.kind === 'throw' ? (statement.code ?? []) : [])),
  );
  const endings: Link['endings'] = [
    { ...parts, result, applies: failure ? not(failure.failed) : TRUE },
    ...(failure ? [{ ...parts, applies: failure.failed, code: failure.code }] : []),
    ...[...codes].map((thrown) => ({ ...parts, applies: TRUE, thrown, code: literal(thrown) })),
  ];
  return { directive, spec, behavior, inputs, endings };
}

/** All that the spec lets a proof assume. */
export function baseTypesOf({ behavior, inputs, endings: [success] }: Link): Expr[] {
  const core = coreOf(behavior.input);
  const translation = new Translation(success);
  return [...(core.kind === 'record' ? core.fields.values() : [])].flatMap(({ name, type, flags }) => {
    const value = inputs.get(name);
    return value ? baseTypeOf(translation, value, type, isOptional(type) || flags.has('defaulted')) : [];
  });
}

/** The call as the recorder would write it, if the sample ended in a way that is certain. */
export function callOf({ behavior, inputs, endings }: Link, { machine, end, goal }: Sample): Call | undefined {
  const state = { reach: smt.TRUE, bindings: end.bindings };
  const json = (expr: Expr): Json | undefined => {
    const { isDefined, value } = machine.read(expr, state);
    return isDefined === smt.TRUE && dataOf(value) !== undefined
      ? traceValueOf(dataOf(value), expr.type, goal.contract.dialect)
      : undefined;
  };
  const input = Object.fromEntries(
    [...inputs].map(([name, expr]) => [name, json(expr)]).filter(([, value]) => value !== undefined),
  );
  const thrown = machine.trail.rejections.at(-1)?.statement?.code;
  const ending = endings.find((each) =>
    each.thrown ? each.thrown === thrown : end.reach === smt.TRUE && machine.holds(each.applies, state) === smt.TRUE,
  );
  const call = { v: 1, behavior: behavior.name, domain: behavior.domain, input } as const;
  if (ending?.result) return { ...call, result: json(ending.result) ?? null };
  const code = ending?.code && json(ending.code);
  return typeof code === 'string' ? { ...call, error: { code } } : undefined;
}
