import type { TriState } from '@isl-lang/evidence';
import { markdownCode, markdownText } from '@isl-lang/evidence/internal/text';
import { STATUSES } from './labels.js';
import type { EvaluationRow, EvaluationTable } from './table.js';

const SECTIONS: Record<EvaluationRow['type'], string> = {
  precondition: 'Preconditions',
  postcondition: 'Postconditions',
  invariant: 'Invariants',
  safety: 'Safety',
  termination: 'Termination',
  property: 'Properties',
  equivalence: 'Equivalence',
  test: 'Tests',
  tool: 'Tools',
  policy: 'Policies',
  seal: 'Seals',
};

function grid(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  return [line(head), `|${head.map((name) => '-'.repeat(name.length + 2)).join('|')}|`, ...rows.map(line)].join('\n');
}

function truthText(value: TriState): string {
  return value === 'unknown' ? '? unknown' : value ? '✓ true' : '✗ false';
}

function cellsOf({ behavior, entity, outcome, expression, status, triState, basis, reason }: EvaluationRow): string[] {
  return [
    markdownText(behavior ?? entity ?? '-'),
    markdownText(outcome ?? '-'),
    markdownCode(expression),
    `${STATUSES[status].mark} ${status}`,
    truthText(triState),
    markdownText([basis, reason].filter(Boolean).join(': ')),
  ];
}

export function formatTableAsMarkdown({ domain, verdict, summary, rows }: EvaluationTable): string {
  const { total, proven, violated, notProven, skipped } = summary;
  const counts = Object.entries({
    Total: total,
    Proven: proven,
    Violated: violated,
    'Not Proven': notProven,
    Skipped: skipped,
  })
    .filter(([name, count]) => count > 0 || name === 'Total' || name === 'Proven')
    .map(([name, count]) => [name, String(count)]);
  const sections = Object.entries(SECTIONS).flatMap(([type, title]) => {
    const cells = rows.filter((row) => row.type === type).map(cellsOf);
    const head = ['Behavior', 'Outcome', 'Expression', 'Status', 'Result', 'Evidence'];
    return cells.length > 0 ? [`## ${title}`, grid(head, cells)] : [];
  });
  const opening = [
    `# Evaluation Table: ${markdownText(domain)}`,
    `Verdict: **${verdict}**`,
    grid(['Status', 'Count'], counts),
  ];
  return `${[...opening, ...sections].join('\n\n')}\n`;
}
