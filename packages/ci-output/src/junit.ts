import { placeText, printable, xmlText } from '@isl-lang/evidence/internal/text';
import {
  itemsOf,
  type Kind,
  linesOf,
  nameOf,
  occurrences,
  position,
  type Report,
  type ReportItem,
  shortLine,
  verdictItem,
} from './report.js';

// An unproven clause is a failure: consumers count a skipped test as green.
const ELEMENTS: Record<Kind, string> = {
  error: 'error',
  violated: 'failure',
  unproven: 'failure',
  waived: 'skipped',
  proven: 'system-out',
  warning: 'system-out',
};

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${xmlText(String(value))}"`))
    .join('');
}

/** Newlines are references, so that no line of the file starts with users' text. */
function content(items: ReportItem[]): string {
  const lines = items.flatMap((item) => [...linesOf(item), placeText(item.location)]);
  return lines.filter(Boolean).map(xmlText).join('&#10;');
}

function testCase(item: ReportItem, classname: string, name: string): string {
  const { kind, rule, message, location } = item;
  const element = ELEMENTS[kind];
  const own = attributes({
    message: element === 'system-out' ? undefined : shortLine(message),
    type: element === 'error' || element === 'failure' ? rule : undefined,
  });
  const place = location?.file ? { file: location.file, line: position(location.line) } : {};
  return `    <testcase${attributes({ classname, name, ...place, time: 0 })}>
      <${element}${own}>${content([item])}</${element}>
    </testcase>`;
}

/** One test for each clause and each error, after one for the verdict, which fails whenever the run does not pass. */
export function formatJUnit(report: Report): string {
  const suite = shortLine(report.subject) || 'isl';
  const verdict = verdictItem(
    report,
    report.totals.map(([label, text]) => `${label}: ${text}`),
  );
  const items = [verdict, ...itemsOf(report, ['error', 'violated', 'unproven', 'waived', 'proven'])];
  const occurrence = occurrences();
  // Consumers keep one of the tests that share a name, perhaps the one that passed.
  const taken = new Set<string>();
  const cases = items.map((item: ReportItem): string => {
    const base = item === verdict ? 'verdict' : printable(shortLine(nameOf(item)));
    let name = base;
    while (taken.has(name)) name = `${base} (${occurrence(base) + 1})`;
    taken.add(name);
    return testCase(item, suite, name);
  });
  const count = (element: string): number => items.filter(({ kind }) => ELEMENTS[kind] === element).length;
  const counts = { tests: items.length, failures: count('failure'), errors: count('error') };
  const warnings = content(itemsOf(report, ['warning']));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'isl', ...counts, time: 0 })}>`,
    `  <testsuite${attributes({ name: suite, ...counts, skipped: count('skipped'), time: 0 })}>`,
    ...cases,
    ...(warnings ? [`    <system-out>${warnings}</system-out>`] : []),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
