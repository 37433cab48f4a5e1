import type { Answer } from '../solver/types.js';

/** A query that a finding rests on, kept so that others can check it. */
export interface QueryRecord {
  /** In words, as in "whether the preconditions of Transfer can hold". */
  question: string;
  /** The clauses that the question is about. */
  clauseIds: string[];
  status: Answer['status'];
  script: string;
  proof?: string;
}

export function recordOf(question: string, answer: Answer, clauseIds: string[]): QueryRecord {
  const { status, script } = answer;
  return {
    question,
    clauseIds,
    status,
    script,
    ...(answer.status === 'unsat' && answer.proof && { proof: answer.proof }),
  };
}
