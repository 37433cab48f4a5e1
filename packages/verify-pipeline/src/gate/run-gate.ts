import path from 'node:path';
import {
  changedKeys,
  configSeal,
  judgeChange,
  rewardOf,
  type Versions,
  withVersions,
} from '@isl-lang/change-gate/internal/gate';
import { buildResult, type ClauseResult, type VerificationResult } from '@isl-lang/evidence';
import { now } from '@isl-lang/evidence/internal';
import { CONFIG_FILE, loadConfig } from '../config/file.js';
import type { ConfigFile, ResolvedGateConfig } from '../config/schema.js';
import { checksFor } from './checks.js';

/** They change nothing that the gate checks. */
const FREE_KEYS = ['$schema', 'version', 'format', 'output', 'proofBundle', 'mutate'];

async function configSeals(
  { base, current, changed }: Versions,
  config: ConfigFile,
  ref: string,
): Promise<ClauseResult[]> {
  const deciding = (each: ConfigFile): Record<string, unknown> => ({ ...each, ci: each.ci.failOnIncomplete });
  const keys = changedKeys(deciding((await loadConfig(base)).config), deciding(config)).filter(
    (key) => !FREE_KEYS.includes(key),
  );
  const modules = changed.filter(
    (file) => config.functions && path.resolve(current, file) === path.resolve(current, config.functions),
  );
  return [
    ...keys.map((key) => configSeal(key, CONFIG_FILE, ref)),
    ...modules.map((file) => configSeal(file, file, ref)),
  ];
}

export async function runGate(options: ResolvedGateConfig): Promise<VerificationResult> {
  const [start, { cwd, base: ref, reward }] = [now(), options];
  const { config, errors } = await loadConfig(cwd);
  const { failOnIncomplete = config.ci.failOnIncomplete } = options;
  const outcome = await withVersions(cwd, ref, async (versions): Promise<VerificationResult> => {
    const {
      waivers,
      audit: { assertions },
    } = config;
    const known = await configSeals(versions, config, ref);
    const report =
      errors.length > 0
        ? { clauses: [], errors }
        : await judgeChange({ versions, ref, waivers, assertions, known }, checksFor(options, config));
    const result = buildResult({ ...report, failOnIncomplete, timing: { totalMs: now() - start } });
    if (!reward) return result;
    const earned = rewardOf(buildResult(report), ({ sourceLocation }) =>
      versions.changed.includes(sourceLocation?.file ?? ''),
    );
    return {
      ...result,
      reward: earned,
      verdictReason: `${result.verdictReason}; reward ${earned > 0 ? '+' : ''}${earned}`,
    };
  });
  return 'category' in outcome ? buildResult({ clauses: [], errors: [outcome] }) : outcome;
}
