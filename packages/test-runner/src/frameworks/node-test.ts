import { pathToFileURL } from 'node:url';
import type { Environment } from '../types.js';
import { splitArgs, withoutFlags } from './flags.js';
import { type Framework, helperPath, type Plan } from './framework.js';

const SWITCHES = /^--(test|watch(-preserve-output)?|test-only|test-update-snapshots|experimental-test-coverage)$/;
const VALUED = /^--(watch-path|test-reporter(-destination)?|test-coverage-.+|(experimental-)?test-isolation)$/;
const TAKES_VALUE =
  /^(-[rC]|--(require|import|(experimental-)?loader|conditions|env-file(-if-exists)?|disable-warning|unhandled-rejections|experimental-(config-file|default-type)|test-(concurrency|timeout|shard|global-setup|(name|skip)-pattern)))$/;

function split(args: readonly string[]): { flags: string[]; positionals: string[] } {
  return splitArgs(args, (flag) => TAKES_VALUE.test(flag));
}

/** From version 21, Node reads every file argument as a glob, in which a backslash escapes nothing. */
function asLiteral(file: string): string {
  if (Number.parseInt(process.versions.node, 10) < 21) return file;
  return file.replace(/[*?[\]()]/g, '[$&]').replace(/[{}]/g, '?');
}

export const nodeTest: Framework = {
  label: 'node:test',
  measuresCoverage: false,

  usableArgs(args: readonly string[]): string[] {
    return withoutFlags(args, SWITCHES, VALUED);
  },

  // Node 20 takes folders but no globs, and later versions globs but no folders.
  patternsIn(args: readonly string[]): string[] {
    return split(args).positionals;
  },

  environment({ NODE_OPTIONS }: Environment): Environment {
    return { NODE_OPTIONS: NODE_OPTIONS && withoutFlags(NODE_OPTIONS.split(' '), SWITCHES, VALUED).join(' ') };
  },

  command({ launcher, args, selection, shard }: Plan): string[] {
    return [
      `--require=${helperPath('node-test-hook.cjs')}`,
      ...launcher,
      ...split(args).flags,
      '--test',
      ...(shard ? [`--test-shard=${shard.index}/${shard.total}`] : []),
      '--test-reporter=spec',
      '--test-reporter-destination=stdout',
      `--test-reporter=${pathToFileURL(helperPath('node-test-reporter.mjs'))}`,
      '--test-reporter-destination=stderr',
      ...(selection?.files.map(asLiteral) ?? []),
    ];
  },
};
