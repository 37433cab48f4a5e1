import {
  type Belnap,
  buildResult,
  createError,
  type ErrorCategory,
  type PipelineError,
  type VerificationResult,
  verificationResultSchema,
} from '@isl-lang/evidence';
import * as z from 'zod';

export const replySchema = verificationResultSchema.extend({
  belnap_state: z.enum(['T', 'F', 'N', 'B']).describe('Supported, refuted, neither, or both. Only T passes.'),
  checker: z.enum(['PROVED', 'REFUTED', 'UNKNOWN', 'TOOL_ERROR']),
});
export type Reply = z.infer<typeof replySchema>;

export interface Answer {
  /** The HTTP status. */
  status: number;
  reply: Reply;
}

const STATUS: Record<Belnap, number> = { T: 200, F: 422, N: 422, B: 409 };

/** A result claims all of its clauses, so one that is refuted is not offset by another that holds. */
function stateOf({ verdict, clauseResults, tests }: VerificationResult): Belnap {
  if (verdict === 'PROVEN') return 'T';
  if (clauseResults.some(({ belnap }) => belnap === 'B')) return 'B';
  return clauseResults.some(({ belnap }) => belnap === 'F') || tests?.failed ? 'F' : 'N';
}

function checkerOf({ errors, clauseResults }: VerificationResult, state: Belnap): Reply['checker'] {
  if (state !== 'N') return state === 'T' ? 'PROVED' : 'REFUTED';
  const hasFailed =
    errors.some(({ category }) => category !== 'timeout') || clauseResults.some(({ rule }) => rule === 'tool-error');
  return hasFailed ? 'TOOL_ERROR' : 'UNKNOWN';
}

export function answerOf(result: VerificationResult, state: Belnap = stateOf(result)): Answer {
  return { status: STATUS[state], reply: { ...result, belnap_state: state, checker: checkerOf(result, state) } };
}

/** For a request that was not checked. It has the shape of any other reply, and is never T. */
export function refusalOf(status: number, errors: readonly PipelineError[]): Answer {
  const verdictReason = 'the request was not checked';
  return { ...answerOf({ ...buildResult({ clauses: [], errors }), verdictReason }), status };
}

export function refusal(
  status: number,
  message: string,
  suggestion: string,
  category: ErrorCategory = 'config_error',
): Answer {
  return refusalOf(status, [createError(category, message, { suggestion })]);
}
