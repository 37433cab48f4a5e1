import type { Counterexample, Redactor } from '@isl-lang/evidence';
import type { FoldSummary } from '@isl-lang/evidence/internal';
import type { Citation, Tally } from './tally.js';

type TallySummary = FoldSummary['tallies'][number];

function counterexampleOf({
  call: { input, result, error },
  values,
}: NonNullable<Tally['firstViolation']>): Counterexample {
  const ending = error
    ? { error: { code: String(error.code), ...(error.message && { message: error.message }) } }
    : result !== undefined && { result };
  return { input, ...ending, values, confirmed: true };
}

/** A tally as plain data, with nothing secret left in it. */
export function summarize(tally: Tally, redactor: Redactor, safeName: (behavior: string) => string): TallySummary {
  const { identity, problem, applied, held, violated, unknown, unrecorded } = tally;
  const { firstHeld, firstViolation, firstUnknown } = tally;
  const { clauseId, type, behavior, entity, outcome, expression, derived, span } = identity;
  const named = Object.entries({ behavior, entity, outcome, expression, derived });
  const cite = ({ origin, call: { test } }: Citation): NonNullable<TallySummary['firstHeld']> => ({
    ...redactor.origin(origin),
    ...(test && { test: redactor.text(test) }),
  });
  // First, because the texts may repeat a secret that only the counterexample names.
  const counterexample = firstViolation && redactor.counterexample(counterexampleOf(firstViolation), behavior);
  return {
    clause: {
      clauseId,
      type,
      ...(Object.fromEntries(named.filter(([, value]) => value !== undefined)) as { expression: string }),
      sourceLocation: { file: span.file, line: span.line, column: span.column },
    },
    ...{ problem, applied, held, violated, unknown, unrecorded },
    firstHeld: firstHeld && redactor.origin(firstHeld),
    heldInSilence: [...tally.heldInSilence].map(([name, count]) => [safeName(name), count]),
    firstViolation: firstViolation && counterexample && { ...cite(firstViolation), counterexample },
    firstUnknown: firstUnknown && {
      ...cite(firstUnknown),
      category: firstUnknown.unknown.category,
      reason: redactor.text(firstUnknown.unknown.reason),
      suggestion: firstUnknown.unknown.suggestion,
    },
  };
}
