import type { Answer } from './types.js';

type Unknown = Omit<Extract<Answer, { status: 'unknown' }>, 'script'>;

const ANOTHER_SOLVER = 'try another solver (the options solver and solverPath)';
const SIMPLER = 'bound the variables, and avoid quantifiers and products of variables';

const SUGGESTIONS = {
  missing: 'install it, or give its program as solverPath; without solver and solverPath the built-in Z3 is used',
  broken: 'install isl again, with its dependency z3-solver',
  crash: `if it ran out of memory, make the query smaller; otherwise ${ANOTHER_SOLVER}`,
  error: `correct the query; if it is valid SMT-LIB, ${ANOTHER_SOLVER}`,
  garbage: 'check that solverPath is the program of the chosen solver, z3 or cvc5',
  oversized: 'split the query into smaller ones',
  limit: `raise the timeout, or simplify the query: ${SIMPLER}`,
  incomplete: `${SIMPLER}, or ${ANOTHER_SOLVER}`,
  distrusted: `${ANOTHER_SOLVER}, and report the query as a bug`,
  query: 'correct the code that builds the query',
  closed: 'wait for every answer before calling close()',
} as const;

/** Why a query has no answer. It is thrown only inside the solver, and leaves it as an `unknown`. */
export class Fault extends Error {
  constructor(
    readonly kind: keyof typeof SUGGESTIONS,
    reason: string,
  ) {
    super(reason);
  }

  toAnswer(): Unknown {
    const category = this.kind === 'limit' ? 'timeout' : 'smt_unknown';
    return { status: 'unknown', category, reason: this.message, suggestion: SUGGESTIONS[this.kind] };
  }
}

/** A solver's words, short and on one line. */
export function excerpt(text: string): string {
  const line = text.slice(0, 2000).replace(/\s+/g, ' ').trim();
  return line.length > 300 ? `${line.slice(0, 300)}…` : line;
}
