import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { onExit } from 'signal-exit';
import { type Channel, type Listener, MAX_REPLY_LENGTH } from './channel.js';
import { excerpt, Fault } from './faults.js';

/** The program may be a script that starts the solver, so the whole process group is ended. */
const HAS_GROUPS = process.platform !== 'win32';

function kill(child: ChildProcess): void {
  try {
    if (child.pid !== undefined) process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Calls `listener` with the text before each line that holds `marker`. Returns a reader of what is left over. */
function splitReplies(child: ChildProcess, marker: string, program: string, listener: Listener): () => string {
  let printed = '';
  let tail = '';
  child.stdout?.setEncoding('utf8').on('data', (chunk: string) => {
    printed += chunk;
    // Searching all that was printed, at each chunk, would take quadratic time.
    tail = (tail + chunk).slice(-2 * marker.length);
    if (tail.endsWith('\n') && tail.includes(marker)) {
      const reply = printed.slice(0, printed.lastIndexOf('\n', printed.lastIndexOf(marker)) + 1);
      [printed, tail] = ['', ''];
      listener.reply(reply);
    } else if (printed.length > MAX_REPLY_LENGTH) {
      printed = '';
      listener.end(new Fault('oversized', `${program} printed more than 32 MiB`));
    }
  });
  return (): string => printed;
}

/** A solver's program, started without a shell, that reads commands on its standard input. */
export function openNative(program: string, args: readonly string[], listener: Listener): Channel {
  const child = spawn(program, args, { detached: HAS_GROUPS, windowsHide: true });
  // No text of a query can guess it, and so none can end a reply early.
  const marker = randomUUID();
  const leftOver = splitReplies(child, marker, program, listener);
  const forget = onExit(() => kill(child));
  let complaint = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    complaint = (complaint + chunk).slice(-300);
  });
  // A failed write means that the program has ended, which 'close' reports.
  child.stdin.on('error', () => {});
  child.on('error', ({ code }: NodeJS.ErrnoException) => {
    const why = code === 'ENOENT' ? 'was not found' : `could not be started (${code})`;
    listener.end(new Fault('missing', `the solver ${program} ${why}`));
  });
  const ended = new Promise<void>((resolve) => {
    child.once('error', () => resolve());
    child.once('exit', () => resolve(kill(child)));
  }).then(forget);
  child.on('close', (code: number | null, signal: string | null) => {
    const said = excerpt(complaint || leftOver());
    const reason = `${program} ended with ${signal ?? `code ${code}`} before it answered${said && `: ${said}`}`;
    listener.end(new Fault(code === 0 ? 'garbage' : 'crash', reason), leftOver());
  });
  for (const handle of [child, ...(child.stdio as unknown as Socket[])]) handle.unref();
  return {
    send(commands: string): void {
      child.stdin.write(`${commands}\n(echo "${marker}")\n`);
    },
    stop(): Promise<void> {
      child.ref();
      if (child.exitCode === null && child.signalCode === null) kill(child);
      return ended;
    },
  };
}
