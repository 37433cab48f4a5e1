import { createHash } from 'node:crypto';
import { plural } from '@isl-lang/evidence/internal';
import { printable } from '@isl-lang/evidence/internal/text';
import { proofSummary } from './basis.js';
import {
  type FormatOptions,
  itemsOf,
  type Kind,
  linesOf,
  nameOf,
  occurrences,
  position,
  type Report,
  type ReportItem,
  verdictItem,
} from './report.js';
import { clip, jsonText } from './text.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const MAX_RESULTS = 25_000;
const MAX_RULE_LENGTH = 255;
const LAST_RESORT_FILE = 'isl.config.json';

// An unproven clause closes the gate, and code scanning passes a check that has only warnings.
const RULES: Record<Kind, { level: string; help: string }> = {
  error: { level: 'error', help: 'The run cannot pass while this stands. The message says what to correct.' },
  violated: {
    level: 'error',
    help: 'There is evidence against the clause. Correct the code, or the clause if it is wrong.',
  },
  unproven: {
    level: 'error',
    help: 'The evidence does not decide the clause. Add what the message asks for, or waive the clause.',
  },
  warning: {
    level: 'warning',
    help: 'This does not change the verdict, but something may be checked less than you expect.',
  },
  waived: { level: 'note', help: 'A waiver exempts the clause. Remove the waiver to have it count again.' },
  proven: { level: 'none', help: 'The clause held.' },
};

/** In a SARIF message, braces make placeholders and `[text](target)` makes a link. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (') };
}

function uriOf(file: string): string {
  return file
    .replace(/\p{Cs}/gu, '\ufffd')
    .split('/')
    .map(encodeURIComponent)
    .join('/');
}

function ruleIdOf({ rule }: ReportItem): string {
  return rule.replace(/[^\w/-]/g, '_').slice(0, MAX_RULE_LENGTH);
}

function ruleOf(item: ReportItem): object {
  const { level, help } = RULES[item.kind];
  const about = clip(printable(item.about), MAX_RULE_LENGTH);
  return {
    id: ruleIdOf(item),
    shortDescription: messageOf(about),
    fullDescription: messageOf(`${about}. ${help}`),
    help: messageOf(help),
    defaultConfiguration: { level },
  };
}

/** Adds a result for the verdict where the others would not show it, and for what does not fit. */
function shownItems(report: Report): ReportItem[] {
  const all = itemsOf(report, ['error', 'violated', 'unproven', 'warning', 'waived']);
  const items = all.slice(0, MAX_RESULTS - 1);
  const more = all.length - items.length;
  const passed = report.outcome === 'passed';
  if (more === 0 && (passed || items.some(({ kind }) => RULES[kind].level === 'error'))) return items;
  const verdict = verdictItem(report, more > 0 ? [`${plural(more, 'more finding')} did not fit in this file`] : []);
  return [{ ...verdict, kind: passed ? 'warning' : 'error' }, ...items];
}

export function formatSarif(report: Report, { repositoryPath = String }: FormatOptions): string {
  const items = shownItems(report);
  // GitHub refuses a result without a location.
  const clauseFile = report.items.find((item) => item.expression !== undefined && item.location?.file)?.location?.file;
  const occurrence = occurrences();
  const results = items.map((item: ReportItem): object => {
    const place = item.location?.file ? item.location : undefined;
    const identity = JSON.stringify([item.rule, place?.file, nameOf(item)]);
    const hash = createHash('sha256').update(identity).digest('hex').slice(0, 16);
    const physicalLocation = {
      artifactLocation: { uri: uriOf(repositoryPath(place?.file ?? clauseFile ?? LAST_RESORT_FILE)) },
      region: { startLine: position(place?.line), startColumn: position(place?.column) },
    };
    return {
      ruleId: ruleIdOf(item),
      level: RULES[item.kind].level,
      message: messageOf(linesOf(item).join('\n')),
      locations: [{ physicalLocation }],
      // The only key that GitHub reads.
      partialFingerprints: { primaryLocationLineHash: `${hash}:${occurrence(hash)}` },
    };
  });
  const rules = [...new Map(items.map((item) => [ruleIdOf(item), item])).values()].map(ruleOf);
  const run = {
    tool: { driver: { name: 'isl', rules } },
    invocations: [{ executionSuccessful: report.ranToEnd }],
    columnKind: 'utf16CodeUnits',
    results,
    properties: {
      outcome: report.label,
      reason: report.reason,
      proofs: proofSummary(itemsOf(report, ['proven'])) || undefined,
    },
  };
  return `${jsonText({ $schema: SCHEMA, version: '2.1.0', runs: [run] })}\n`;
}
