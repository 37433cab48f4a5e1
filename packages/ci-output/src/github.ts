import { plural } from '@isl-lang/evidence/internal';
import { printable } from '@isl-lang/evidence/internal/text';
import { basisSummary, proofSummary } from './basis.js';
import {
  type FormatOptions,
  itemsOf,
  type Kind,
  linesOf,
  position,
  type Report,
  type ReportItem,
  shortLine,
} from './report.js';
import { clip } from './text.js';

type Level = 'error' | 'warning' | 'notice';

// GitHub's limits: annotations of one level in a step, and the length of a title and of a message.
const MAX_PER_LEVEL = 10;
const MAX_TITLE_LENGTH = 255;
const MAX_MESSAGE_LENGTH = 4096;
const LEVELS: [Level, Kind[]][] = [
  ['error', ['error', 'violated']],
  ['warning', ['unproven', 'warning']],
  ['notice', ['waived']],
];

function command(level: Level, properties: Record<string, string | number>, lines: string[]): string {
  const pairs = Object.entries(properties).map(
    ([name, value]) => `${name}=${printable(String(value)).replace(/[%:,]/g, encodeURIComponent)}`,
  );
  const message = clip(lines.join('\n'), MAX_MESSAGE_LENGTH).replace(/[%\n]/g, encodeURIComponent);
  return `::${level} ${pairs.join(',')}::${message}\n`;
}

function annotation(level: Level, item: ReportItem, { repositoryPath = String }: FormatOptions): string {
  const { file, line, column } = item.location ?? {};
  const title = clip(printable(item.title), MAX_TITLE_LENGTH);
  if (!file) return command(level, { title }, linesOf(item));
  return command(
    level,
    { title, file: repositoryPath(file), line: position(line), col: position(column) },
    linesOf(item),
  );
}

/** So that many failed tests cannot crowd out every violated clause, nor the other way round. */
function inTurns(lists: ReportItem[][]): ReportItem[] {
  return Array.from({ length: MAX_PER_LEVEL }, (_, index) => lists.flatMap((list) => list[index] ?? [])).flat();
}

/** Workflow commands: the verdict, then as many items as GitHub shows. */
export function formatAnnotations(report: Report, options: FormatOptions): string {
  const verdictLevel: Level = report.outcome === 'passed' ? 'notice' : 'error';
  const shown = LEVELS.flatMap(([level, kinds]) => {
    const items = level === 'error' ? inTurns(kinds.map((kind) => itemsOf(report, [kind]))) : itemsOf(report, kinds);
    return items
      .slice(0, MAX_PER_LEVEL - (level === verdictLevel ? 1 : 0))
      .map((item) => annotation(level, item, options));
  });
  const proven = itemsOf(report, ['proven']);
  const more = report.items.length - proven.length - shown.length;
  const lines = [
    printable(shortLine(`${report.label}: ${report.reason}`)),
    basisSummary(proven),
    proofSummary(proven),
    more > 0 ? `${plural(more, 'more finding')} did not fit in the annotations; the log has them all` : '',
  ];
  return command(verdictLevel, { title: 'isl' }, lines.filter(Boolean)) + shown.join('');
}
