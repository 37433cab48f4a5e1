import { cpSync } from 'node:fs';
import path from 'node:path';
import { withoutFlags } from './flags.js';
import { type Framework, helperPath, type Plan, shardFlags } from './framework.js';

const SWITCHES =
  /^(-[wu]|--(no-)?(run|watch|ui|open|update|cache|coverage(\.enabled|\.reportOnFailure)?|allow-?only))$/i;
const VALUED = /^--(reporter|outputFile(\..+)?|coverage\.(reporter|reportsDirectory))$/;
const SUBCOMMAND = /^(run|watch|dev)$/;

/** Vitest 3 sends a reporter outside node_modules through Vite, which may refuse a file outside the project. */
function placeReporter(runFolder: string): string {
  const copy = path.join(runFolder, 'node_modules', 'vitest-reporter.mjs');
  cpSync(helperPath('vitest-reporter.mjs'), copy);
  return copy;
}

export const vitest: Framework = {
  label: 'Vitest',
  packageName: 'vitest',
  measuresCoverage: true,

  usableArgs(args: readonly string[]): string[] {
    return withoutFlags(args, SWITCHES, VALUED).filter((arg, index) => index > 0 || !SUBCOMMAND.test(arg));
  },

  // The reporter picks the files, because Vitest's own filters match substrings.
  command(plan: Plan, coverageFolder: string, runFolder: string): string[] {
    const { launcher, args, coverage } = plan;
    const coverageFlags = [
      '--coverage.reporter=json-summary',
      `--coverage.reportsDirectory=${coverageFolder}`,
      '--coverage.reportOnFailure',
    ];
    return [
      ...launcher,
      'run',
      ...args,
      ...shardFlags(plan),
      '--no-watch',
      '--no-cache',
      '--allowOnly=false',
      '--reporter=default',
      `--reporter=${placeReporter(runFolder)}`,
      `--coverage.enabled=${coverage}`,
      ...(coverage ? coverageFlags : []),
    ];
  },
};
