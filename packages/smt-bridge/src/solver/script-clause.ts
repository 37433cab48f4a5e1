import path from 'node:path';
import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';
import type { ScriptAnswer } from './types.js';

type Outcome = Pick<ClauseResult, 'status'> & Partial<ClauseResult>;

const FAILURE = { rule: 'tool-error' } as const;

function outcomeOf(answer: ScriptAnswer): Outcome {
  switch (answer.status) {
    case 'unsat': {
      const { proofCheck, unchecked } = answer;
      if (proofCheck) return { status: 'proven', basis: 'proved', reason: 'proved for all inputs', proofCheck };
      return { status: 'proven', basis: 'proved', reason: `proved for all inputs, on the solver's word: ${unchecked}` };
    }
    case 'sat':
      return {
        status: 'violated',
        reason: 'the solver found values that satisfy every assertion',
        counterexample: { input: answer.model, confirmed: false },
      };
    case 'unknown': {
      const { category, reason, suggestion } = answer;
      return { status: 'not_proven', unknownCategory: category, reason, suggestion, ...(answer.isFailure && FAILURE) };
    }
    case 'refused': {
      const reason = `the script was refused: ${answer.reason}`;
      return {
        status: 'not_proven',
        unknownCategory: 'unsupported_expr',
        reason,
        suggestion: answer.suggestion,
        ...FAILURE,
      };
    }
  }
}

/** An SMT-LIB script is one clause, which claims that its assertions cannot all hold. */
export function clauseOfScript(file: string, answer: ScriptAnswer): ClauseResult {
  const behavior = path.parse(file).name;
  return createClauseResult({
    clauseId: `${behavior}_unsat`,
    type: 'property',
    behavior,
    expression: 'the assertions are unsatisfiable',
    ...outcomeOf(answer),
    sourceLocation: { file, ...answer.place },
  });
}
