import type { ClauseResult, SourceLocation } from '@isl-lang/evidence';
import { printable } from '@isl-lang/evidence/internal/text';
import { clip } from './text.js';

export interface FormatOptions {
  /** Whether `human` and `github` use ANSI colours. Default: false. */
  color?: boolean;
  /** For `github` and `sarif`: a project file's path from the repository's root, with `/`. Default: as it is. */
  repositoryPath?: (file: string) => string;
  /** For `markdown`: rows are left out to stay within this size. The verdict never is. Default: 1 MiB. */
  maxBytes?: number;
}

/** The most important first. */
const KINDS = ['error', 'violated', 'unproven', 'warning', 'waived', 'proven'] as const;
export type Kind = (typeof KINDS)[number];

export const MARKS: Record<Kind, string> = {
  error: '✗',
  violated: '✗',
  unproven: '?',
  warning: '!',
  waived: '-',
  proven: '✓',
};

/** One clause, error or warning. Its texts are not yet escaped. */
export interface ReportItem {
  kind: Kind;
  /** The same for all items of this sort, in every run. */
  rule: string;
  /** What the rule finds, in a few words. */
  about: string;
  title: string;
  message: string;
  /** Present exactly for a clause. */
  expression?: string;
  details: string[];
  location?: SourceLocation;
  basis?: ClauseResult['basis'];
  derived?: boolean;
  proofCheck?: ClauseResult['proofCheck'];
}

/** What the formats show, whether it comes from a result or from the diagnostics of specs. */
export interface Report {
  subject: string;
  outcome: 'passed' | 'failed' | 'incomplete';
  /** The verdict, if there is one. */
  label: string;
  reason: string;
  /** False if an error stopped the checking, so that the absence of an item means nothing. */
  ranToEnd: boolean;
  totals: [label: string, text: string][];
  items: ReportItem[];
}

const MAX_LINE_LENGTH = 1000;
const MAX_DETAILS = 20;

/** The items of these kinds, kind by kind. */
export function itemsOf({ items }: Report, kinds: readonly Kind[] = KINDS): ReportItem[] {
  return kinds.flatMap((kind) => items.filter((item) => item.kind === kind));
}

/** Stands for the whole run, in the formats that have only items. */
export function verdictItem({ outcome, label, reason }: Report, details: string[]): ReportItem {
  const kind = outcome === 'passed' ? 'proven' : 'violated';
  return {
    kind,
    rule: 'verdict',
    about: 'The outcome of the whole run',
    title: 'isl',
    message: `${label}: ${reason}`,
    details,
  };
}

export function shortLine(text: string): string {
  return clip(text, MAX_LINE_LENGTH);
}

export function shortDetails({ details }: ReportItem): string[] {
  return (
    details.length > MAX_DETAILS ? [...details.slice(0, MAX_DETAILS - 2), '...', ...details.slice(-1)] : details
  ).map(shortLine);
}

/** An item as printable lines of bounded size. */
export function linesOf(item: ReportItem): string[] {
  const { title, message, expression = '' } = item;
  return [shortLine(`${title}: ${message}`), shortLine(expression), ...shortDetails(item)]
    .filter(Boolean)
    .map(printable);
}

/** What an item is called from run to run: it holds no line number, and for a clause no status or value. */
export function nameOf({ title, expression, message }: ReportItem): string {
  return `${title}: ${expression ?? message}`;
}

/** Returns a function that tells how often it has been given this key, counting this time. */
export function occurrences(): (key: string) => number {
  const counts = new Map<string, number>();
  return (key: string): number => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count;
  };
}

/** A line or column as GitHub and SARIF take it. */
export function position(value: number | undefined): number {
  return value !== undefined && Number.isSafeInteger(value) && value > 0 ? value : 1;
}
