import type { Call } from '@isl-lang/evidence';
import { coreOf } from '@isl-lang/isl-parser/internal';
import * as fc from 'fast-check';
import { type Fields, overlay, realize } from '../draw/draft.js';
import { spans } from '../draw/numbers.js';
import type { Subject } from '../draw/subjects.js';
import { asDeclared } from '../draw/types.js';
import { weighted } from '../scalars.js';
import { type Pin, pinned } from './pins.js';
import type { Session } from './session.js';

/** Takes fields from an example or from an earlier call: all of them, or all but the one at `except`. */
interface Echo {
  from: 'example' | 'earlier';
  pick: number;
  except?: number;
}

interface CallStep {
  subject: Subject;
  draft: unknown;
  echo?: Echo;
  times: number;
  /** Numbers that shrinking has set, whatever else would stand there. */
  pins?: readonly Pin[];
}

/** Waits so long, or with `until` so long after a time that the state holds. */
interface WaitStep {
  ms: number;
  until?: number;
}

export type Step = CallStep | WaitStep;

export type Examples = ReadonlyMap<string, readonly Fields[]>;

const MAX_STEPS = 10;
const MAX_REPEATS = 21;
/** A time beyond this likely stands for "never". */
const LONGEST_WAIT_MS = 10 * 365 * 86_400_000;

export function callSteps(
  subject: Subject,
  examples: Examples,
  { isSequenced, borrows }: { isSequenced: boolean; borrows: boolean },
): fc.Arbitrary<CallStep> {
  const count = examples.get(subject.behavior.name)?.length ?? 0;
  const except = fc.option(fc.nat(Math.max(0, subject.fields.size - 1)), { freq: 2, nil: undefined });
  const echoes = (from: Echo['from'], last: number): fc.Arbitrary<Echo> =>
    fc.record({ from: fc.constant(from), pick: fc.nat(last), except });
  const limits = subject.hints.constants.integers.map(Number).filter((limit) => limit > 1 && limit < MAX_REPEATS);
  const repeats = fc.integer({ min: 1, max: Math.max(4, ...limits.map((limit) => limit + 1)) });
  return fc.record({
    subject: fc.constant(subject),
    draft: subject.inputs(borrows).drafts,
    echo: weighted<Echo | undefined>(
      [6, [undefined]],
      [count > 0 ? 3 : 0, echoes('example', Math.max(0, count - 1))],
      [isSequenced ? 2 : 0, echoes('earlier', MAX_STEPS)],
    ),
    times: isSequenced ? weighted([2, [1]], [1, repeats]) : fc.constant(1),
  });
}

export function sequences(subjects: readonly Subject[], examples: Examples, waits: boolean): fc.Arbitrary<Step[]> {
  const calls = fc.oneof(
    ...subjects.map((subject) => callSteps(subject, examples, { isSequenced: true, borrows: true })),
  );
  const pauses = weighted<WaitStep>(
    [3, fc.oneof(...subjects.map(({ hints }) => spans(hints))).map((ms) => ({ ms }))],
    [2, fc.record({ ms: fc.constantFrom(0, -1, 1), until: fc.nat(5) })],
  );
  const step = waits ? fc.oneof({ weight: 4, arbitrary: calls }, { weight: 1, arbitrary: pauses }) : calls;
  return fc.array<Step>(step, {
    minLength: 1,
    maxLength: MAX_STEPS + 2 * Math.min(subjects.length - 1, 10),
    size: 'max',
  });
}

export interface Made {
  step: CallStep;
  input: Fields;
}

/** Fields of the same name and type, as the email and the password of signing up are those of logging in. */
function sharedWith({ fields }: Subject, earlier: Made): Fields {
  const isShared = (name: string): boolean => {
    const [own, other] = [fields.get(name), earlier.step.subject.fields.get(name)];
    if (!own || !other) return false;
    const { kind } = coreOf(own.type);
    return (
      own.text === other.text || (kind === 'string' && coreOf(other.type).kind === kind && earlier.input[name] !== null)
    );
  };
  return Object.fromEntries(Object.entries(earlier.input).filter(([name]) => isShared(name)));
}

function echoed({ subject, draft, echo }: CallStep, examples: Examples, made: readonly Made[]): unknown {
  if (!echo) return draft;
  const sources =
    echo.from === 'example'
      ? (examples.get(subject.behavior.name) ?? [])
      : made
          .map((earlier) => sharedWith(subject, earlier))
          .filter((fields) => Object.keys(fields).length > 0)
          .reverse();
  const source = sources[echo.pick % sources.length] ?? {};
  const kept = [...subject.fields.values()].filter(({ name }, at) => at !== echo.except && Object.hasOwn(source, name));
  if (subject.fields.size === 0) return source;
  return overlay(draft, Object.fromEntries(kept.map((field) => [field.name, asDeclared(field, source[field.name])])));
}

function wait({ ms, until }: WaitStep, session: Session): void {
  const now = Date.now();
  const due =
    until === undefined ? now : session.pool.borrow(until, (value) => value instanceof Date && value.getTime() > now);
  const length = Number(due ?? now) + ms - now;
  if (due !== undefined && length > 0 && length < LONGEST_WAIT_MS) session.wait(length);
}

/** Takes the steps until `stopsAt` is true of a call. Returns the calls up to there, or nothing if it never is. */
export async function play(
  steps: readonly Step[],
  session: Session,
  examples: Examples,
  stopsAt: (call: Call) => boolean,
): Promise<Made[] | undefined> {
  const made: Made[] = [];
  for (const step of steps) {
    if (!('subject' in step)) {
      wait(step, session);
      continue;
    }
    const drawn = realize(echoed(step, examples, made), { now: Date.now(), pool: session.pool });
    const input = (step.pins ?? []).reduce(pinned, drawn) as Fields;
    made.push({ step, input });
    for (let count = 0; count < step.times; count++) if (stopsAt(await session.call(step.subject, input))) return made;
  }
  return undefined;
}
