import type { Call } from '@isl-lang/evidence';
import { invokeRecorded } from './recorder/invoke.js';
import type { Subject } from './recorder/options.js';

/** Makes one call, and gives it as a trace would hold it. Gives nothing if the `input` or `error` option threw. */
export async function captureCall(
  behavior: string,
  fn: (...args: unknown[]) => unknown,
  options: Subject['options'],
  args: unknown[],
): Promise<Call | undefined> {
  let captured: Call | undefined;
  const folder: Subject['folder'] = {
    append(call: object): void {
      captured = JSON.parse(JSON.stringify(call));
    },
    markUnrecorded: (): (() => void) => (): void => undefined,
  };
  // As an async function it may have async state, and a lazy thenable is run.
  const awaiting = async (...given: unknown[]): Promise<unknown> => fn(...given);
  try {
    await invokeRecorded({ behavior, fn: awaiting, options, folder }, undefined, args);
  } catch {
    // The call has the error.
  }
  return captured;
}
