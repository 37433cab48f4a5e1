import { execFile } from 'node:child_process';

const LIMITS = { timeout: 15 * 60_000, maxBuffer: 64 * 2 ** 20 };

/** Resolves with how the command ended, whether or not it succeeded. */
export function run(command, args, cwd) {
  return new Promise((resolve) => {
    execFile(command, args, { cwd, ...LIMITS }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

export async function succeed(command, args, cwd) {
  const { status, stdout, stderr } = await run(command, args, cwd);
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${status}\n${stdout}${stderr}`);
  return stdout;
}
