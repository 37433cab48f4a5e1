import { type ClauseResult, createClauseResult, type ResultParts } from '@isl-lang/evidence';
import { inSpecOrder, requireLevel, warnOfUnusedWaivers } from '@isl-lang/evidence/internal';
import type { Run } from './run.js';
import { specHashOf } from './spec-hash.js';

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

/** What a run has found, redacted with all the secrets that it came to know. */
export function findingsOf(run: Run): ResultParts {
  const { specs, tests, coverage, redactor, config } = run;
  const {
    shard,
    waivers,
    ci: { failOnIncomplete },
  } = config;
  const sources = specs.flatMap((spec) => spec.sources);
  const judged = run.clauses.map((clause) => (config.require ? requireLevel(config.require, clause) : clause));
  const clauses = inSpecOrder(
    [...judged, ...unreported(run)],
    sources.map(({ file }) => file),
  );
  const warnings = [...run.warnings, ...(specs.length > 0 ? warnOfUnusedWaivers(clauses, waivers) : [])];
  return {
    domain: [...new Set(specs.map(({ name }) => name))].join(', '),
    version: specs.length === 1 ? specs[0]?.version : '',
    specHash: specs.length > 0 ? specHashOf(sources) : undefined,
    clauses,
    tests,
    coverage,
    errors: run.errors.map((error) => redactor.error(error)),
    warnings: warnings.map((warning) => ({ ...warning, message: redactor.text(warning.message) })),
    failOnIncomplete,
    shard: shard && {
      ...shard,
      waivers,
      failOnIncomplete,
      fold: run.counts,
      folded: config.require ? [] : [...run.folded],
    },
  };
}
