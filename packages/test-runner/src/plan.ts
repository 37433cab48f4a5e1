import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import type { PipelineError } from '@isl-lang/evidence';
import { shardPositionSchema } from '@isl-lang/evidence/internal';
import { configError, isError } from './config-error.js';
import type { Plan } from './frameworks/framework.js';
import { FRAMEWORKS } from './frameworks/index.js';
import { inheritedEnvironment } from './process/environment.js';
import { frameworkOf } from './project/detect.js';
import { findInstallation } from './project/installation.js';
import { readManifest } from './project/manifest.js';
import { selectFiles, sliceOf } from './project/selection.js';
import { expandWords } from './project/shell-words.js';
import { plainCallIn } from './project/test-script.js';
import { type RunTestsOptions, TEST_FRAMEWORKS } from './types.js';

const DEFAULT_TIMEOUT = 60_000;
const CHOICES = TEST_FRAMEWORKS.join(', ');

/** Joins the options with what the project says about its tests. */
export async function planRun(options: RunTestsOptions): Promise<Plan | PipelineError> {
  const { timeout = DEFAULT_TIMEOUT, coverage = false, shard } = options;
  if (shard && !shardPositionSchema.safeParse(shard).success)
    return configError(`There is no shard ${shard.index}/${shard.total}.`, 'Give an index from 1 to the total.');
  if (!(timeout > 0)) return configError(`The test timeout is ${timeout}.`, 'Give a positive number of milliseconds.');
  const cwd = realFolder(options.cwd ?? '.');
  if (!cwd) return configError(`There is no folder ${options.cwd}.`, 'Point cwd at the folder of the project.');

  const manifest = readManifest(cwd);
  if (isError(manifest)) return manifest;
  const name = options.framework ?? (manifest && frameworkOf(manifest));
  if (!name) {
    const reason = manifest ? 'package.json names none in its test script or dependencies' : 'there is no package.json';
    return configError(
      `Cannot tell which test framework to run: ${reason}.`,
      `Set the framework to one of ${CHOICES}.`,
    );
  }
  if (!TEST_FRAMEWORKS.includes(name))
    return configError(`Unknown test framework "${name}".`, `Use one of ${CHOICES}.`);

  const framework = FRAMEWORKS[name];
  const installation = framework.packageName ? findInstallation(framework.packageName, cwd) : undefined;
  if (isError(installation)) return installation;

  // A script's paths are relative to its package.json, so it says nothing about a run in another folder.
  const script = manifest?.folder === cwd ? plainCallIn(manifest.testScript, framework) : undefined;
  const args = framework.usableArgs([...(await expandWords(script?.args ?? [], cwd)), ...(options.args ?? [])]);
  const given = [options.pattern ?? []].flat();
  const patterns = given.length > 0 ? given : (framework.patternsIn?.(args) ?? []);
  const selection = patterns.length > 0 ? await selectFiles(patterns, cwd) : undefined;
  if (isError(selection)) return selection;

  const env = { ...inheritedEnvironment(), ...script?.env, ...options.env };
  const launcher = [...(script?.nodeArgs ?? []), ...(installation ? [installation.bin] : [])];
  const part =
    shard && selection && !framework.sharesSetUp ? { selection: sliceOf(selection, shard) } : { selection, shard };
  const isPartial = (shard?.total ?? 1) > 1;
  return { name, cwd, timeout, coverage, ...part, isPartial, env, launcher, args, packageFolder: installation?.folder };
}

function realFolder(folder: string): string | undefined {
  try {
    return statSync(folder).isDirectory() ? realpathSync.native(path.resolve(folder)) : undefined;
  } catch {
    return undefined;
  }
}
