import {
  applyWaivers,
  type ClauseResult,
  createClauseResult,
  type FoldSummary,
  plural,
  reportOnFold,
  type Waiver,
  type Warning,
} from '@isl-lang/evidence';
import { REDACTED } from './values/decode.js';

type Counts = FoldSummary['tallies'][number];

/** Why stored calls may leave undecided what the run decided. */
function obstacleTo({ firstUnknown }: Counts, functions: readonly string[]): string | undefined {
  if (firstUnknown?.reason === REDACTED.reason) return 'it needs a value that was redacted';
  if (firstUnknown?.category === 'timeout') return 'it ran out of time';
  const needed = functions.find((name) => firstUnknown?.reason.includes(`'${name}'`));
  return needed && `it needs the project's function '${needed}'`;
}

/** A record that claims less than the calls show does no harm, and another stage may have had its reasons. */
function agrees(recorded: ClauseResult | undefined, again: ClauseResult | undefined): boolean {
  if (!recorded) return again?.derived === true ? again.status !== 'violated' : again === undefined;
  if (again?.status === 'violated' || again?.status === 'skipped') return recorded.status === again.status;
  if (recorded.status === 'skipped') return false;
  const restsOnCalls = recorded.status === 'proven' ? recorded.basis === 'observed' : recorded.calls?.violated;
  return !restsOnCalls || (again?.status === recorded.status && again.calls?.held === recorded.calls?.held);
}

function describe(clause: ClauseResult | undefined): string {
  return clause ? `${clause.status} (${clause.reason})` : 'nothing';
}

/** Compares the clause results of a run with a second evaluation of its calls, which were redacted meanwhile. */
export function compareWithRecord(
  recorded: readonly ClauseResult[],
  fold: FoldSummary,
  { waivers, functions }: { waivers: readonly Waiver[]; functions: readonly string[] },
): { clauses: ClauseResult[]; warnings: Warning[] } {
  const byId = (clauses: readonly ClauseResult[]): Map<string, ClauseResult> =>
    new Map(clauses.map((clause) => [clause.clauseId, clause]));
  const [before, after] = [byId(recorded), byId(applyWaivers(reportOnFold(fold).clauses, waivers).clauses)];
  const seal = { type: 'seal', behavior: 'traces', basis: 'inspected' } as const;
  const clauses: ClauseResult[] = [];
  const warnings: Warning[] = [];
  let agreeing = 0;
  for (const tally of fold.tallies) {
    const { clauseId, expression, sourceLocation } = tally.clause;
    const [first, second] = [before.get(clauseId), after.get(clauseId)];
    const wasDecided = first?.status === 'proven' || first?.status === 'violated' || (first && !second);
    const obstacle = wasDecided && tally.violated === 0 ? obstacleTo(tally, functions) : undefined;
    if (agrees(first, second)) agreeing += first ? 1 : 0;
    else if (obstacle) {
      const message = `${clauseId} is not re-checkable, since ${obstacle}: ${expression}`;
      warnings.push({ code: 'not-recheckable', message, location: sourceLocation });
    } else {
      const reason = `the bundle records ${describe(first)}, but its calls give ${describe(second)}`;
      const found = { clauseId: `bundle_recheck_${clauseId}`, expression, sourceLocation, reason };
      clauses.push(createClauseResult({ ...seal, ...found, status: 'violated' }));
    }
  }
  if (clauses.length > 0 || agreeing === 0) return { clauses, warnings };
  const reason = `the same for ${plural(agreeing, 'clause')}${warnings.length > 0 ? `; ${warnings.length} not re-checkable` : ''}`;
  const expression = 'evaluating the spec on the stored calls gives the recorded results';
  return {
    clauses: [createClauseResult({ ...seal, clauseId: 'bundle_recheck', expression, status: 'proven', reason })],
    warnings,
  };
}
