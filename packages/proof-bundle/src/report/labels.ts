import type { ClauseResult, ClauseStatus } from '@isl-lang/evidence';

/** Worst first. */
export const STATUSES: Record<ClauseStatus, { mark: string; label: string }> = {
  violated: { mark: '✗', label: 'Violated' },
  not_proven: { mark: '?', label: 'Not proven' },
  skipped: { mark: '–', label: 'Skipped' },
  proven: { mark: '✓', label: 'Proven' },
};

export const BASES: Record<NonNullable<ClauseResult['basis']>, string> = {
  observed: 'held on the recorded calls, which says nothing of other inputs',
  generated: 'held on generated inputs, which says nothing of other inputs',
  proved: 'shown to hold for all inputs',
  inspected: 'read, not run',
};
