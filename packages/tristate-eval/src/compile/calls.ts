import type { Call } from '@isl-lang/evidence';
import { messageOf, SILENT_LOG } from '@isl-lang/evidence/internal';
import { encodeValue } from '@isl-lang/evidence/internal/values';
import type { BuiltInName, Expression, Reference, Type } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import { COLLECTION_FUNCTIONS } from '../library/collections.js';
import type { LibraryFunction, Site } from '../library/function.js';
import { neverAppears } from '../library/leaks.js';
import { MATH_FUNCTIONS } from '../library/math.js';
import { TEXT_FUNCTIONS } from '../library/texts.js';
import { decode } from '../values/decode.js';
import { toPlain } from '../values/encode.js';
import { not } from '../values/kleene.js';
import { subtract } from '../values/numbers.js';
import { parseTimestamp } from '../values/times.js';
import { failure, missing, misuse, Time, type Truth, Unknown, type Value } from '../values/value.js';
import { compile } from './expression.js';
import { type Evaluator, meaningOf, type Runtime, type Scope, type Test } from './scope.js';
import { validatorFor } from './validators.js';

type ReadsTheCall = 'now' | 'is_valid' | 'never_logged' | 'never_appears_in';

const LIBRARY: Record<Exclude<BuiltInName, ReadsTheCall>, LibraryFunction> = {
  ...COLLECTION_FUNCTIONS,
  ...TEXT_FUNCTIONS,
  ...MATH_FUNCTIONS,
};

const NO_TIMES = missing(
  'now() needs the times of the call, which were not recorded',
  "add 'startedAt' and 'endedAt' to the trace, in ISO 8601",
);
export const NO_LOGS = missing(SILENT_LOG.reason, SILENT_LOG.suggestion);
const NO_TYPE = failure(
  'is_valid needs a declared type, and this value has none',
  'declare its type, with the constraints that make it valid',
);

function now({ startedAt, endedAt }: Call): Value {
  const [start, end] = [parseTimestamp(startedAt ?? ''), parseTimestamp(endedAt ?? '')];
  return start && end && start.kind === end.kind
    ? new Time(start.kind, start.ms, subtract(end.ms, start.ms))
    : NO_TIMES;
}

export function itemTypeOf(type: Type): Type {
  const core = coreOf(type);
  return coreOf(core.kind === 'list' ? core.element : core.kind === 'map' ? core.key : core);
}

function apply(name: BuiltInName, site: Site, args: Value[]): Value {
  const run = (LIBRARY as Partial<Record<BuiltInName, LibraryFunction>>)[name];
  for (const arg of args) if (arg instanceof Unknown) return arg;
  const value = run?.(site, ...args);
  return value === undefined ? misuse(name, ...args) : value;
}

export function applyBuiltIn(name: BuiltInName, { budget }: Runtime, args: Value[]): Value {
  return apply(name, { budget }, args);
}

function compileNeverLogged(secret: Evaluator, runtime: Runtime): Test {
  return (call: Call): Truth => {
    const { logs, logSink } = call;
    if (!logs) return NO_LOGS;
    if (logs.length > 0 || logSink || runtime.trustsSilence) return neverAppears(secret(call), logs, runtime.budget);
    runtime.metSilence = true;
    return NO_LOGS;
  };
}

/** A secret is rarely a whole line, so `x in logs` searches within the lines, and is the opposite of `never_logged`. */
export function compileInLogs(whole: Expression, part: Expression, scope: Scope): Evaluator | undefined {
  if (meaningOf(scope, whole).reference?.kind !== 'logs') return undefined;
  const isAbsent = compileNeverLogged(compile(part, scope), scope.runtime);
  return (call: Call): Value => not(isAbsent(call));
}

export function compileBuiltIn({ name, args }: Extract<Reference, { kind: 'built-in' }>, scope: Scope): Evaluator {
  if (name === 'now') return now;
  const inLogs = name === 'contains' && compileInLogs(args[0] as Expression, args[1] as Expression, scope);
  if (inLogs) return inLogs;
  const { runtime, phase } = scope;
  const evaluators = args.map((arg) => compile(arg, scope));
  const [first, second] = evaluators as [Evaluator, Evaluator];
  const { type } = meaningOf(scope, args[0] as Expression);
  if (name === 'never_logged') return compileNeverLogged(first, runtime);
  if (name === 'never_appears_in') {
    // What a failed call hands back is its error.
    const isResult = meaningOf(scope, args[1] as Expression).reference?.kind === 'result';
    return (call: Call): Value =>
      neverAppears(first(call), isResult && call.error ? decode(call.error) : second(call), runtime.budget);
  }
  if (name === 'is_valid') {
    const validate = validatorFor(type, runtime, { phase, isWhole: false, withInvariants: true });
    return coreOf(type).kind === 'any' ? (): Value => NO_TYPE : (call: Call): Value => validate(first(call), call);
  }
  const site = { budget: runtime.budget, itemType: itemTypeOf(type) };
  return (call: Call): Value =>
    apply(
      name,
      site,
      evaluators.map((evaluate) => evaluate(call)),
    );
}

export function compileUserFunction({ name, args }: Extract<Reference, { kind: 'function' }>, scope: Scope): Evaluator {
  const { functions, budget } = scope.runtime;
  const run = Object.hasOwn(functions, name) ? (functions[name] as (...args: unknown[]) => unknown) : undefined;
  const notSupplied = new Unknown(
    'unsupported_expr',
    `'${name}' is not a built-in function`,
    `supply '${name}' through 'functions' in the config, or waive the clause`,
  );
  const noValue = failure(`the function '${name}' returned nothing, or a promise`, 'make it return its value at once');
  const evaluators = args.map((arg) => compile(arg, scope));
  return (call: Call): Value => {
    if (!run) return notSupplied;
    const unknowns: Unknown[] = [];
    const values = evaluators.map((evaluate) => toPlain(evaluate(call), unknowns));
    if (unknowns[0]) return unknowns[0];
    budget.spend(1000);
    try {
      const returned = run(...values);
      if (returned instanceof Promise) returned.catch((): void => undefined);
      return returned === undefined || returned instanceof Promise ? noValue : decode(encodeValue(returned));
    } catch (thrown) {
      return failure(`the function '${name}' threw: ${messageOf(thrown)}`, 'correct the function, or guard the clause');
    }
  };
}
