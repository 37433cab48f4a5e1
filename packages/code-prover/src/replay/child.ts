import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';

export interface Command {
  /** Found on PATH, and started without a shell. */
  program: string;
  args: readonly string[];
  cwd?: string;
  /** Added to our own. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Written to its standard input, which is then closed. */
  input?: string;
}

export interface Ending {
  reason: 'exited' | 'silent' | 'not installed' | 'not started';
  /** The exit code, or the signal. */
  status?: number | string;
  /** The end of its standard error. */
  errors: string;
}

/** Gives the milliseconds that may pass until the next line that counts, or nothing if this one does not count. */
export type LineReader = (line: string) => number | undefined;

const KEPT_ERRORS = 8000;
const LONGEST_LINE = 64 * 2 ** 20;
const LONGEST_TIMER = 2 ** 31 - 1;
/** A process that left the group could keep the pipes open for ever. */
const DRAIN_MS = 1000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const running = new Set<ChildProcess>();

export function kill(child: ChildProcess): void {
  try {
    if (process.platform === 'win32') child.kill('SIGKILL');
    else if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
  } catch {
    // It has already ended.
  }
}

function killAll(): void {
  running.forEach(kill);
}

/** A child has its own process group, so the terminal's signal does not reach it. */
function passOn(signal: NodeJS.Signals): void {
  killAll();
  if (process.listenerCount(signal) > 1) return;
  process.off(signal, passOn);
  process.kill(process.pid, signal);
}

function watchOwnEnd(method: 'on' | 'off'): void {
  process[method]('exit', killAll);
  for (const signal of SIGNALS) process[method](signal, passOn);
}

/** It ends with this process at the latest. */
export function start({ program, args, cwd, env }: Command, stdio: StdioOptions = 'pipe'): ChildProcess {
  const detached = process.platform !== 'win32';
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, detached, stdio, windowsHide: true });
  if (running.add(child).size === 1) watchOwnEnd('on');
  return child;
}

export function release(child: ChildProcess): void {
  for (const stream of child.stdio) stream?.destroy();
  if (running.delete(child) && running.size === 0) watchOwnEnd('off');
}

/** Runs a program to its end or until it is silent for too long, and ends its process group. It never rejects. */
export function runChild(command: Command, patience: number, onLine?: LineReader): Promise<Ending> {
  return new Promise((resolve) => {
    let child: ChildProcess;
    try {
      child = start(command);
    } catch (thrown) {
      resolve({ reason: 'not started', errors: String(thrown) });
      return;
    }
    const ending: Ending = { reason: 'exited', errors: '' };
    let timer: NodeJS.Timeout | undefined;
    const after = (milliseconds: number, act: () => void): void => {
      clearTimeout(timer);
      timer = setTimeout(act, Math.min(milliseconds, LONGEST_TIMER));
    };
    const finish = (): void => {
      clearTimeout(timer);
      release(child);
      resolve(ending);
    };
    const wait = (milliseconds: number): void =>
      after(milliseconds, () => {
        // If it was we who were busy, its answer is waiting in the pipe.
        const expired = timer;
        setImmediate(() => {
          if (timer !== expired) return;
          ending.reason = 'silent';
          kill(child);
        });
      });
    wait(patience);

    let pending = '';
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      const lines = text.split('\n');
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? '';
      if (pending.length > LONGEST_LINE) pending = '';
      for (const line of lines) {
        const allowed = ending.reason === 'exited' ? onLine?.(line) : undefined;
        if (allowed !== undefined && ending.status === undefined) wait(allowed);
      }
    });
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      ending.errors = (ending.errors + text).slice(-KEPT_ERRORS);
    });
    // It may end without reading.
    child.stdin?.on('error', () => {}).end(command.input);
    child.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      Object.assign(ending, { reason: code === 'ENOENT' ? 'not installed' : 'not started', errors: message });
      finish();
    });
    child.on('exit', (code, signal) => {
      ending.status = code ?? signal ?? undefined;
      kill(child);
      after(DRAIN_MS, finish);
    });
    child.on('close', finish);
  });
}
