import {
  type ClauseResult,
  type ClauseStatus,
  type PipelineError,
  plural,
  type VerificationResult,
  type Warning,
} from '@isl-lang/evidence';
import { detailOf, placeText, printable, titleOf } from '@isl-lang/evidence/text';
import picocolors from 'picocolors';

export interface FormatOptions {
  /** Whether to use ANSI colours. Default: false. */
  color?: boolean;
}

export type Colors = ReturnType<typeof picocolors.createColors>;

const PLACE_COLUMN = 64;
const MARKS: Record<ClauseStatus, [string, 'green' | 'dim' | 'yellow' | 'red']> = {
  proven: ['✓', 'green'],
  skipped: ['-', 'dim'],
  not_proven: ['?', 'yellow'],
  violated: ['✗', 'red'],
};
const VERDICT_COLORS = { PROVEN: 'green', INCOMPLETE_PROOF: 'yellow', FAILED: 'red' } as const;

function entry(
  colors: Colors,
  [mark, color]: (typeof MARKS)[ClauseStatus],
  heading: string,
  place: string,
  details: string[],
): string {
  const text = printable(heading);
  const gap = ' '.repeat(Math.max(2, PLACE_COLUMN - 2 - text.length));
  const lines = details.filter(Boolean).map((detail) => `    ${printable(detail)}`);
  return [`${colors[color](`${mark} ${text}`)}${place && gap + colors.dim(printable(place))}`, ...lines].join('\n');
}

function clauseEntry(colors: Colors, clause: ClauseResult): string {
  const heading = `${titleOf(clause)}: ${clause.reason ?? clause.status}`;
  return entry(colors, MARKS[clause.status], heading, placeText(clause.sourceLocation), [
    clause.expression,
    detailOf(clause),
  ]);
}

function errorEntry(colors: Colors, { category, message, suggestion = '', location }: PipelineError): string {
  const [first, ...rest] = message.split(/\r?\n/);
  return entry(colors, MARKS.violated, `${category}: ${first}`, placeText(location), [...rest, suggestion]);
}

function warningEntry(colors: Colors, { message, location }: Warning): string {
  return entry(colors, ['!', 'yellow'], message, placeText(location), []);
}

function totals({ tests, coverage, summary, score }: VerificationResult): string {
  const counted = (counts: [number, string][]): string =>
    counts.flatMap(([count, label], index) => (count > 0 || index === 0 ? `${count} ${label}` : [])).join(', ');
  const lines = [
    tests &&
      `Tests    ${counted([
        [tests.passed, 'passed'],
        [tests.failed, 'failed'],
        [tests.skipped, 'skipped'],
      ])}`,
    coverage && `Coverage ${coverage.lines}% of lines, ${coverage.branches}% of branches`,
    summary.totalClauses > 0 &&
      `Clauses  ${counted([
        [summary.proven, 'proven'],
        [summary.violated, 'violated'],
        [summary.unknown, 'not proven'],
        [summary.skipped, 'waived'],
      ])}`,
    summary.totalClauses > 0 && `Score    ${score}`,
  ];
  return lines.filter(Boolean).join('\n');
}

/** What needs attention comes last, next to the verdict, where a terminal leaves it in view. */
export function formatHuman(result: VerificationResult, { color = false }: FormatOptions = {}): string {
  const colors = picocolors.createColors(color);
  const having = (status: ClauseStatus): ClauseResult[] =>
    result.clauseResults.filter((clause) => clause.status === status);
  const show = (clause: ClauseResult): string => clauseEntry(colors, clause);
  const derived = having('proven').filter((clause) => clause.derived).length;
  const held = having('proven')
    .filter((clause) => !clause.derived)
    .map(show);
  if (derived > 0)
    held.push(
      colors.green(
        `✓ ${plural(derived, 'derived clause')} (types, constraints, error codes) held on the recorded calls`,
      ),
    );
  const sections = [
    colors.bold(printable(`${result.domain} ${result.version}`.trim())),
    held.join('\n'),
    having('skipped').map(show).join('\n'),
    result.warnings.map((warning) => warningEntry(colors, warning)).join('\n'),
    ...[...having('not_proven'), ...having('violated')].map(show),
    ...result.errors.map((error) => errorEntry(colors, error)),
    totals(result),
    `${colors.bold(colors[VERDICT_COLORS[result.verdict]](result.verdict))}: ${printable(result.verdictReason)}`,
  ];
  return `${sections.filter((section, index) => section !== '' && (index > 0 || result.domain !== '')).join('\n\n')}\n`;
}
