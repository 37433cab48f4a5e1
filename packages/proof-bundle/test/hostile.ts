import { createError, type VerificationResult } from '@isl-lang/evidence';
import { clause, resultOf } from './support.js';

/** A result with `text` wherever a user's text can be. */
export function resultFullOf(text: string): VerificationResult {
  const location = { file: text, line: 1, column: 1 };
  const names = { clauseId: text, behavior: text, outcome: text, test: text, traceId: text };
  const value = { [text]: text };
  const counterexample = {
    input: value,
    result: value,
    error: { code: text, message: text },
    values: value,
    confirmed: false,
  };
  const texts = { ...names, expression: text, reason: text, suggestion: text, sourceLocation: location };
  const result = resultOf({
    domain: text,
    version: text,
    specHash: text,
    timestamp: text,
    clauses: [clause({ ...texts, status: 'violated', counterexample })],
    errors: [createError('trace_error', text, { suggestion: text, location })],
    warnings: [{ code: text, message: text, location }],
  });
  return { ...result, runId: text, verdictReason: text };
}
