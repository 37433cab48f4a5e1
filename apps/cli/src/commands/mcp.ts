import { type CheckOptions, serveMcp } from '@isl-lang/gateway';
import { runServer } from '../run-server.js';

export function run(flags: CheckOptions): Promise<void> {
  return runServer((signal: AbortSignal): Promise<void> => serveMcp({ ...flags, signal }));
}
