import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { type Command, kill, release, start } from '../replay/child.js';
import { asciiJson, fromWire, toWire, type Wire } from '../replay/wire.js';
import type { Setback } from './runtime.js';

const LOADING_MS = 20_000;
/** The driver ends a late call itself. Its process is ended only if that fails. */
const GRACE_MS = 700;
const KEPT_ERRORS = 4000;
const TAGS = ['int', 'float', 'undefined'];

/** `undefined` cannot come from a reviver, which would drop it. */
function revived(json: unknown): unknown {
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map(revived);
  if (TAGS.some((tag) => tag in json)) return fromWire(json as Wire);
  return Object.fromEntries(Object.entries(json).map(([key, part]) => [key, revived(part)]));
}

function encoded(request: object): string {
  return asciiJson(request, function (this: unknown, _: string, value: unknown): unknown {
    const isTagged =
      typeof value === 'bigint' || typeof value === 'number' || (value === undefined && Array.isArray(this));
    return isTagged ? toWire(value as bigint) : value;
  });
}

/** A long-lived child process that makes one call at a time. After a call that hangs or ends it, a new one takes over. */
export class Worker {
  private child?: ChildProcess;
  private refusal?: Setback & { kind: 'failed' };
  private settle?: (reply: unknown) => void;

  constructor(private readonly command: Command) {}

  /** Gives why the file does not load, if it does not. */
  async start(): Promise<string | undefined> {
    if (!this.child && !this.refusal) await this.load();
    return this.refusal?.reason;
  }

  /** `limit` is the time that the driver gives the request. */
  async ask<Reply>(request: object, limit: number): Promise<Reply | Setback> {
    await this.start();
    if (this.refusal) return this.refusal;
    (this.child?.stdio[3] as Duplex | undefined)?.write(`${encoded({ ...request, limit })}\n`);
    return (await this.reply(2 * limit + GRACE_MS)) as Reply | Setback;
  }

  close(): void {
    const { child } = this;
    this.child = undefined;
    if (!child) return;
    kill(child);
    release(child);
  }

  private reply(patience: number): Promise<unknown> {
    return new Promise((resolve) => {
      // If it was we who were busy, its answer is waiting in the pipe.
      const timer = setTimeout(() => setImmediate(giveUp), patience);
      const settle = (reply: unknown): void => {
        clearTimeout(timer);
        this.settle = undefined;
        resolve(reply);
      };
      const giveUp = (): void => {
        if (this.settle !== settle) return;
        this.close();
        settle({ kind: 'unfinished', limit: 'time' });
      };
      this.settle = settle;
    });
  }

  private async load(): Promise<void> {
    const child = start(this.command, ['ignore', 'ignore', 'pipe', 'pipe']);
    this.child = child;
    let errors = '';
    const end = (setback: Setback): void => {
      if (this.child !== child) return;
      this.close();
      this.settle?.(setback);
    };
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      errors = (errors + text).slice(-KEPT_ERRORS);
    });
    child.on('error', () => end({ kind: 'failed', reason: `${this.command.program} was not found on PATH` }));
    child.on('exit', () => kill(child));
    child.on('close', (code, signal) => {
      const limit =
        signal === 'SIGSEGV'
          ? 'stack'
          : /heap|memory|invalid size/i.test(errors) || signal === 'SIGTRAP'
            ? 'memory'
            : undefined;
      end(
        limit ? { kind: 'unfinished', limit } : { kind: 'failed', reason: `it ended its process (${code ?? signal})` },
      );
    });
    const channel = child.stdio[3] as Duplex;
    createInterface({ input: channel.on('error', () => {}) })
      .on('error', () => {})
      .on('line', (line) => {
        try {
          if (this.child === child) this.settle?.(revived(JSON.parse(line)));
        } catch {
          end({ kind: 'failed', reason: 'its outcome could not be read' });
        }
      });
    const first = (await this.reply(LOADING_MS)) as { kind: string; reason?: string };
    if (first.kind === 'ready') return;
    this.close();
    this.refusal = {
      kind: 'failed',
      isFinal: true,
      reason: `its file does not load: ${first.reason ?? 'it takes too long'}`,
    };
  }
}
