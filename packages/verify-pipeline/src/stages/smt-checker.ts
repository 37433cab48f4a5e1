import type { ClauseResult } from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import type { Examination, ExamineOptions, SolverOptions } from '@isl-lang/smt-bridge';
import type { ResolvedConfig } from '../config/schema.js';
import { programIn } from '../config/solver-path.js';
import type { Stage, StageContext, StageReport } from '../stage.js';

export type SmtSummary = Examination['summary'];

export const NOTHING_EXAMINED: SmtSummary = {
  examined: 0,
  contradictions: 0,
  cannotFail: 0,
  suggestions: 0,
  unknown: 0,
};

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => string = JSON.stringify): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** Specs that import one file both report on its clauses. */
export async function examineAll(
  specs: readonly Spec[],
  solverOptions: SolverOptions,
  options: Omit<ExamineOptions, 'solver'> = {},
): Promise<Examination> {
  const { createSolver, examineSpec } = await import('@isl-lang/smt-bridge');
  const solver = createSolver(solverOptions);
  const all: Examination[] = [];
  try {
    for (const spec of specs) all.push(await examineSpec(spec, { ...options, solver }));
  } finally {
    await solver.close();
  }
  const summary = { ...NOTHING_EXAMINED };
  for (const name of Object.keys(summary) as (keyof SmtSummary)[])
    for (const one of all) summary[name] += one.summary[name];
  return {
    revised: distinct(
      all.flatMap(({ revised }) => revised),
      ({ clauseId }: ClauseResult) => clauseId,
    ),
    warnings: distinct(all.flatMap(({ warnings }) => warnings)),
    errors: distinct(all.flatMap(({ errors }) => errors)),
    records: distinct(all.flatMap(({ records }) => records)),
    summary,
  };
}

export const smtChecker: Stage = {
  name: 'smt_checker',
  isNeeded: ({ smt }: ResolvedConfig): boolean => smt.enabled,
  async run({ config: { smt, shard, cwd }, specs, clauses }: StageContext): Promise<StageReport> {
    const { solver, timeout, solverPath: given } = smt;
    const solverPath = programIn(cwd, given);
    // What one shard never met, another may have.
    const options = { results: clauses, suggests: shard === undefined };
    const { summary, ...report } = await examineAll(specs, { solver, timeout, solverPath }, options);
    return { ...report, output: { summary } };
  },
};
