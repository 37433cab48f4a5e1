import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Call, CallOrigin, PipelineError } from '@isl-lang/evidence';
import { expect, onTestFinished, vi } from 'vitest';
import { readTraces, TRACE_DIR_VARIABLE } from '../src/index.js';

export interface Read {
  files: number;
  calls: Call[];
  origins: CallOrigin[];
  errors: PipelineError[];
}

export function folderWith(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'isl-traces-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

export async function read(traceDir: string, maxEvents?: number): Promise<Read> {
  const calls: Call[] = [];
  const origins: CallOrigin[] = [];
  const summary = await readTraces({ traceDir, maxEvents }, (call, origin) => {
    calls.push(call);
    origins.push(origin);
  });
  expect(summary.calls).toBe(calls.length);
  return { ...summary, calls, origins };
}

/** Turns recording on, and returns how to read what was recorded. */
export function startRun(): () => Promise<Read> {
  const folder = folderWith();
  vi.stubEnv(TRACE_DIR_VARIABLE, folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return () => read(folder);
}

export async function recorded(work: () => unknown): Promise<Call[]> {
  const finish = startRun();
  await work();
  const { calls, errors } = await finish();
  expect(errors).toEqual([]);
  return calls;
}

export function gate(): { opened: Promise<void>; open: () => void } {
  let open = (): void => undefined;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

export function line(behavior: string, rest: object = {}): string {
  return JSON.stringify({ v: 1, behavior, input: {}, ...rest });
}
