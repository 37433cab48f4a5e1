import { type ChildProcess, fork } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Job } from '../checks/answer.js';
import type { CheckOptions } from '../options.js';
import { type Answer, refusal } from '../reply.js';

const HEAP_MIB = 1024;
/** It gets this long to end the programs that it started. */
const GRACE_MS = 1000;
const SECRETS = ['ISL_SERVE_TOKEN', 'ISL_SIGN_SECRET'];

/** A process and not a thread, since a native parser can crash on hostile source, and executed code has to be ended. */
export class CheckProcess {
  /** False once it has ended or was told to. */
  isUsable = true;
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private settle?: (answer: Answer) => void;

  constructor({ allowExec, timeout }: CheckOptions) {
    // A process that is killed cannot remove its own scratch files.
    const scratch = allowExec ? mkdtempSync(path.join(tmpdir(), 'isl-gateway-')) : undefined;
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRETS.includes(name)));
    this.child = fork(new URL('./check-process.js', import.meta.url), [JSON.stringify({ allowExec, timeout })], {
      execArgv: [`--max-old-space-size=${HEAP_MIB}`],
      env: { ...env, ...(scratch && { TMPDIR: scratch }) },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // Ctrl-C must reach the server alone, which lets this finish its request.
      detached: process.platform !== 'win32',
    });
    this.child.on('message', (answer: Answer) => this.settle?.(answer));
    this.ended = new Promise((resolve) => {
      const end = (cause: string | number | null): void => {
        this.isUsable = false;
        if (scratch) rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
        const suggestion = 'if it ran out of memory, send less at once; otherwise please report it';
        this.settle?.(refusal(422, `the checking process ended (${cause})`, suggestion, 'internal_error'));
        resolve();
      };
      this.child.on('exit', (code, signal) => end(signal ?? code));
      this.child.on(
        'error',
        ({ code = 'not started' }: NodeJS.ErrnoException) => this.child.pid === undefined && end(code),
      );
    });
  }

  /** One job at a time. */
  run(job: Job): Promise<Answer> {
    return new Promise((resolve) => {
      this.settle = resolve;
      this.child.send(job);
    });
  }

  /** Gives `answer` to the job that is running, if there is one. */
  async stop(answer: Answer): Promise<void> {
    this.isUsable = false;
    this.settle?.(answer);
    this.child.kill('SIGTERM');
    const timer = setTimeout(() => this.child.kill('SIGKILL'), GRACE_MS);
    await this.ended;
    clearTimeout(timer);
  }
}
