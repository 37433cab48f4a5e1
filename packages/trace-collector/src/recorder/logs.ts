import type { Writable } from 'node:stream';
import type { InspectOptions } from 'node:util';
import { REDACTED_TEXT } from '@isl-lang/evidence/internal/values';
import { isMuted, muted } from './mute.js';
import { shared } from './shared.js';

const CONSOLE_METHODS = [
  ...['log', 'info', 'warn', 'error', 'debug', 'trace', 'dir', 'dirxml', 'table'],
  ...['assert', 'group', 'groupCollapsed', 'count', 'timeLog', 'timeEnd'],
];

function capture(render: () => string): void {
  const { inFlight } = shared();
  if (inFlight.size === 0 || isMuted()) return;
  let line: string;
  try {
    line = muted(render);
  } catch {
    // Read as a line of unknown content.
    line = REDACTED_TEXT;
  }
  for (const flight of inFlight) flight.logs.push(line);
}

function renderConsoleCall(method: string, args: unknown[]): string {
  const { format, inspect } = process.getBuiltinModule('node:util');
  if (method === 'dir') return inspect(args[0], args[1] as InspectOptions);
  return format(...(method === 'assert' ? args.slice(1) : args));
}

/** A proxy, so that a spy which it covers still answers to `expect(console.log)`. */
function createHook(method: string, original: (...args: unknown[]) => unknown): unknown {
  const apply = (_: unknown, self: unknown, args: unknown[]): unknown => {
    const all = shared();
    const linesBefore = all.consoleLines;
    try {
      return Reflect.apply(original, self, args);
    } finally {
      // `table` prints through `log`, and a spy may print through an earlier hook.
      if (all.consoleLines === linesBefore && !(method === 'assert' && args[0])) {
        all.consoleLines++;
        capture(() => renderConsoleCall(method, args));
      }
    }
  };
  return new Proxy(original, { apply });
}

/** Also hooks the methods that a test has replaced since the last call. */
export function hookConsole(): void {
  const { consoleHooks } = shared();
  const target = console as unknown as Record<string, unknown>;
  for (const method of CONSOLE_METHODS) {
    const original = target[method];
    if (typeof original !== 'function' || consoleHooks.some(({ hook }) => hook === original)) continue;
    const hook = createHook(method, original as (...args: unknown[]) => unknown);
    if (Reflect.set(target, method, hook)) consoleHooks.push({ target, method, original, hook });
  }
}

export function unhookConsole(): void {
  for (const { target, method, original, hook } of shared().consoleHooks.splice(0).reverse()) {
    if (target[method] === hook) target[method] = original;
  }
}

function renderChunk(chunk: unknown): string {
  // Winston hands over its whole record, with the formatted line under this key.
  const formatted = (chunk as Record<symbol, unknown> | undefined)?.[Symbol.for('message')];
  if (typeof formatted === 'string') return formatted;
  if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
    const unabridged = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };
    return process.getBuiltinModule('node:util').inspect(chunk, unabridged);
  }
  const text = typeof chunk === 'string' ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  return text.toString().replace(/\r?\n$/, '');
}

/** A stream for loggers that bypass the console. What is written joins the logs of the calls in flight. */
export function logSink(): Writable {
  shared().hasLogSink = true;
  const write = (chunk: unknown, _encoding: string, done: () => void): void => {
    capture(() => renderChunk(chunk));
    done();
  };
  return new (process.getBuiltinModule('node:stream').Writable)({ objectMode: true, write });
}
