import { diff } from '@isl-lang/verify-pipeline';
import { type CodeFlags, runOnCode } from '../code-command.js';

export interface DiffFlags extends CodeFlags {
  traces?: string;
}

export function run(paths: string[], flags: DiffFlags): Promise<void> {
  const [first = '.', ...rest] = paths;
  const versions = flags.base === undefined && rest.length > 0 ? { old: first, new: rest } : { new: [first, ...rest] };
  return runOnCode('Comparing', flags, (shared, _, hooks) =>
    diff({ ...shared, ...versions, traceDir: flags.traces }, hooks),
  );
}
