import { spawnSync } from 'node:child_process';

/** Whether to skip a test that needs these programs. With ISL_REQUIRE_TOOLS set, it runs and fails instead. */
export function lacks(...programs: string[]): boolean {
  return !process.env.ISL_REQUIRE_TOOLS && programs.some((program) => spawnSync(program, ['--version']).error);
}
