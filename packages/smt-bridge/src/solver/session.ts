import { messageOf } from '@isl-lang/evidence/internal';
import type { Channel } from './channel.js';
import type { Engine, Mode } from './engines.js';
import { Fault } from './faults.js';
import { errorIn } from './replies.js';

/** A conversation with one solver, one query at a time. After any fault the solver is replaced. */
export class Session {
  #channel: Channel | undefined;
  #settle: ((outcome: string | Fault) => void) | undefined;
  #stopped: Promise<unknown> = Promise.resolve();
  #isClosed = false;
  #preamble = '';
  #isFresh = false;

  constructor(readonly engine: Engine) {}

  /** Leaves the solver with no memory of earlier queries. */
  async begin(mode: Mode): Promise<void> {
    const preamble = this.engine.preamble(mode);
    if (this.#channel && this.#isFresh && preamble === this.#preamble) return;
    this.#preamble = preamble;
    await this.#reset();
  }

  /** Does the next query's `begin` ahead of time, on the guess that it is like the last. */
  async tidy(): Promise<void> {
    // A solver that fails here is replaced when it is next needed.
    if (this.#channel && !this.#isFresh) await this.#reset().catch(() => {});
  }

  /** Resolves with what the solver printed, and rejects with a `Fault`. */
  ask(commands: string, timeout: number = this.engine.timeout): Promise<string> {
    const { name } = this.engine;
    const channel = this.#channel;
    if (!channel) return Promise.reject(this.#isClosed ? closed() : new Fault('crash', `${name} ended unexpectedly`));
    this.#isFresh = false;
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        if (this.#settle === settle) this.discard(new Fault('limit', `${name} gave no answer in ${timeout} ms`));
      };
      // If this thread was busy, the reply may be waiting: it is read before an immediate runs.
      const timer = setTimeout(() => setImmediate(giveUp), timeout);
      const settle = (outcome: string | Fault): void => {
        clearTimeout(timer);
        this.#settle = undefined;
        if (outcome instanceof Fault) reject(outcome);
        else resolve(outcome);
      };
      this.#settle = settle;
      channel.send(commands);
    });
  }

  /** Stops the solver, and fails the pending `ask` with `fault`. */
  discard(fault: Fault): void {
    this.#stopped = Promise.all([this.#stopped, this.#channel?.stop()]).then(() => {});
    this.#channel = undefined;
    this.#settle?.(fault);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.discard(closed());
    await this.#stopped;
  }

  async #reset(): Promise<void> {
    if (!this.#isClosed) this.#channel ??= this.#open();
    await this.ask(this.#preamble, this.engine.startTimeout);
    this.#isFresh = true;
  }

  #open(): Channel {
    const { name, open } = this.engine;
    try {
      const channel: Channel = open({
        reply: (text: string): void => {
          if (this.#channel !== channel) return;
          const error = errorIn(name, text);
          if (error) this.discard(error);
          else this.#settle?.(text);
        },
        end: (fault: Fault, printed = ''): void => {
          if (this.#channel === channel) this.discard(errorIn(name, printed) ?? fault);
        },
      });
      return channel;
    } catch (thrown) {
      throw new Fault('missing', `${name} could not be started: ${messageOf(thrown)}`);
    }
  }
}

function closed(): Fault {
  return new Fault('closed', 'the solver was closed');
}
