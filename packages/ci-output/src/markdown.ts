import { plural } from '@isl-lang/evidence/internal';
import { markdownCode, markdownText, placeText } from '@isl-lang/evidence/internal/text';
import { basisSummary } from './basis.js';
import { type FormatOptions, itemsOf, MARKS, type Report, type ReportItem, shortDetails, shortLine } from './report.js';

const STEP_SUMMARY_BYTES = 1024 * 1024;
const OUTCOME_MARKS = { passed: '✓', failed: '✗', incomplete: '?' } as const;

const text = (line: string): string => markdownText(shortLine(line));

function row(item: ReportItem): string {
  const { kind, title, message, expression = '', location } = item;
  const lines = [
    `${text(title)}: ${text(message)}`,
    markdownCode(shortLine(expression)),
    ...shortDetails(item).map(markdownText),
  ];
  return `| ${MARKS[kind]}&nbsp;${kind} | ${lines.filter(Boolean).join('<br>')} | ${text(placeText(location))} |`;
}

function table(rows: string[]): string {
  return rows.length > 0 ? ['| Status | What | Where |', '| --- | --- | --- |', ...rows].join('\n') : '';
}

function folded(summary: string, rows: string[]): string {
  return rows.length > 0 ? `<details>\n<summary>${summary}</summary>\n\n${table(rows)}\n\n</details>` : '';
}

/** The verdict, what needs attention, and the proven clauses folded away. */
export function formatMarkdown(report: Report, { maxBytes = STEP_SUMMARY_BYTES }: FormatOptions): string {
  const proven = itemsOf(report, ['proven']);
  const totals: Report['totals'] =
    proven.length > 0 ? [...report.totals, ['Basis', basisSummary(proven)]] : report.totals;
  const head = [
    `## ${OUTCOME_MARKS[report.outcome]} ${text(report.label)}: ${text(report.reason)}`,
    report.subject && `Checked: ${text(report.subject)}`,
    totals.map(([label, value]) => `- **${label}:** ${value}`).join('\n'),
  ];
  const page = (open: string[], held: string[], more: number): string => {
    const rest =
      more > 0 ? `${plural(more, 'more row')} did not fit here; the \`human\` and \`json\` formats have them all.` : '';
    return `${[...head, table(open), folded(plural(proven.length, 'proven clause'), held), rest].filter(Boolean).join('\n\n')}\n`;
  };
  // The page with empty rows is an upper bound on all but the rows.
  let room = maxBytes - Buffer.byteLength(page([''], [''], report.items.length));
  const open: string[] = [];
  const held: string[] = [];
  for (const item of itemsOf(report)) {
    const line = row(item);
    room -= Buffer.byteLength(line) + 1;
    if (room < 0) break;
    (item.kind === 'proven' ? held : open).push(line);
  }
  return page(open, held, report.items.length - open.length - held.length);
}
