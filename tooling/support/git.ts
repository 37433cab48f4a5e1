import { execFileSync } from 'node:child_process';

const SETTINGS = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];

export function git(cwd: string, ...args: string[]): string {
  return execFileSync('git', [...SETTINGS, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** Makes the folder a repository, if it is none, and commits all that it holds. */
export function commitAll(cwd: string): void {
  for (const args of [['init'], ['add', '--all'], ['commit', '--message=base']]) git(cwd, ...args);
}
