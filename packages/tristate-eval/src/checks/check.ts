import type { Call, ClauseResult, Json } from '@isl-lang/evidence';
import type { Span } from '@isl-lang/isl-parser';
import { type Truth, Unknown } from '../values/value.js';

/** The call did not exercise the clause: a guard was false, or there was no row to check. */
export const IDLE = null;

/** A derived clause is about something that this call did not record. */
export class Unrecorded extends Unknown {}

export type Answer = Truth | typeof IDLE;

export type Identity = Pick<
  ClauseResult,
  'clauseId' | 'type' | 'behavior' | 'entity' | 'outcome' | 'expression' | 'derived'
> & { span: Span };

export type Values = Record<string, Json>;

/** A clause, compiled for the calls of one behavior. */
export interface Check {
  identity: Identity;
  /** The outcome of the calls that it applies to. */
  appliesTo: string;
  run(call: Call): Answer;
  /** The values that show why `run` answered false. */
  explain(call: Call): Values;
}

/** Joins the answers for the rows or items of one call. */
export function joinAnswers(sofar: Answer, next: Answer): Answer {
  if (sofar === false || next === false) return false;
  if (sofar === IDLE || next === IDLE) return sofar ?? next;
  if (sofar === true) return next;
  return sofar instanceof Unrecorded && next !== true ? next : sofar;
}
