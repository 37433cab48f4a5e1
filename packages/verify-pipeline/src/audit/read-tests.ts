import { statSync } from 'node:fs';
import path from 'node:path';
import { searchFolder } from '@isl-lang/code-prover/internal';
import type { ClauseResult } from '@isl-lang/evidence';
import { type AuditReport, isTestFile, TestAuditor } from '@isl-lang/test-audit';
import type { ResolvedAuditConfig } from '../config/schema.js';
import { unread } from '../prove/input-kind.js';
import { type Outcome, withUniqueIds } from '../prove/result.js';

/** A file that is named is taken whatever it is called. */
function testFilesAt(given: string, cwd: string): string[] {
  const location = path.resolve(cwd, given);
  const isFolder = statSync(location, { throwIfNoEntry: false })?.isDirectory();
  const files = (isFolder ? searchFolder(location, cwd, () => true) : [location]).map((each) =>
    path.relative(cwd, each),
  );
  return isFolder ? files.filter(isTestFile) : files;
}

/** A suite in a helper is read once for each file that calls it. */
function once(clauses: readonly ClauseResult[]): ClauseResult[] {
  const kept = new Map<string, ClauseResult>();
  for (const clause of clauses) kept.set(`${clause.clauseId} ${clause.sourceLocation?.line} ${clause.status}`, clause);
  return [...kept.values()];
}

export async function readTests({ paths, cwd, assertions }: ResolvedAuditConfig): Promise<Outcome> {
  const auditor = new TestAuditor({ cwd, assertions });
  const [reports, gaps]: [Map<string, AuditReport>, string[]] = [new Map(), []];
  for (const given of [paths].flat()) {
    const files = testFilesAt(given, cwd);
    for (const file of files) if (!reports.has(file)) reports.set(file, await auditor.audit(file));
    if (files.every((file) => reports.get(file)?.clauses.length === 0 && reports.get(file)?.errors.length === 0))
      gaps.push(given);
  }
  const all = [...reports.values()];
  const empty = gaps.map((given) =>
    unread(given, 'no test was found here', 'name test files of Vitest, Jest, Mocha, node:test, pytest or unittest'),
  );
  return {
    findings: withUniqueIds([...once(all.flatMap(({ clauses }) => clauses)).map((clause) => ({ clause })), ...empty]),
    errors: all.flatMap(({ errors }) => errors),
    warnings: all.flatMap(({ warnings }) => warnings),
  };
}
