import { invokeRecorded } from './recorder/invoke.js';
import { noteRecorded } from './recorder/notes.js';
import type { AnyFunction, RecordOptions, Subject } from './recorder/options.js';
import { currentTraceFolder } from './recorder/trace-folder.js';

export { logSink } from './recorder/logs.js';
export type { RecordOptions } from './recorder/options.js';

/** Wraps `fn` so that each call is written to the trace as a call of `behavior`. Outside a run it returns `fn`. */
export function record<F extends AnyFunction>(behavior: string, fn: F, options: RecordOptions<NoInfer<F>> = {}): F {
  const folder = currentTraceFolder();
  if (!folder) return noteRecorded(fn, behavior, options as Subject['options']);
  const subject: Subject = { behavior, fn, options: options as Subject['options'], folder };
  // A proxy keeps the name, the length and the live properties of the function.
  const wrapper = new Proxy(fn, {
    apply: (_: F, self: unknown, args: unknown[]): unknown => invokeRecorded(subject, self, args),
  });
  return noteRecorded(wrapper, behavior, subject.options);
}
