import {
  type CallOrigin,
  type ClauseResult,
  type Counterexample,
  createClauseResult,
  plural,
} from '@isl-lang/evidence';
import type { Identity } from './checks/check.js';
import { NO_LOGS } from './compile/calls.js';
import type { Citation, Tally } from './tally.js';
import { Unknown } from './values/value.js';

function traceIdOf({ file, position }: CallOrigin): string {
  return `${file}:${position}`;
}

function citing({ call, origin }: Citation): Pick<ClauseResult, 'traceId' | 'test'> {
  return { traceId: traceIdOf(origin), ...(call.test && { test: call.test }) };
}

function counterexampleOf({
  call: { input, result, error },
  values,
}: NonNullable<Tally['firstViolation']>): Counterexample {
  const ending = error
    ? { error: { code: String(error.code), ...(error.message && { message: error.message }) } }
    : result !== undefined && { result };
  return { input, ...ending, values, confirmed: true };
}

function neverExercised(
  { type, behavior, entity, outcome = 'always' }: Identity,
  applied: number,
  calledBehaviors: ReadonlySet<string>,
): Unknown {
  const because = (reason: string, suggestion: string): Unknown => new Unknown('missing_trace', reason, suggestion);
  if (behavior && !calledBehaviors.has(behavior))
    return because(
      `no call of ${behavior} was recorded`,
      `wrap the function in record('${behavior}', ...) and call it in a test`,
    );
  if (entity)
    return because(
      `no recorded ${entity} put it to the test`,
      `record ${entity} values, as with state: () => ({ ${entity}: rows }), and among them one that meets any guard of the clause`,
    );
  if (applied > 0)
    return because(
      `its guard was never true, or its collection always empty, in ${plural(applied, 'call')}`,
      'add a test in which the clause has something to check',
    );
  if (!behavior) return because('no call was recorded', 'wrap a function in record() and call it in a test');
  const ending =
    type === 'precondition' || outcome === 'success'
      ? 'succeeds'
      : ['failure', 'any_error', 'error'].includes(outcome)
        ? 'fails'
        : `fails with ${outcome}`;
  return because(
    type === 'precondition' ? 'no recorded call succeeded' : 'no recorded call ended this way',
    `add a test in which ${behavior} ${ending}`,
  );
}

export interface Seen {
  calledBehaviors: ReadonlySet<string>;
  /** The behaviors that logged a line in any call, and so are known to log where it is recorded. */
  loggingBehaviors: ReadonlySet<string>;
}

/** Folds a tally into a status. Returns nothing for a derived clause about something that was never recorded. */
export function reportOn(tally: Tally, { calledBehaviors, loggingBehaviors }: Seen): ClauseResult | undefined {
  const { identity, violated, firstViolation, firstUnknown, firstHeld, problem } = tally;
  const { span, ...named } = identity;
  let { held, unknown } = tally;
  for (const [behavior, count] of tally.heldInSilence) {
    if (loggingBehaviors.has(behavior)) held += count;
    else unknown += count;
  }
  const defined = Object.fromEntries(Object.entries(named).filter(([, value]) => value !== undefined)) as typeof named;
  const base = {
    ...defined,
    sourceLocation: { file: span.file, line: span.line, column: span.column },
    calls: { held, violated, unknown },
  };
  const calls = plural(held + violated + unknown, 'call');
  const notProven = ({ category, reason, suggestion }: Unknown, scope = ''): ClauseResult =>
    createClauseResult({
      ...base,
      status: 'not_proven',
      unknownCategory: category,
      reason: reason + scope,
      suggestion,
      ...(firstUnknown && citing(firstUnknown)),
    });
  if (problem)
    return notProven(
      new Unknown(
        'unsupported_expr',
        `it is informal: ${problem}`,
        'write it as an expression, or waive it in the config with a reason',
      ),
    );
  if (firstViolation) {
    return createClauseResult({
      ...base,
      status: 'violated',
      reason: `violated by ${violated} of ${calls}`,
      ...citing(firstViolation),
      counterexample: counterexampleOf(firstViolation),
    });
  }
  if (identity.derived && held === 0 && unknown === tally.unrecorded) return undefined;
  if (unknown > 0) return notProven(firstUnknown?.unknown ?? NO_LOGS, ` (${unknown} of ${calls})`);
  if (held === 0) return notProven(neverExercised(identity, tally.applied, calledBehaviors));
  return createClauseResult({
    ...base,
    status: 'proven',
    basis: 'observed',
    reason: `held on ${calls}`,
    ...(firstHeld && { traceId: traceIdOf(firstHeld) }),
  });
}
