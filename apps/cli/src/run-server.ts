import { messageOf } from '@isl-lang/evidence/internal';
import { printable } from '@isl-lang/evidence/internal/text';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a server that ends when its signal aborts. A second Ctrl-C ends it at once. */
export async function runServer(serveUntil: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const stop = new AbortController();
  for (const signal of SIGNALS) process.once(signal, () => stop.abort());
  try {
    await serveUntil(stop.signal);
    process.exitCode = 0;
  } catch (thrown) {
    process.stderr.write(`config_error: ${printable(messageOf(thrown))}\n`);
  }
}
