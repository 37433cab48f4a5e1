import { createHash } from 'node:crypto';
import { type ClauseResult, createClauseResult, type ResultParts, warnOfUnusedWaivers } from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import type { Run } from './run.js';

/** The same for a checkout with other line endings. */
function hashOf(specs: readonly Spec[]): string {
  const sources = new Map(
    specs
      .flatMap((spec) => spec.sources)
      .map(({ file, text }) => [file, text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')]),
  );
  return createHash('sha256')
    .update(JSON.stringify([...sources.values()].sort()))
    .digest('hex');
}

/** A list of stages that leaves a clause out must not make the run PROVEN. */
function unreported({ specs, clauses }: Run): ClauseResult[] {
  const reported = new Set(
    clauses
      .filter(({ derived }) => !derived)
      .map(({ type, sourceLocation: at }) => `${type} ${at?.file}:${at?.line}:${at?.column}`),
  );
  return specs
    .flatMap((spec) => spec.clauses)
    .filter(({ type, span }) => !reported.has(`${type} ${span.file}:${span.line}:${span.column}`))
    .map(({ id, type, behavior, entity, outcome, text, span: { file, line, column } }) =>
      createClauseResult({
        ...{ clauseId: id, type, behavior, entity, outcome, expression: text, sourceLocation: { file, line, column } },
        status: 'not_proven',
        reason: 'no stage reported on it',
        suggestion: 'mend the error that stopped the run, or keep the stage that checks it',
      }),
    );
}

function inSpecOrder(clauses: ClauseResult[], specs: readonly Spec[]): ClauseResult[] {
  const files = specs.flatMap(({ sources }) => sources.map(({ file }) => file));
  const rank = ({ sourceLocation: at }: ClauseResult): number =>
    at?.file && files.includes(at.file) ? files.indexOf(at.file) : files.length;
  return clauses.sort((a, b) => rank(a) - rank(b) || (a.sourceLocation?.line ?? 0) - (b.sourceLocation?.line ?? 0));
}

/** What a run has found, redacted with all the secrets that it came to know. */
export function findingsOf(run: Run): ResultParts {
  const { specs, tests, coverage, redactor, config } = run;
  const clauses = inSpecOrder([...run.clauses, ...unreported(run)], specs);
  const warnings = [...run.warnings, ...(specs.length > 0 ? warnOfUnusedWaivers(clauses, config.waivers) : [])];
  return {
    domain: [...new Set(specs.map(({ name }) => name))].join(', '),
    version: specs.length === 1 ? specs[0]?.version : '',
    specHash: specs.length > 0 ? hashOf(specs) : undefined,
    clauses,
    tests,
    coverage,
    errors: run.errors.map((error) => ({ ...error, message: redactor.text(error.message) })),
    warnings: warnings.map((warning) => ({ ...warning, message: redactor.text(warning.message) })),
    failOnIncomplete: config.ci.failOnIncomplete,
  };
}
