import type { ClauseResult, Warning } from '@isl-lang/evidence';

const WORST_FIRST: ClauseResult['status'][] = ['violated', 'not_proven', 'proven'];

/** Joins what the traces and the solver say of one clause. Nothing if the traces' result stands. */
function joined(traced: ClauseResult, ofCode: ClauseResult): ClauseResult | undefined {
  if (traced.status === 'skipped' || ofCode.status === 'not_proven') return undefined;
  if (traced.status !== 'violated') return { ...ofCode, calls: traced.calls };
  if (ofCode.status === 'violated') return undefined;
  return {
    ...traced,
    belnap: 'B',
    reason: `${traced.reason}, although it is ${ofCode.reason} of the code`,
    suggestion:
      "see whether that call meets the function's requires and the types of the spec, and was made by this code",
  };
}

interface Joined {
  clauses: ClauseResult[];
  /** They replace those of the traces that have their ids. */
  revised: ClauseResult[];
  warnings: Warning[];
  /** The ids of the spec's clauses that some function leaves unproven. */
  open: Set<string>;
}

/** What the findings about the code add to those of the traces. */
export function joinWithTraces(
  findings: readonly { clause: ClauseResult; isOfSpec?: boolean }[],
  traced: readonly ClauseResult[],
): Joined {
  const report = { clauses: [] as ClauseResult[], revised: [] as ClauseResult[], warnings: [] as Warning[] };
  const ofSpec = findings.filter(({ isOfSpec }) => isOfSpec).map(({ clause }) => clause);
  // Where several functions implement a behavior, the worst speaks for all.
  const worst = new Map(
    ofSpec
      .toSorted((a, b) => WORST_FIRST.indexOf(b.status) - WORST_FIRST.indexOf(a.status))
      .map((clause) => [clause.clauseId, clause]),
  );
  for (const [clauseId, ofCode] of worst) {
    const known = traced.find((clause) => clause.clauseId === clauseId);
    const revision = known && joined(known, ofCode);
    if (revision) report.revised.push(revision);
    else if (!known && ofCode.status !== 'not_proven') report.clauses.push(ofCode);
    else if (
      ofCode.status === 'not_proven' &&
      known?.status !== 'skipped' &&
      !(ofCode.derived && ofCode.unknownCategory === 'missing_trace')
    ) {
      const message = `only the recorded calls check ${ofCode.expression}, since ${ofCode.reason}; ${ofCode.suggestion}`;
      report.warnings.push({ code: 'not-proved', message, location: ofCode.sourceLocation });
    }
  }
  report.clauses.push(...findings.filter(({ isOfSpec }) => !isOfSpec).map(({ clause }) => clause));
  return { ...report, open: new Set([...worst.keys()].filter((id) => worst.get(id)?.status !== 'proven')) };
}
