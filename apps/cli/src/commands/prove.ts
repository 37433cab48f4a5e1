import { prove } from '@isl-lang/verify-pipeline';
import { type CodeFlags, runOnCode } from '../code-command.js';

export interface ProveFlags extends CodeFlags {
  spec?: string[];
  require?: 'checked';
  search: boolean;
}

export function run(paths: string[], flags: ProveFlags): Promise<void> {
  return runOnCode('Proving', flags, (shared, config, hooks) => {
    const { spec = config.spec, require, search } = flags;
    return prove({ ...shared, paths, spec, functions: config.functions, require, search }, hooks);
  });
}
