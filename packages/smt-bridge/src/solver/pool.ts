import { availableParallelism } from 'node:os';
import type { Engine } from './engines.js';
import { Session } from './session.js';

const MAX_SESSIONS = 4;
/** A solver takes time and memory to start, so one is added only when queries have waited this long in all. */
const PATIENCE_MS = 500;

/** Lends sessions to queries, in the order they came. */
export class Pool {
  readonly #sessions: Session[] = [];
  readonly #idle: Session[] = [];
  readonly #waiting: ((session: Session) => void)[] = [];
  readonly #size = Math.min(MAX_SESSIONS, availableParallelism());
  #patience = PATIENCE_MS;
  #wait: { since: number; timer: NodeJS.Timeout } | undefined;

  constructor(private readonly engine: Engine) {
    this.#add();
  }

  async use<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const session = await new Promise<Session>((resolve) => {
      this.#waiting.push(resolve);
      this.#lend();
    });
    try {
      return await work(session);
    } finally {
      void session.tidy().then(() => {
        this.#idle.push(session);
        this.#lend();
      });
    }
  }

  /** Queries that still wait get a closed session, which answers at once. */
  async close(): Promise<void> {
    this.#patience = Number.POSITIVE_INFINITY;
    this.#lend();
    await Promise.all(this.#sessions.map((session) => session.close()));
  }

  #add(): void {
    const session = new Session(this.engine);
    this.#sessions.push(session);
    this.#idle.push(session);
  }

  #lend(): void {
    while (this.#idle.length > 0 && this.#waiting.length > 0) this.#waiting.shift()?.(this.#idle.pop() as Session);
    if (this.#wait) {
      clearTimeout(this.#wait.timer);
      this.#patience -= performance.now() - this.#wait.since;
      this.#wait = undefined;
    }
    if (this.#waiting.length === 0 || this.#sessions.length === this.#size || this.#patience > PATIENCE_MS) return;
    if (this.#patience > 0) {
      this.#wait = { since: performance.now(), timer: setTimeout(() => this.#lend(), this.#patience) };
      return;
    }
    this.#patience = PATIENCE_MS;
    this.#add();
    this.#lend();
  }
}
