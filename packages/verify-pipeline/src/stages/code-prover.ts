import type { ClauseResult } from '@isl-lang/evidence';
import { proveConfigSchema, type ResolvedConfig } from '../config/schema.js';
import { recordsOf } from '../prove/shared-queries.js';
import type { Stage, StageContext, StageReport } from '../stage.js';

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

/** Proves the contracts of the `impl` files, and with them the clauses of the behaviors that they implement. */
export const codeProver: Stage = {
  name: 'code_prover',
  // Code that is there to be called need have no contract, so it is proved only if a proof is required.
  isNeeded: ({ impl, generate, require }: ResolvedConfig): boolean =>
    impl !== undefined && (!generate.enabled || require !== undefined),
  async run({ config: { impl, cwd, smt }, specs, clauses: traced }: StageContext): Promise<StageReport> {
    const { proveInputs } = await import('../prove/prove-inputs.js');
    const { findings, errors, warnings } = await proveInputs(
      { ...proveConfigSchema.parse({ paths: impl, smt, recheckCache: true }), cwd },
      {},
      specs,
    );
    const report = { clauses: [] as ClauseResult[], revised: [] as ClauseResult[], warnings, errors };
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
    if (ofSpec.length === 0 && errors.length === 0)
      report.warnings.push({
        code: 'not-proved',
        message: 'no clause of the spec was put to the code; write @isl:implements and its behavior above a function',
      });
    return {
      ...report,
      records: recordsOf(findings.filter(({ clause }) => (worst.get(clause.clauseId) ?? clause).status === 'proven')),
    };
  },
};
