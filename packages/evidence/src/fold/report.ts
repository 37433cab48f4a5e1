import { type ClauseResult, createClauseResult, type UnknownCategory } from '../clause.js';
import type { Warning } from '../result.js';
import { plural } from '../wording.js';
import type { Citation, FoldSummary, TallySummary } from './summary.js';

interface Doubt {
  category: UnknownCategory;
  reason: string;
  suggestion?: string;
}

interface Seen {
  called: ReadonlySet<string>;
  logging: ReadonlySet<string>;
}

const MAX_LISTED = 8;

export const FOLD_WARNINGS = { stray: 'unknown-behavior', unrecorded: 'never-recorded' } as const;

/** Why an empty log decides nothing. */
export const SILENT_LOG = {
  category: 'missing_data',
  reason: 'nothing was seen to be logged, and a logger may bypass the console',
  suggestion: 'send your logger to logSink() from the recorder, or record a call that logs a line',
} as const;

function citing(citation: Citation | undefined): Pick<ClauseResult, 'traceId' | 'test'> {
  if (!citation) return {};
  const { file, position, test } = citation;
  return { traceId: `${file}:${position}`, ...(test && { test }) };
}

function neverExercised({ clause, applied }: TallySummary, { called }: Seen): Doubt {
  const { type, behavior, entity, outcome = 'always' } = clause;
  const because = (reason: string, suggestion: string): Doubt => ({ category: 'missing_trace', reason, suggestion });
  if (behavior && !called.has(behavior))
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

/** Returns nothing for a derived clause about something that was never recorded. */
function reportOn(tally: TallySummary, seen: Seen): ClauseResult | undefined {
  const { clause, violated, firstViolation, firstUnknown, problem } = tally;
  let { held, unknown } = tally;
  for (const [behavior, count] of tally.heldInSilence) {
    if (seen.logging.has(behavior)) held += count;
    else unknown += count;
  }
  const base = { ...clause, calls: { held, violated, unknown } };
  const calls = plural(held + violated + unknown, 'call');
  const notProven = ({ category, reason, suggestion }: Doubt, scope = ''): ClauseResult =>
    createClauseResult({
      ...base,
      status: 'not_proven',
      unknownCategory: category,
      reason: reason + scope,
      suggestion,
      ...citing(firstUnknown),
    });
  if (problem)
    return notProven({
      category: 'unsupported_expr',
      reason: `it is informal: ${problem}`,
      suggestion: 'write it as an expression, or waive it in the config with a reason',
    });
  if (violated > 0) {
    return createClauseResult({
      ...base,
      status: 'violated',
      reason: `violated by ${violated} of ${calls}`,
      ...citing(firstViolation),
      counterexample: firstViolation?.counterexample,
    });
  }
  if (clause.derived && held === 0 && unknown === tally.unrecorded) return undefined;
  if (unknown > 0) return notProven(firstUnknown ?? SILENT_LOG, ` (${unknown} of ${calls})`);
  if (held === 0) return notProven(neverExercised(tally, seen));
  return createClauseResult({
    ...base,
    status: 'proven',
    basis: 'observed',
    reason: `held on ${calls}`,
    ...citing(tally.firstHeld),
  });
}

function listed(items: string[]): string {
  return (
    items.slice(0, MAX_LISTED).join('; ') + (items.length > MAX_LISTED ? `; and ${items.length - MAX_LISTED} more` : '')
  );
}

function warnOfStrays({ strays }: FoldSummary): Warning[] {
  return strays
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .slice(0, MAX_LISTED)
    .map(({ name, count, closest }) => ({
      code: FOLD_WARNINGS.stray,
      message: `${plural(count, 'call')} of '${name}', which no spec declares${closest ? `; did you mean '${closest}'?` : ''}`,
    }));
}

/** Turns counts into statuses. */
export function reportOnFold(fold: FoldSummary): { clauses: ClauseResult[]; warnings: Warning[] } {
  const seen = { called: new Set(fold.calledBehaviors), logging: new Set(fold.loggingBehaviors) };
  const results = fold.tallies.map((tally) => reportOn(tally, seen));
  const unchecked = fold.tallies.filter((_, index) => !results[index]).map(({ clause }) => clause.expression);
  const warnings = warnOfStrays(fold);
  if (unchecked.length > 0)
    warnings.push({
      code: FOLD_WARNINGS.unrecorded,
      message: `never recorded, so not checked: ${listed([...new Set(unchecked)])}`,
    });
  return { clauses: results.filter((result) => result !== undefined), warnings };
}
