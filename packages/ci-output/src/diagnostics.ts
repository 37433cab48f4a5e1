import { plural } from '@isl-lang/evidence/internal';
import { printable } from '@isl-lang/evidence/internal/text';
import picocolors from 'picocolors';
import type { FormatOptions, Report, ReportItem } from './report.js';
import { logText } from './text.js';

export interface FileDiagnostic {
  severity: 'error' | 'warning';
  code: string;
  message: string;
  /** The file that holds the place, which may be one that the checked file imports. */
  file: string;
  line: number;
  column: number;
  /** How many characters it is about. */
  length: number;
}

export interface CheckedFile {
  path: string;
  diagnostics: FileDiagnostic[];
  clauses: { clauseId: string; type: string; expression: string; informal: boolean }[];
}

export interface DiagnosticOptions extends FormatOptions {
  /** The text of each file, for code frames. */
  sources?: ReadonlyMap<string, string>;
}

const FRAME_WIDTH = 110;

function codeFrame(text: string, { line, column, length }: FileDiagnostic, paint: (text: string) => string): string {
  const from = column > FRAME_WIDTH ? column - FRAME_WIDTH / 2 : 0;
  const shown = text.slice(from, from + FRAME_WIDTH + 10);
  const before = printable(shown.slice(0, column - 1 - from));
  const marked = printable(shown.slice(column - 1 - from, column - 1 - from + length));
  const gutter = ' '.repeat(String(line).length);
  const carets = paint('^'.repeat(Math.max(1, [...marked].length)));
  return `  ${line} | ${printable(shown)}\n  ${gutter} | ${' '.repeat([...before].length)}${carets}\n`;
}

/** Files that import one file each report its diagnostics. */
function distinctDiagnostics(files: readonly CheckedFile[]): FileDiagnostic[] {
  const all = files.flatMap(({ diagnostics }) => diagnostics);
  return [...new Map(all.map((found) => [JSON.stringify(found), found])).values()];
}

function totals(files: readonly CheckedFile[], diagnostics: readonly FileDiagnostic[]): string {
  const clauses = files.flatMap((file) => file.clauses);
  const informal = clauses.filter((clause) => clause.informal).length;
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const read = `${plural(files.length, 'file')}, ${plural(clauses.length, 'clause')}${informal > 0 ? ` (${informal} informal)` : ''}`;
  const found = `${plural(errors, 'error')}, ${plural(diagnostics.length - errors, 'warning')}`;
  return `${read}: ${found}`;
}

const isClean = (diagnostics: readonly FileDiagnostic[]): boolean =>
  diagnostics.every(({ severity }) => severity !== 'error');

/** A spec that reads well has proven nothing, so this report names no verdict. */
export function reportOfDiagnostics(files: readonly CheckedFile[]): Report {
  const diagnostics = distinctDiagnostics(files);
  const items = diagnostics.map(
    ({ severity, code, message, file, line, column }: FileDiagnostic): ReportItem => ({
      kind: severity,
      rule: `spec/${code}`,
      about: `The spec diagnostic ${code}`,
      title: code,
      message,
      details: [],
      location: { file, line, column },
    }),
  );
  return {
    subject: 'isl check',
    outcome: isClean(diagnostics) ? 'passed' : 'failed',
    label: isClean(diagnostics) ? 'No errors' : 'Errors',
    reason: totals(files, diagnostics),
    ranToEnd: true,
    totals: [],
    items,
  };
}

export function diagnosticsAsText(
  files: readonly CheckedFile[],
  { color = false, sources }: DiagnosticOptions,
): string {
  const colors = picocolors.createColors(color);
  const diagnostics = distinctDiagnostics(files);
  const lines = new Map(
    [...(sources ?? [])].map(([file, text]) => [file, text.replace(/^\ufeff/, '').split(/\r\n?|\n/)]),
  );
  const entries = diagnostics.map((found: FileDiagnostic): string => {
    const { severity, code, message, file, line, column } = found;
    const paint = severity === 'error' ? colors.red : colors.yellow;
    const text = lines.get(file)?.[line - 1];
    const heading = `${printable(file)}:${line}:${column}: ${paint(`${severity} ${code}`)}: ${printable(message)}\n`;
    return heading + (text === undefined ? '' : codeFrame(text, found, paint));
  });
  const counts = totals(files, diagnostics);
  const last = isClean(diagnostics) ? colors.green(`✓ ${counts}`) : colors.red(`✗ ${counts}`);
  return logText(`${[...entries, last].join('\n')}\n`);
}
