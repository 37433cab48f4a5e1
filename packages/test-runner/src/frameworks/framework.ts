import { fileURLToPath } from 'node:url';
import type { ShardPosition } from '@isl-lang/evidence';
import type { Selection } from '../project/selection.js';
import type { Environment, TestFramework } from '../types.js';

export interface Plan {
  name: TestFramework;
  cwd: string;
  timeout: number;
  coverage: boolean;
  selection?: Selection;
  /** Only a part of the tests is run, so finding none is no fault. */
  isPartial: boolean;
  /** The part that the framework is to pick, if `selection` is not that part already. */
  shard?: ShardPosition;
  env: Environment;
  packageFolder?: string;
  /** Node's own flags, then the framework's program if it has one. */
  launcher: string[];
  /** From the test script and the options. */
  args: string[];
}

export interface Framework {
  label: string;
  /** The package, and its program, that the project must have installed. */
  packageName?: string;
  /** If false, V8's coverage data is collected around the run. */
  measuresCoverage: boolean;
  /** A file may set up the tests of other files, so every shard must load them all. */
  sharesSetUp?: boolean;
  /** Drops the user's arguments that would watch, write files, hide tests or clash with ours. */
  usableArgs(args: readonly string[]): string[];
  /** The files named in the arguments, for a framework that cannot expand them itself. */
  patternsIn?(args: readonly string[]): string[];
  /** Variables to override. */
  environment?(env: Environment): Environment;
  /** The arguments for Node. A framework that measures coverage writes Istanbul's JSON summary to the folder. */
  command(plan: Plan, coverageFolder: string, runFolder: string): string[];
}

/** Vitest and Jest spell these alike. */
export function shardFlags({ isPartial, shard }: Plan): string[] {
  return [...(isPartial ? ['--passWithNoTests'] : []), ...(shard ? [`--shard=${shard.index}/${shard.total}`] : [])];
}

/** A built file of `src/helpers`, which lies next to the bundle. */
export function helperPath(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}
