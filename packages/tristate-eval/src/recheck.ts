import { applyWaivers, type ClauseResult, createClauseResult, type Waiver, type Warning } from '@isl-lang/evidence';
import { type FoldSummary, plural, reportOnFold } from '@isl-lang/evidence/internal';
import { REDACTED } from './values/decode.js';

type Counts = FoldSummary['tallies'][number];

const NOT_FROM_CALLS = 'its result does not rest on recorded calls';
const NOT_IN_SPEC = 'it is no clause of the stored spec';

/** Why stored calls may leave undecided what the run decided. */
function obstacleTo({ firstUnknown }: Counts, functions: readonly string[]): string | undefined {
  if (firstUnknown?.reason === REDACTED.reason) return 'it needs a value that was redacted';
  if (firstUnknown?.category === 'timeout') return 'it ran out of time';
  const needed = functions.find((name) => firstUnknown?.reason.includes(`'${name}'`));
  return needed && `it needs the project's function '${needed}'`;
}

/** Whether the record claims something that no evaluation of calls can bear out. */
function restsOnOtherEvidence({ status, basis, calls }: ClauseResult): boolean {
  return status === 'proven'
    ? basis !== 'observed' && basis !== 'generated'
    : status === 'violated' && !calls?.violated;
}

function notRecheckable(
  { clauseId, expression, sourceLocation }: Counts['clause'] | ClauseResult,
  why: string,
): Warning {
  const message = `${clauseId} is not re-checkable, since ${why}: ${expression}`;
  return { code: 'not-recheckable', message, ...(sourceLocation && { location: sourceLocation }) };
}

function isDecided(clause: ClauseResult | undefined): boolean {
  return clause?.status === 'proven' || clause?.status === 'violated';
}

/** A record that claims less than the calls show does no harm, and another stage may have had its reasons. */
function agrees(recorded: ClauseResult | undefined, again: ClauseResult | undefined): boolean {
  if (!recorded) return again?.derived === true ? again.status !== 'violated' : again === undefined;
  if (again?.status === 'violated' || again?.status === 'skipped') return recorded.status === again.status;
  if (recorded.status === 'skipped') return false;
  const restsOnCalls = isDecided(recorded) && !restsOnOtherEvidence(recorded);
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
    const wasDecided = isDecided(first) || (first && !second);
    const obstacle = wasDecided && tally.violated === 0 ? obstacleTo(tally, functions) : undefined;
    if (agrees(first, second)) {
      if (first && restsOnOtherEvidence(first)) warnings.push(notRecheckable(first, NOT_FROM_CALLS));
      else if (first) agreeing++;
    } else if (obstacle) warnings.push(notRecheckable(tally.clause, obstacle));
    else {
      const reason = `the bundle records ${describe(first)}, but its calls give ${describe(second)}`;
      const found = { clauseId: `bundle_recheck_${clauseId}`, expression, sourceLocation, reason };
      clauses.push(createClauseResult({ ...seal, ...found, status: 'violated' }));
    }
  }
  const evaluated = new Set(fold.tallies.map(({ clause }) => clause.clauseId));
  for (const clause of recorded) {
    if (isDecided(clause) && !evaluated.has(clause.clauseId)) warnings.push(notRecheckable(clause, NOT_IN_SPEC));
  }
  if (clauses.length > 0 || agreeing === 0) return { clauses, warnings };
  const reason = `the same for ${plural(agreeing, 'clause')}${warnings.length > 0 ? `; ${warnings.length} not re-checkable` : ''}`;
  const expression = 'evaluating the spec on the stored calls gives the recorded results';
  return {
    clauses: [createClauseResult({ ...seal, clauseId: 'bundle_recheck', expression, status: 'proven', reason })],
    warnings,
  };
}
