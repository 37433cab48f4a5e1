import { createError, type PipelineError, type SourceLocation } from '@isl-lang/evidence';
import type { Span } from '@isl-lang/isl-parser';
import type { QueryRecord } from '../records/record.js';
import { recordOf } from '../records/record.js';
import type { Answer, Query, Solver } from '../solver/types.js';
import type { IsWaived } from './claims.js';

export function locationOf({ file, line, column }: Span): SourceLocation {
  return { file, line, column };
}

/** The questions that one examination asks, with the record of those that its findings rest on. */
export class Inquiry {
  readonly records: QueryRecord[] = [];
  readonly errors: PipelineError[] = [];

  constructor(
    readonly solver: Solver,
    readonly isWaived: IsWaived,
  ) {}

  /** `question` reads as in "whether the preconditions of Transfer can hold". */
  async decide(question: string, query: Query, span: Span | undefined): Promise<Answer> {
    const answer = await this.solver.check(query);
    if (answer.status === 'unknown') {
      const category = answer.category === 'timeout' ? 'smt_timeout' : 'smt_unknown';
      const details = { suggestion: answer.suggestion, location: span && locationOf(span) };
      this.errors.push(createError(category, `the solver could not tell ${question}: ${answer.reason}`, details));
    }
    return answer;
  }

  keep(question: string, answer: Answer, clauseIds: string[]): void {
    this.records.push(recordOf(question, answer, clauseIds));
  }
}
