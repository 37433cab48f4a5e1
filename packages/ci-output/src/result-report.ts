import {
  createError,
  type ErrorCategory,
  type PipelineError,
  type VerificationResult,
  type Warning,
} from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import { titleOf } from '@isl-lang/evidence/internal/text';
import { withBasis } from './basis.js';
import { type CIFinding, type CIOutput, generateCIOutput } from './ci.js';
import type { Kind, Report, ReportItem } from './report.js';

const OUTCOMES = { PROVEN: 'passed', FAILED: 'failed', INCOMPLETE_PROOF: 'incomplete' } as const;
const STOPS_THE_RUN: readonly ErrorCategory[] = ['config_error', 'spec_error', 'internal_error'];
const LINE_BREAK = /\r?\n/;

function clauseItems(kind: Kind, findings: readonly CIFinding[]): ReportItem[] {
  return findings.map((finding: CIFinding): ReportItem => {
    const { type, reason, details, expression, location, basis, derived, proofCheck } = finding;
    const [first = '', ...rest] = reason.trim().split(LINE_BREAK);
    return {
      kind,
      rule: `${kind}/${type}`,
      about: `A clause of type ${type} is ${kind}`,
      title: titleOf(finding),
      message: kind === 'proven' ? withBasis(first, basis) : first,
      details: [...rest, ...details].filter(Boolean),
      ...{ expression, location, basis, derived, proofCheck },
    };
  });
}

function errorItem({ category, message, suggestion = '', location }: PipelineError): ReportItem {
  const [first = '', ...rest] = message.trim().split(LINE_BREAK);
  const details = [...rest, suggestion].filter(Boolean);
  const about = `The run met an error of the category ${category}`;
  return { kind: 'error', rule: `error/${category}`, about, title: category, message: first, details, location };
}

function warningItem({ code, message, location }: Warning): ReportItem {
  const about = `The warning ${code}`;
  return { kind: 'warning', rule: `warning/${code}`, about, title: code, message, details: [], location };
}

/** A stage may count failed tests without describing them. */
function errorsOf({ errors, counts: { tests } }: CIOutput): PipelineError[] {
  if (tests.failed === 0 || errors.some(({ category }) => category === 'test_failure')) return errors;
  return [...errors, createError('test_failure', `${plural(tests.failed, 'test')} failed`)];
}

function counted(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([label, count], index) => (count > 0 || index === 0 ? `${count} ${label}` : []))
    .join(', ');
}

function totalsOf({ counts, coverage, score, proven, violations, unproven, waived }: CIOutput): Report['totals'] {
  const { total, passed, failed, skipped } = counts.tests;
  const clauses = {
    proven: proven.length,
    violated: violations.length,
    'not proven': unproven.length,
    waived: waived.length,
  };
  const totals: Report['totals'] = [];
  if (total > 0) totals.push(['Tests', counted({ passed, failed, skipped })]);
  if (coverage) totals.push(['Coverage', `${coverage.lines}% of lines, ${coverage.branches}% of branches`]);
  if (Object.values(clauses).some((count) => count > 0))
    totals.push(['Clauses', counted(clauses)], ['Score', `${score}`]);
  return totals;
}

export function reportOf(source: VerificationResult | CIOutput): Report {
  const output = 'clauseResults' in source ? generateCIOutput(source) : source;
  return {
    subject: `${output.domain} ${output.version}`.trim(),
    outcome: OUTCOMES[output.verdict],
    label: output.verdict,
    reason: output.verdictReason,
    ranToEnd: !output.errors.some(({ category }) => STOPS_THE_RUN.includes(category)),
    totals: totalsOf(output),
    items: [
      ...errorsOf(output).map(errorItem),
      ...clauseItems('violated', output.violations),
      ...clauseItems('unproven', output.unproven),
      ...output.warnings.map(warningItem),
      ...clauseItems('waived', output.waived),
      ...clauseItems('proven', output.proven),
    ],
  };
}
