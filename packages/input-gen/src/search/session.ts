import type { Call } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import { encodeValue } from '@isl-lang/evidence/internal/values';
import { captureCall } from '@isl-lang/trace-collector/internal';
import { type Fields, realize } from '../draw/draft.js';
import { Pool } from '../draw/pool.js';
import type { Subject } from '../draw/subjects.js';
import { type Adapter, AdapterError } from './adapter.js';
import { FakeClock } from './surroundings.js';
import { type Target, targetOf } from './targets.js';

/** Something that happened in a sequence: a call, or a wait of so many milliseconds. */
export type Event = Call | number;

/** The user's code that is about to run: a call, or a part of the adapter. */
export type Activity = Pick<Call, 'behavior' | 'input'> | string;

export interface Implementation {
  exported: Fields;
  adapter: Adapter;
  subjects: readonly Subject[];
  /** Without an activity, the latest call has returned. */
  onActivity?(activity?: Activity): void;
}

/** One sequence of calls, from a fresh state. */
export class Session {
  readonly events: Event[] = [];
  readonly pool: Pool;
  private readonly targets = new Map<Subject, Target | undefined>();

  private constructor(
    private readonly code: Implementation,
    private readonly owners: unknown[],
    private readonly clock?: FakeClock,
  ) {
    this.pool = new Pool(new Set(code.subjects.flatMap(({ hints }) => [...hints.guarded])));
  }

  static async run<Result>(code: Implementation, work: (session: Session) => Promise<Result>): Promise<Result> {
    const { adapter, exported } = code;
    const clock = adapter.fakeClock ? new FakeClock() : undefined;
    try {
      const made = adapter.reset && (await inAdapter(code, 'isl.reset()', () => adapter.reset?.()));
      return await work(new Session(code, [made, exported, 'default' in exported && exported.default], clock));
    } finally {
      clock?.restore();
    }
  }

  targetOf(subject: Subject): Target | undefined {
    if (!this.targets.has(subject)) this.targets.set(subject, targetOf(subject, this.owners));
    return this.targets.get(subject);
  }

  /** Nothing if there is no state, or if it can be read only with the arguments of a call. */
  async state(): Promise<Call['after']> {
    const { adapter, subjects, onActivity } = this.code;
    const state =
      adapter.state?.bind(adapter) ?? subjects.map((subject) => this.targetOf(subject)?.options.state).find(Boolean);
    if (!state) return undefined;
    onActivity?.('isl.state()');
    const call = await captureCall('state', (): void => undefined, { state }, []);
    if (call?.stateError && adapter.state) throw new AdapterError(`isl.${call.stateError}`, 'correct isl.state()');
    return call?.after;
  }

  async call(subject: Subject, draft: unknown): Promise<Call> {
    const { adapter, onActivity } = this.code;
    const [{ name }, target] = [subject.behavior, this.targetOf(subject)];
    if (!target)
      throw new AdapterError(
        `isl.reset() gave no function for ${name} this time`,
        'return the same functions each time',
      );
    const input = realize(draft, { now: Date.now(), pool: this.pool }) as Fields;
    const { input: names, state } = target.options;
    const args = Array.isArray(names) ? names.map((each: string) => input[each]) : [input];
    const drawn = encodeValue(input) as Call['input'];
    onActivity?.({ behavior: name, input: drawn });
    const options = {
      ...target.options,
      domain: subject.domain,
      state: adapter.state ? () => adapter.state?.() ?? {} : state,
    };
    const captured = await captureCall(name, target.fn, options, args);
    onActivity?.();
    if (!captured)
      throw new AdapterError(
        `the 'error' option of record('${name}') threw`,
        'make it return a code or undefined for every outcome',
      );
    // An input that the function does not take is still an input of the call.
    const call = { ...captured, input: drawn, test: undefined };
    this.pool.learn(call);
    this.events.push(call);
    return call;
  }

  create(entity: string, fields: unknown): Promise<unknown> {
    return inAdapter(this.code, `isl.create.${entity}()`, () => this.code.adapter.create?.[entity]?.(fields as never));
  }

  wait(ms: number): void {
    this.clock?.advance(ms);
    this.events.push(ms);
  }
}

async function inAdapter({ onActivity }: Implementation, name: string, work: () => unknown): Promise<unknown> {
  onActivity?.(name);
  try {
    return await work();
  } catch (thrown) {
    throw new AdapterError(`${name} threw: ${messageOf(thrown)}`, 'correct the adapter');
  }
}
