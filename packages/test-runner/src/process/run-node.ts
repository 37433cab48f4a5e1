import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '@isl-lang/evidence/internal';
import type { Environment } from '../types.js';
import { killTree } from './kill-tree.js';

export interface ProcessOptions {
  cwd: string;
  env: Environment;
  timeout: number;
  signal: AbortSignal;
}

export interface Exit {
  /** The exit code, or the signal that ended the process. */
  status?: number | string;
  stopped?: 'timeout' | 'aborted' | 'not started';
  output: string;
}

const OUTPUT_LIMIT = 32_000;
const LONGEST_TIMER = 2 ** 31 - 1;
/** How long to wait for the pipes to close, which a process that escaped us could keep open for ever. */
const DRAIN_MS = 1000;

/** Runs Node to its end, and leaves none of its descendants behind. */
export async function runNode(args: readonly string[], options: ProcessOptions): Promise<Exit> {
  if (options.signal.aborted) return { stopped: 'aborted', output: '' };
  // In the name, not the value, so that a run inside a run carries both marks.
  const mark = `ISL_TEST_RUN_${randomBytes(8).toString('hex')}`;
  try {
    const child = spawn(process.execPath, args, {
      cwd: options.cwd,
      env: { ...options.env, [mark]: '1' },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    await once(child, 'spawn');
    return await supervise(child, mark, options);
  } catch (thrown) {
    return { stopped: 'not started', output: messageOf(thrown) };
  }
}

async function supervise(
  child: ChildProcessByStdio<null, Readable, Readable>,
  mark: string,
  { timeout, signal }: ProcessOptions,
): Promise<Exit> {
  const streams = [child.stdout, child.stderr];
  const readOutput = collectTail(streams);
  const closed = new Promise((resolve) => child.once('close', resolve));
  let stopped: Exit['stopped'];
  const stop = (reason: Exit['stopped']): void => {
    stopped ??= reason;
    killTree(child, mark);
  };
  const abort = (): void => stop('aborted');
  const timer = setTimeout(stop, Math.min(timeout, LONGEST_TIMER), 'timeout');
  if (signal.aborted) abort();
  signal.addEventListener('abort', abort);

  const [code, signalName] = await once(child, 'exit');
  clearTimeout(timer);
  signal.removeEventListener('abort', abort);
  killTree(child, mark);
  await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of streams) stream.destroy();
  return {
    status: code ?? signalName,
    stopped: stopped ?? (signal.aborted ? 'aborted' : undefined),
    output: readOutput(),
  };
}

function collectTail(streams: readonly Readable[]): () => string {
  let tail = '';
  let isCut = false;
  for (const stream of streams) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      isCut ||= tail.length + text.length > OUTPUT_LIMIT;
      tail = (tail + text).slice(-OUTPUT_LIMIT);
    });
  }
  // Half a line could hold half a secret, which no redaction would recognise.
  return (): string => stripVTControlCharacters(isCut ? tail.replace(/^.*\n?/, '') : tail);
}
