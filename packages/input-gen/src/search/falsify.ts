import type { Call } from '@isl-lang/evidence';
import type { Checker } from '@isl-lang/tristate-eval';
import * as fc from 'fast-check';
import { shrink } from '../values/shrink.js';
import { numbersIn } from './pins.js';
import { type Event, type Implementation, Session } from './session.js';
import { type Examples, type Made, play, type Step } from './steps.js';

export interface Hunt {
  code: Implementation;
  examples: Examples;
  checker: Checker;
  /** By clause id, the smallest sequence found whose last call violates it. */
  failures: Map<string, Event[]>;
  /** Gets the drawn calls and those of each shrunk failure, and of the attempts between only a new violation. */
  onCall(call: Call): void;
}

const MAX_SHRINK_ATTEMPTS = 600;
const SEED_STRIDE = 1_000_003;

/** Draws until one more clause is violated, and shrinks that sequence. */
class Round {
  private clauseId?: string;
  private smallest?: { steps: Step[]; made: Made[]; events: Event[] };
  private attempts = 0;
  private readonly violated = new Set<string>();

  constructor(private readonly hunt: Hunt) {}

  /** Returns how many sequences it drew. */
  async run(sequences: fc.Arbitrary<Step[]>, seed: number, numRuns: number): Promise<number> {
    let fault: { thrown: unknown } | undefined;
    // fast-check would take a throw for a failure of the property.
    const holds = async (steps: Step[]): Promise<boolean> => {
      try {
        return fault !== undefined || !(await this.fails(steps));
      } catch (thrown) {
        fault = { thrown };
        return false;
      }
    };
    const details = await fc.check(fc.asyncProperty(sequences, holds), { seed, numRuns, unbiased: true });
    if (fault) throw fault.thrown;
    await this.shrinkNumbers();
    if (this.clauseId !== undefined && this.smallest) {
      const { events } = this.smallest;
      this.hunt.failures.set(this.clauseId, events);
      for (const event of events) if (typeof event !== 'number') this.hunt.onCall(event);
    }
    return details.numRuns;
  }

  private readonly stopsAt = (call: Call): boolean => {
    const { checker, failures, onCall } = this.hunt;
    const violated = checker.violationsOf(call).map(({ clauseId }) => clauseId);
    if (this.clauseId === undefined || violated.some((id) => !this.violated.has(id))) onCall(call);
    for (const id of violated) this.violated.add(id);
    if (this.clauseId !== undefined) return violated.includes(this.clauseId);
    this.clauseId = violated.find((id) => !failures.has(id));
    return this.clauseId !== undefined;
  };

  private async fails(steps: Step[]): Promise<boolean> {
    const { code, examples } = this.hunt;
    if (this.clauseId !== undefined && ++this.attempts > MAX_SHRINK_ATTEMPTS) return false;
    return Session.run(code, async (session): Promise<boolean> => {
      session.pool.learn({ after: await session.state() });
      const made = await play(steps, session, examples, this.stopsAt);
      if (made) this.smallest = { steps, made, events: session.events };
      return made !== undefined;
    });
  }

  /** fast-check cannot make a number smaller that was a boundary, or came from the state or an example. */
  private async shrinkNumbers(): Promise<void> {
    this.attempts = 0;
    const { steps = [], made = [] } = this.smallest ?? {};
    const places = made.flatMap(({ step, input }) =>
      numbersIn(input).map((pin) => ({ ...pin, at: steps.indexOf(step) })),
    );
    for (const { at, path, value } of places) {
      const failsWith = (smaller: unknown): Promise<boolean> => {
        const pin = { path, value: Number(smaller) };
        const current = this.smallest?.steps ?? [];
        return this.fails(
          current.map((step, index) =>
            index === at && 'subject' in step ? { ...step, pins: [...(step.pins ?? []), pin] } : step,
          ),
        );
      };
      await shrink(value, { kind: 'number', only: 'finite' }, failsWith, Number.POSITIVE_INFINITY);
    }
  }
}

/** Goes on after a failure, so that the other clauses still get their runs. */
export async function falsify(hunt: Hunt, sequences: fc.Arbitrary<Step[]>, seed: number, runs: number): Promise<void> {
  for (let [round, left] = [0, runs]; left > 0; round++)
    left -= Math.max(1, await new Round(hunt).run(sequences, (seed + round * SEED_STRIDE) | 0, left));
}
