import { spawnSync } from 'node:child_process';

const MAX_BYTES = 256 * 2 ** 20;

export function git(cwd: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Buffer | undefined {
  // A replace ref could make the base say anything.
  const { status, stdout } = spawnSync('git', ['--no-replace-objects', ...args], {
    cwd,
    env: { ...process.env, ...env },
    maxBuffer: MAX_BYTES,
  });
  return status === 0 ? stdout : undefined;
}

/** The id of the commit that `ref` names, or why there is none. */
export function resolveCommit(cwd: string, ref: string): string | { fault: string; suggestion: string } {
  const commit = ref.includes('\0')
    ? undefined
    : git(cwd, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (commit && /^[\da-f]+\s*$/.test(String(commit))) return String(commit).trim();
  if (git(cwd, ['rev-parse', '--git-dir']))
    return {
      fault: `git knows no commit '${ref}'`,
      suggestion: 'check the name, and fetch it: a shallow clone lacks the base branch',
    };
  return { fault: 'git finds no repository here', suggestion: 'install git, and run isl inside a checkout' };
}

/** `file` is relative to `cwd`. Returns nothing if the commit has no such file. */
export function readAtCommit(cwd: string, commit: string, file: string): Buffer | undefined {
  return git(cwd, ['cat-file', 'blob', `${commit}:./${file}`]);
}
