import type { Fault } from './faults.js';

/** Longer output is not read. */
export const MAX_REPLY_LENGTH = 32 * 2 ** 20;

export interface Listener {
  /** All that the solver printed for one `send`. */
  reply(text: string): void;
  /** The solver is gone, or can no longer be used. `printed` is the part of a reply that it left. */
  end(fault: Fault, printed?: string): void;
}

/** A running solver. It does not keep the process alive, and ends with it. */
export interface Channel {
  send(commands: string): void;
  stop(): Promise<void>;
}
