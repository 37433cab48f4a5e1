import { proveConfigSchema, type ResolvedConfig } from '../config/schema.js';
import { recordsOf } from '../prove/shared-queries.js';
import type { Stage, StageContext, StageReport } from '../stage.js';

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
    const { joinWithTraces } = await import('@isl-lang/code-prover/internal');
    const { open, ...report } = joinWithTraces(findings, traced);
    if (errors.length === 0 && !findings.some(({ isOfSpec }) => isOfSpec))
      report.warnings.push({
        code: 'not-proved',
        message: 'no clause of the spec was put to the code; write @isl:implements and its behavior above a function',
      });
    const proven = findings.filter(({ clause }) => clause.status === 'proven' && !open.has(clause.clauseId));
    return { ...report, errors, warnings: [...warnings, ...report.warnings], records: recordsOf(proven) };
  },
};
