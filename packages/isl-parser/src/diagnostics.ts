import { distance } from 'fastest-levenshtein';
import type { Span } from './ast.js';

const SEVERITIES = {
  'unreadable-file': 'error',
  'limit-exceeded': 'error',
  'unterminated-text': 'error',
  'unbalanced-bracket': 'error',
  'unexpected-text': 'error',
  'misspelt-block': 'error',
  'misplaced-block': 'error',
  'duplicate-name': 'error',
  'import-not-found': 'error',
  'import-cycle': 'error',
  'unknown-import': 'error',
  'informal-clause': 'warning',
  'unchecked-blocks': 'warning',
  'unchecked-claim': 'warning',
  'unknown-name': 'warning',
  'unknown-field': 'warning',
  'unknown-type': 'warning',
  'unknown-member': 'warning',
  'unknown-outcome': 'warning',
  'unknown-function': 'warning',
  'unknown-constraint': 'warning',
  'type-mismatch': 'warning',
  'misplaced-name': 'warning',
} as const;

export type DiagnosticCode = keyof typeof SEVERITIES;

export interface Diagnostic {
  severity: 'error' | 'warning';
  code: DiagnosticCode;
  message: string;
  span: Span;
}

export function diagnostic(code: DiagnosticCode, message: string, span: Span): Diagnostic {
  return { severity: SEVERITIES[code], code, message, span };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

const MAX_COMPARED_LENGTH = 80;

/** Edit distance that ignores case and underscores, and counts swapped letters as one slip. */
export function slipsBetween(left: string, right: string): number {
  const [a, b] = [left, right].map((name) => name.toLowerCase().replaceAll('_', '')) as [string, string];
  if (Math.abs(a.length - b.length) > 3 || a.length > MAX_COMPARED_LENGTH) return Number.POSITIVE_INFINITY;
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : edits;
}

/** The candidate that `name` is most likely a slip for. */
export function closestName(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let fewest = Math.min(3, Math.max(1, Math.floor(name.length / 3))) + 1;
  for (const candidate of candidates) {
    const slips = slipsBetween(name, candidate);
    if (slips < fewest && candidate !== name) [best, fewest] = [candidate, slips];
  }
  return best;
}

export function didYouMean(name: string, candidates: Iterable<string>): string {
  const closest = closestName(name, candidates);
  return closest === undefined ? '' : `; did you mean '${closest}'?`;
}
