import { plural } from '@isl-lang/evidence/internal';
import { placeText, printable } from '@isl-lang/evidence/internal/text';
import picocolors from 'picocolors';
import { basisText, countByBasis, proofSummary } from './basis.js';
import { type FormatOptions, itemsOf, MARKS, type Report, type ReportItem } from './report.js';
import { logText } from './text.js';

type Colors = ReturnType<typeof picocolors.createColors>;

const PLACE_COLUMN = 64;
const LABEL_WIDTH = 9;
const KIND_COLORS = {
  error: 'red',
  violated: 'red',
  unproven: 'yellow',
  warning: 'yellow',
  waived: 'dim',
  proven: 'green',
} as const;
const OUTCOME_COLORS = { passed: 'green', incomplete: 'yellow', failed: 'red' } as const;

function entry(colors: Colors, { kind, title, message, expression = '', details, location }: ReportItem): string {
  const heading = printable(kind === 'warning' ? message : `${title}: ${message}`);
  const gap = ' '.repeat(Math.max(2, PLACE_COLUMN - 2 - heading.length));
  const place = location ? gap + colors.dim(printable(placeText(location))) : '';
  const lines = [expression, ...details].filter(Boolean).map((detail) => `    ${printable(detail)}`);
  return [colors[KIND_COLORS[kind]](`${MARKS[kind]} ${heading}`) + place, ...lines].join('\n');
}

/** Only the last line may start with a verdict, since scripts search logs for it. */
function subjectLine(subject: string): string {
  return printable(/^(PROVEN|FAILED|INCOMPLETE_PROOF)/.test(subject) ? `Checked: ${subject}` : subject);
}

/** What needs attention comes last, next to the verdict, where a terminal leaves it in view. */
export function formatHuman(report: Report, { color = false }: FormatOptions): string {
  const colors = picocolors.createColors(color);
  const show = (item: ReportItem): string => entry(colors, item);
  const proven = itemsOf(report, ['proven']);
  const derived = countByBasis(proven.filter((item) => item.derived)).map(([basis, count]) =>
    colors.green(`✓ ${plural(count, 'derived clause')} (types, constraints, error codes) ${basisText(basis)}`),
  );
  // A proof that was checked in full is only counted.
  const written = proven
    .filter((item) => !item.derived)
    .map((item) => (item.proofCheck?.trusted === 0 ? { ...item, details: [] } : item));
  const proofs = proofSummary(proven);
  const totals: Report['totals'] = proofs ? [['Kernel', proofs], ...report.totals] : report.totals;
  const sections = [
    report.subject && colors.bold(subjectLine(report.subject)),
    [...written.map(show), ...derived].join('\n'),
    itemsOf(report, ['waived']).map(show).join('\n'),
    itemsOf(report, ['warning']).map(show).join('\n'),
    ...itemsOf(report, ['unproven', 'violated', 'error']).map(show),
    totals.map(([label, text]) => label.padEnd(LABEL_WIDTH) + text).join('\n'),
    `${colors.bold(colors[OUTCOME_COLORS[report.outcome]](report.label))}: ${printable(report.reason)}`,
  ];
  return logText(`${sections.filter(Boolean).join('\n\n')}\n`);
}
