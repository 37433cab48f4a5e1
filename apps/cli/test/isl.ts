import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const CLI = path.join(import.meta.dirname, '../dist/isl.js');

export function isl(cwd, args, env = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, NODE_PATH: '', NO_COLOR: '', FORCE_COLOR: '', GITHUB_STEP_SUMMARY: '', ...env },
  });
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}
