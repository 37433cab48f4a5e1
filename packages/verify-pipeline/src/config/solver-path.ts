import path from 'node:path';

/** A bare name is left for the PATH. */
export function programIn(cwd: string, program: string | undefined): string | undefined {
  return program && path.basename(program) !== program ? path.resolve(cwd, program) : program;
}
