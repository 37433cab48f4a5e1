import { type Context, shared } from './shared.js';
import { isPlainPromise } from './thenables.js';

export function isMuted(): boolean {
  return shared().context.getStore()?.muted === true;
}

/** Runs the user's callbacks and getters, whose own calls and logs are not the work of the code under test. */
export function muted<T>(work: () => T): T {
  const { context } = shared();
  const quiet: Context = { flight: context.getStore()?.flight, muted: true };
  // A timer or a connection opened by `work` inherits this context, and must not stay muted for good.
  const unmute = (): void => {
    quiet.muted = false;
  };
  let outcome: T | undefined;
  try {
    outcome = context.run(quiet, work);
    return outcome;
  } finally {
    if (isPlainPromise(outcome)) outcome.then(unmute, unmute);
    else unmute();
  }
}
