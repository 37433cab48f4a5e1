import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { onShutdown, runNode } from '@isl-lang/test-runner/internal';
import { TRACE_DIR_VARIABLE } from '@isl-lang/trace-collector';
import type { Activity } from '../search/session.js';
import { type Answer, FILES, type Job, type Progress } from './protocol.js';

export interface Supervision {
  cwd: string;
  env?: Record<string, string | undefined>;
  /** The milliseconds that one call may take. */
  timeout: number;
}

export interface Ending {
  answer?: Answer;
  /** The last that the process began. */
  activity?: Activity;
  /** The limit that it ran into. */
  overran?: number;
  status?: number | string;
  output: string;
}

const POLL_MS = 50;
/** Loading compiles the code and its imports, so it may take longer than a call. */
const MIN_LOAD_MS = 30_000;

function firstLineOf(file: string): string {
  try {
    return readFileSync(file, 'utf8').split('\n', 1)[0] ?? '';
  } catch {
    return '';
  }
}

function parsed<Content>(text: string): Content | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Runs a job in a child process, and ends that with all it started once it makes no progress. */
export async function supervise(job: Job, { cwd, env, timeout }: Supervision): Promise<Ending> {
  const folder = mkdtempSync(path.join(tmpdir(), 'isl-generate-'));
  const stop = new AbortController();
  const cleanUp = (): void => {
    stop.abort();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  const release = onShutdown(cleanUp);
  const read = (file: string): string => firstLineOf(path.join(folder, file));
  let [seen, since] = ['', performance.now()];
  let overran: number | undefined;
  const watch = setInterval((): void => {
    const latest = read(FILES.progress);
    if (latest !== seen) [seen, since] = [latest, performance.now()];
    const { activity, hasReturned } = parsed<Progress>(seen) ?? {};
    const limit = typeof activity === 'object' && !hasReturned ? timeout : Math.max(timeout, MIN_LOAD_MS);
    if (performance.now() - since <= limit) return;
    overran = limit;
    stop.abort();
  }, POLL_MS);
  try {
    writeFileSync(path.join(folder, FILES.job), JSON.stringify(job));
    const loader = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
    const script = fileURLToPath(new URL('./generate-child.js', import.meta.url));
    const { status, output } = await runNode(['--import', loader, script, folder], {
      ...{ cwd, signal: stop.signal, timeout: Number.POSITIVE_INFINITY },
      env: { ...process.env, ...env, [TRACE_DIR_VARIABLE]: undefined, TSX_DISABLE_CACHE: '1' },
    });
    return {
      answer: parsed(read(FILES.answer)),
      activity: parsed<Progress>(read(FILES.progress))?.activity,
      overran,
      status,
      output,
    };
  } finally {
    clearInterval(watch);
    release();
    cleanUp();
  }
}
