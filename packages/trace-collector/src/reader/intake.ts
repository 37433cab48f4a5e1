import { type Call, type CallOrigin, createError, type PipelineError } from '@isl-lang/evidence';
import { MAX_LISTED_ERRORS } from './limits.js';
import type { Problem } from './problems.js';

export type OnCall = (call: Call, origin: CallOrigin) => void;

/** Says where a problem is: in a file that an editor can open, or by a prefix to the message. */
type Locate = (problem: Problem, file: string, line: number) => PipelineError;

/** Passes calls on, and keeps the count of them and of the problems met. */
export class Intake {
  calls = 0;
  private readonly listed: PipelineError[] = [];
  private unlisted = 0;

  constructor(
    private readonly onCall: OnCall,
    private readonly locate: Locate,
  ) {}

  accept(call: Call, file: string, position: number): void {
    this.calls++;
    this.onCall(call, { file, position });
  }

  /** A problem that is costly to word is given as a function. */
  refuse(problem: Problem | (() => Problem), file: string, line = 1): void {
    if (this.listed.length >= MAX_LISTED_ERRORS) this.unlisted++;
    else this.listed.push(this.locate(typeof problem === 'function' ? problem() : problem, file, line));
  }

  get errors(): PipelineError[] {
    if (this.unlisted === 0) return this.listed;
    const message = `and ${this.unlisted} more trace ${this.unlisted === 1 ? 'error' : 'errors'}`;
    return [...this.listed, createError('trace_error', message, { suggestion: 'fix those above and run again' })];
  }
}
