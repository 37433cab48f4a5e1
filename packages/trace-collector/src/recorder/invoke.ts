import { within } from './flights.js';
import { isMuted } from './mute.js';
import type { Subject } from './options.js';
import { Recording } from './recording.js';
import type { Settled } from './shared.js';
import type { StateReading } from './state.js';
import { isPlainPromise, isThenable, noticingHandlers, watchPromise, watchThenable } from './thenables.js';

async function invokeWithAsyncState(
  recording: Recording,
  before: Promise<StateReading>,
  call: () => unknown,
): Promise<unknown> {
  recording.start(await before);
  let settled: Settled;
  try {
    settled = { how: 'returned', value: await call() };
  } catch (value) {
    settled = { how: 'thrown', value };
  }
  await recording.finish(settled);
  if (settled.how === 'thrown') throw settled.value;
  return settled.value;
}

/** Calls the function exactly once, and records the call when it settles. */
export function invokeRecorded(subject: Subject, self: unknown, args: unknown[]): unknown {
  if (isMuted()) return Reflect.apply(subject.fn, self, args);
  const recording = new Recording(subject, args);
  const inContext = (work: () => unknown): unknown => within(recording.flight, work);
  const call = (): unknown => inContext(() => Reflect.apply(subject.fn, self, args));
  const before = recording.readState();
  if (isPlainPromise(before)) return invokeWithAsyncState(recording, before, call);

  recording.start(before);
  let returned: unknown;
  try {
    returned = noticingHandlers(call);
  } catch (value) {
    recording.finish({ how: 'thrown', value });
    throw value;
  }
  if (isPlainPromise(returned)) return watchPromise(returned, (settled) => recording.finish(settled));
  if (isThenable(returned)) {
    // It may be run in some way other than `then`, such as `exec()`, and that call must not go missing unnoticed.
    const unmark = subject.folder.markUnrecorded(subject.behavior, 'thenable');
    watchThenable(returned, inContext, (settled) => {
      recording.finish(settled);
      unmark();
    });
  } else recording.finish({ how: 'returned', value: returned });
  return returned;
}
