import { readFileSync } from 'node:fs';
import path from 'node:path';
import { withCheckout } from '@isl-lang/change-gate/internal';
import { CodeDiffer, type DifferOptions } from '@isl-lang/code-prover';
import { type FilePair, filePairs, kindAt } from '@isl-lang/code-prover/internal';
import { type Call, createError, type PipelineError, Redactor } from '@isl-lang/evidence';
import { createSolver } from '@isl-lang/smt-bridge';
import { readTraces } from '@isl-lang/trace-collector';
import type { ResolvedDiffConfig } from '../config/schema.js';
import { programIn } from '../config/solver-path.js';
import { emitTests, faultsOfTestFile } from '../prove/emit-tests.js';
import { type Finding, unread } from '../prove/input-kind.js';
import type { ProveHooks } from '../prove/prove-inputs.js';
import { type Outcome, withUniqueIds } from '../prove/result.js';
import { cachedSolver } from '../prove/solver-cache.js';

type Versions = Pick<DifferOptions, 'roots' | 'nameOld'> & { pairs: FilePair[] };

const MAX_CALLS_PER_BEHAVIOR = 500;

const refusal = (...errors: PipelineError[]): Outcome => ({ findings: [], errors, warnings: [] });
const misuse = (message: string, suggestion: string): Outcome =>
  refusal(createError('config_error', message, { suggestion }));

async function recordedCalls(
  { cwd, traceDir }: ResolvedDiffConfig,
  redactor: Redactor,
): Promise<{ calls: Call[]; errors: PipelineError[] }> {
  const byBehavior = new Map<string, Call[]>();
  if (traceDir === undefined) return { calls: [], errors: [] };
  const { errors } = await readTraces({ traceDir: path.resolve(cwd, traceDir) }, (call) => {
    const own = byBehavior.get(call.behavior) ?? [];
    if (own.length >= MAX_CALLS_PER_BEHAVIOR) return;
    redactor.learnCall(call);
    own.push(call);
    byBehavior.set(call.behavior, own);
  });
  const shown = ({ location, ...error }: PipelineError): PipelineError =>
    redactor.error({
      ...error,
      location: location?.file ? { ...location, file: path.relative(cwd, location.file) } : location,
    });
  return { calls: [...byBehavior.values()].flat(), errors: errors.map(shown) };
}

function isUntouched({ old, next }: FilePair): boolean {
  try {
    return next !== undefined && readFileSync(old).equals(readFileSync(next));
  } catch {
    return false;
  }
}

async function diffVersions(
  { pairs, ...versions }: Versions,
  config: ResolvedDiffConfig,
  { onProgress, onNote }: ProveHooks,
): Promise<Outcome> {
  const { cwd, smt, emitTest, seed, runs, traceDir } = config;
  const redactor = new Redactor();
  const { calls, errors } = await recordedCalls(config, redactor);
  const options = { ...smt, solverPath: programIn(cwd, smt.solverPath) };
  const solver = cachedSolver(createSolver(options), options, config);
  const differ = new CodeDiffer({ ...versions, solver, cwd, calls, seed, runs, onProgress });
  const reports = await Promise.all(pairs.map(({ old, next }) => differ.diff(old, next))).finally(() => solver.close());
  errors.push(...reports.flatMap((report) => report.errors));
  if (emitTest !== undefined) errors.push(...(await emitTests(differ, 'diff', emitTest, cwd, onNote)));
  const all = reports.flatMap((report) => report.findings);
  // The unchanged functions of untouched files would only bury the rest.
  const news = reports.flatMap(({ findings }, at) =>
    pairs.length > 1 && isUntouched(pairs[at] as FilePair)
      ? findings.filter(({ clause }) => clause.basis !== 'inspected')
      : findings,
  );
  const findings = (news.length > 0 ? news : all).map(
    (each): Finding => (traceDir === undefined ? each : { ...each, clause: redactor.clause(each.clause) }),
  );
  const nothing = unread(
    [config.new].flat().join(', '),
    'the old version has no function to compare',
    'name source files that both versions have',
  );
  return {
    findings: withUniqueIds(all.length + errors.length > 0 ? findings : [nothing]),
    errors,
    warnings: reports.flatMap((report) => report.warnings),
  };
}

async function diffAgainstBase(base: string, config: ResolvedDiffConfig, hooks: ProveHooks): Promise<Outcome> {
  const { cwd } = config;
  const outcome = await withCheckout(cwd, base, async (checkout): Promise<Outcome> => {
    const pairs: FilePair[] = [];
    for (const given of [config.new].flat()) {
      const next = path.resolve(cwd, given);
      const fromRoot = path.relative(checkout.current, next);
      const old = path.join(checkout.base, fromRoot);
      if (fromRoot.split(path.sep)[0] === '..' || !kindAt(old))
        return misuse(`${base} has no ${given}`, 'name a file or a folder that it has');
      pairs.push(
        ...filePairs(old, next, checkout.base).filter((pair) => !pairs.some((known) => known.old === pair.old)),
      );
    }
    const nameOld = (file: string): string =>
      `${base}:${path.relative(cwd, path.join(checkout.current, file)).replaceAll(path.sep, '/')}`;
    return diffVersions({ pairs, roots: { old: checkout.base, new: checkout.current }, nameOld }, config, hooks);
  });
  return 'category' in outcome ? refusal(outcome) : outcome;
}

export async function diffInputs(config: ResolvedDiffConfig, hooks: ProveHooks): Promise<Outcome> {
  const { cwd, base, old, emitTest } = config;
  const [next, ...others] = [config.new].flat();
  const faults = emitTest === undefined ? [] : faultsOfTestFile(emitTest);
  if (faults.length > 0) return refusal(...faults);
  if (base !== undefined && old === undefined) return diffAgainstBase(base, config, hooks);
  if (base !== undefined || old === undefined || next === undefined || others.length > 0)
    return misuse('a diff needs an old and a new version', 'name two files or two folders, or give --base REF');
  const [before, after] = [path.resolve(cwd, old), path.resolve(cwd, next)];
  const missing = [old, next].find((each) => !kindAt(path.resolve(cwd, each)));
  if (missing !== undefined) return misuse(`cannot read ${missing}`, 'check the path');
  if (kindAt(before) !== kindAt(after))
    return misuse(`only one of ${old} and ${next} is a folder`, 'name two files or two folders');
  const roots = kindAt(before) === 'folder' ? { old: before, new: after } : undefined;
  return diffVersions({ pairs: filePairs(before, after, before), roots }, config, hooks);
}
