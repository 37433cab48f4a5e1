import { splitArgs, withoutFlags } from './flags.js';
import { type Framework, helperPath, type Plan, shardFlags } from './framework.js';

const SWITCHES = /^(-u|--(no-)?(ci|json|watch(-?all)?|update-?snapshot|(collect-?)?coverage|collect-?tests))$/i;
const VALUED = /^--(reporters|output-?file|coverage-?(directory|reporters))$/i;
const TAKES_NO_VALUE =
  /^(-[ibeo]|--(no-.+|run-?in-?band|verbose|silent|bail|colors?|expand|force-?exit|detect-?\w+-?\w*|pass-?with-?no-?tests|log-?heap-?usage|randomize|run-?tests-?by-?path))$/i;

export const jest: Framework = {
  label: 'Jest',
  packageName: 'jest',
  measuresCoverage: true,

  usableArgs(args: readonly string[]): string[] {
    return withoutFlags(args, SWITCHES, VALUED);
  },

  command(plan: Plan, coverageFolder: string): string[] {
    const { launcher, args, coverage, selection } = plan;
    return [
      `--require=${helperPath('jest-hook.cjs')}`,
      ...launcher,
      ...(selection ? splitArgs(args, (flag) => !TAKES_NO_VALUE.test(flag)).flags : args),
      ...shardFlags(plan),
      '--ci',
      '--watch=false',
      '--watchAll=false',
      '--reporters=default',
      `--reporters=${helperPath('jest-reporter.cjs')}`,
      `--coverage=${coverage}`,
      ...(coverage ? ['--coverageReporters=json-summary', `--coverageDirectory=${coverageFolder}`] : []),
      ...(selection ? ['--runTestsByPath', ...selection.files] : []),
    ];
  },
};
