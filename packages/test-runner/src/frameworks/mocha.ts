import { withoutFlags } from './flags.js';
import { type Framework, helperPath, type Plan } from './framework.js';

const SWITCHES = /^(-w|--(no-)?(watch|dry-run|forbid-only))$/;
const VALUED = /^(-[RO]|--reporter(-options?)?)$/;

export const mocha: Framework = {
  label: 'Mocha',
  packageName: 'mocha',
  measuresCoverage: false,
  sharesSetUp: true,

  usableArgs(args: readonly string[]): string[] {
    // Mocha passes Node's flags on only when they are written with an equals sign.
    const takesNext = (arg: string | undefined): boolean => /^--(import|(experimental-)?loader)$/.test(arg ?? '');
    return withoutFlags(args, SWITCHES, VALUED).flatMap((arg, index, all) => {
      if (takesNext(arg)) return `${arg}=${all[index + 1] ?? ''}`;
      return takesNext(all[index - 1]) ? [] : arg;
    });
  },

  // Mocha adds these files to the `spec` of its config; the hook takes the others out again.
  command({ launcher, args, selection }: Plan): string[] {
    return [
      ...launcher,
      ...(selection?.files ?? []),
      ...args,
      `--require=${helperPath('mocha-hook.cjs')}`,
      '--reporter=spec',
      '--forbid-only',
      '--no-watch',
      '--no-dry-run',
    ];
  },
};
