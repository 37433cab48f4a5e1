import {
  applyWaivers,
  buildResult,
  type PipelineError,
  type VerificationResult,
  type Warning,
} from '@isl-lang/evidence';
import { now, requireChecked } from '@isl-lang/evidence/internal';
import { rememberQueries, writeConfiguredBundle } from '../bundle/write.js';
import type { ResolvedProveConfig } from '../config/schema.js';
import type { Finding, InputReport } from './input-kind.js';
import { recordsOf } from './shared-queries.js';

export interface Outcome extends InputReport {
  warnings: Warning[];
}

type Settings = Pick<ResolvedProveConfig, 'cwd' | 'waivers' | 'require' | 'failOnIncomplete' | 'proofBundle'>;

export function withUniqueIds(findings: readonly Finding[], keepsSpecIds = false): Finding[] {
  const taken = new Set<string>();
  return findings.map((finding: Finding): Finding => {
    if (keepsSpecIds && finding.isOfSpec) return finding;
    let { clauseId } = finding.clause;
    for (let count = 2; taken.has(clauseId); count++) clauseId = `${finding.clause.clauseId}_${count}`;
    taken.add(clauseId);
    return { ...finding, clause: { ...finding.clause, clauseId } };
  });
}

/** The result of a run on source files that began at `start`, and its bundle. */
export async function resultOf(
  { findings, errors, warnings: ofInputs }: Outcome,
  settings: Settings,
  start: number,
): Promise<VerificationResult> {
  const { cwd, waivers, require, failOnIncomplete, proofBundle } = settings;
  const judged = findings.map(({ clause }) => (require ? requireChecked(clause) : clause));
  const { clauses, warnings: ofWaivers } = applyWaivers(judged, waivers);
  const parts = {
    clauses,
    warnings: [...ofInputs, ...ofWaivers],
    failOnIncomplete,
    timing: { totalMs: now() - start },
  };
  const records = recordsOf(findings);
  const resultWith = (more: PipelineError[]): VerificationResult =>
    rememberQueries(buildResult({ ...parts, errors: [...errors, ...more] }), records);
  const result = resultWith([]);
  const unwritten = proofBundle && (await writeConfiguredBundle(result, cwd, proofBundle)).errors;
  return unwritten ? resultWith(unwritten) : result;
}
