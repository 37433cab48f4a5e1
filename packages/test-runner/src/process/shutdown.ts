const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const cleanups = new Set<() => void>();

function stopListening(): void {
  process.off('exit', cleanUp);
  for (const signal of SIGNALS) process.off(signal, handleSignal);
}

function cleanUp(): void {
  stopListening();
  // Newest first: the tests must end before the folder that they write to is removed.
  const pending = [...cleanups].reverse();
  cleanups.clear();
  for (const cleanup of pending) cleanup();
}

function handleSignal(signal: NodeJS.Signals): void {
  cleanUp();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

/** Runs `cleanup` if this process is signalled or exits before the returned function is called. */
export function onShutdown(cleanup: () => void): () => void {
  if (cleanups.size === 0) {
    process.on('exit', cleanUp);
    // First in line, so that the caller's `once` listener is still there to be counted.
    for (const signal of SIGNALS) process.prependListener(signal, handleSignal);
  }
  cleanups.add(cleanup);
  return (): void => {
    cleanups.delete(cleanup);
    if (cleanups.size === 0) stopListening();
  };
}
