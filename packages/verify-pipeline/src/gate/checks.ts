import type { Checks, Report, Verified } from '@isl-lang/change-gate/internal/gate';
import type { ClauseResult, VerificationResult } from '@isl-lang/evidence';
import { now } from '@isl-lang/evidence/internal';
import { withoutDrivers } from '@isl-lang/test-audit/internal';
import { type ConfigFile, proveConfigSchema, type ResolvedGateConfig } from '../config/schema.js';
import { diff } from '../diff.js';
import { proveInputs } from '../prove/prove-inputs.js';
import { resultOf } from '../prove/result.js';
import type { Stage, StageContext } from '../stage.js';
import { defaultStages } from '../stages/index.js';
import { namesOfRecordingTests, ranTestsOf } from '../stages/test-audit.js';
import { verify } from '../verify.js';

function reportOf({ clauseResults: clauses, errors, warnings, tests }: VerificationResult): Report {
  return { clauses, errors, warnings, tests };
}

/** The pipeline's checks, with the settings of the config. A change could forge the cache, so it is checked again. */
export function checksFor({ cwd, base, refactor, reward }: ResolvedGateConfig, config: ConfigFile): Checks {
  const { spec, functions, smt, waivers, tests, traces, audit, impl, generate, require, timeoutPerClause } = config;
  const shared = { cwd, smt, waivers, recheckCache: true };
  const checks: Checks = {
    async prove(paths: string[]): Promise<Report> {
      const given = { ...shared, paths, spec, functions, require: require === 'checked' ? require : undefined };
      const [settings, start] = [{ ...proveConfigSchema.parse(given), cwd, marksVacuous: reward }, now()];
      return reportOf(await resultOf(await proveInputs(settings, {}), settings, start));
    },
  };
  if (refactor)
    checks.diff = async (files: string[]): Promise<Report> => reportOf(await diff({ ...shared, base, new: files }));
  if (spec === undefined) return checks;
  checks.verify = async (lockRef: string | undefined, audited: readonly ClauseResult[]): Promise<Verified> => {
    let unfair = audited;
    const excuser: Stage = {
      name: 'recording_tests',
      async run(context: StageContext): Promise<undefined> {
        if (audited.some(({ status }) => status !== 'proven'))
          unfair = withoutDrivers(audited, ranTestsOf(context), await namesOfRecordingTests(context.readCalls));
      },
    };
    const ofRun = { tests, traces, audit, impl, generate, require, timeoutPerClause };
    const settings = { cwd, spec, functions, smt, waivers, ...ofRun, base: lockRef };
    const result = await verify(settings, {}, [...defaultStages, excuser]);
    return { ...reportOf(result), unfair };
  };
  return checks;
}
