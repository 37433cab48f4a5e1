import { applyWaivers, type ClauseResult } from '@isl-lang/evidence';
import { countClauses } from '@isl-lang/evidence/internal';
import type { Stage, StageContext, StageReport } from '../stage.js';

export const traceCollector: Stage = {
  name: 'trace_collector',
  async run(context: StageContext): Promise<StageReport> {
    if (!context.config.traces.enabled) return { skipped: true };
    const { calls, errors, warnings } = await context.fold();
    return { errors, warnings, output: { calls } };
  },
};

function reporting(name: string, types: ClauseResult['type'][]): Stage {
  return {
    name,
    async run(context: StageContext): Promise<StageReport> {
      const clauses = (await context.fold()).clauses.filter(({ type }) => types.includes(type));
      const evidence = applyWaivers(clauses, context.config.waivers).clauses;
      return { clauses, output: { evidence, summary: countClauses(evidence) } };
    },
  };
}

export const postconditionEvaluator = reporting('postcondition_evaluator', ['precondition', 'postcondition']);
export const invariantChecker = reporting('invariant_checker', ['invariant']);
