import type { ClauseResult } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import type { ReportItem } from './report.js';

type Basis = ClauseResult['basis'];

const WORDS: Record<NonNullable<Basis>, string> = {
  observed: 'held on the recorded calls',
  generated: 'held on generated inputs',
  proved: 'proved for all inputs',
  inspected: 'inspected, not run',
};

const COUNTED: Partial<Record<NonNullable<Basis>, RegExp>> = {
  observed: /^held on \d+ calls?\b/,
  generated: /^(held on \d+ generated calls?|\d+ of \d+ mutants? noticed)\b/,
};

export function basisText(basis: Basis): string {
  return basis ? WORDS[basis] : 'held on no stated basis';
}

/** The reason of a proven clause, led by its basis unless it already starts with it. */
export function withBasis(reason: string, basis: Basis): string {
  if (reason.startsWith(basisText(basis)) || (basis && COUNTED[basis]?.test(reason))) return reason;
  return reason === 'proven' ? basisText(basis) : `${basisText(basis)}: ${reason}`;
}

export function countByBasis(proven: readonly ReportItem[]): [basis: Basis, count: number][] {
  const bases = [...new Set(proven.map(({ basis }) => basis))];
  return bases.map((basis) => [basis, proven.filter((item) => item.basis === basis).length]);
}

/** "4 held on the recorded calls, 1 proved for all inputs". */
export function basisSummary(proven: readonly ReportItem[]): string {
  return countByBasis(proven)
    .map(([basis, count]) => `${count} ${basisText(basis)}`)
    .join(', ');
}

/** For the formats that do not list proven clauses. Empty if no solver proved any. */
export function proofSummary(proven: readonly ReportItem[]): string {
  const proved = proven.filter(({ basis }) => basis === 'proved');
  const checked = proved.filter(({ proofCheck }) => proofCheck?.trusted === 0);
  return proved.length > 0 ? `${checked.length} of ${plural(proved.length, 'proof')} re-checked in full` : '';
}
