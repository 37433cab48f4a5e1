import { realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { SolverOptions } from '../solver/types.js';

function locate(program: string): string | undefined {
  const folders = path.basename(program) === program ? (process.env.PATH ?? '').split(path.delimiter) : [''];
  const names = process.platform === 'win32' ? [`${program}.exe`, program] : [program];
  return folders
    .flatMap((folder) => names.map((name) => path.resolve(folder, name)))
    .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/** Tells one solver from another without starting it. Nothing if it cannot be found. */
export function identityOf({ solver = 'z3', solverPath }: SolverOptions): string | undefined {
  try {
    if (solver === 'z3' && solverPath === undefined) {
      const { version } = createRequire(import.meta.url)('z3-solver/package.json') as { version: string };
      return `built-in z3 ${version}`;
    }
    const program = locate(solverPath ?? solver);
    if (program === undefined) return undefined;
    const { size, mtimeMs } = statSync(program);
    return `${solver} ${realpathSync(program)} ${size} ${mtimeMs}`;
  } catch {
    return undefined;
  }
}
