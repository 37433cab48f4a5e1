import type { Call, Counterexample } from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import { Checker, type UserFunction } from '@isl-lang/tristate-eval';
import { Expressions } from '@isl-lang/tristate-eval/internal';
import type { Fields } from '../draw/draft.js';
import { subjectsOf } from '../draw/subjects.js';
import { AdapterError, adapterOf, refuseUnknown } from './adapter.js';
import { falsify, type Hunt } from './falsify.js';
import { type Offer, runScenario, type ScenarioRun, scenariosFor } from './scenarios.js';
import { type Activity, type Event, type Implementation, Session } from './session.js';
import { callSteps, type Examples, sequences } from './steps.js';
import { silenceConsole } from './surroundings.js';

export interface SearchOptions {
  seed: number;
  /** For each behavior. With 0, the code is only loaded and looked at. */
  runs?: number;
  /** By behavior, more inputs or parts of inputs. */
  examples?: Record<string, readonly Fields[]>;
  functions?: Readonly<Record<string, UserFunction>>;
  onCall?(call: Call): void;
  onActivity?(activity?: Activity): void;
}

export interface Failure {
  clauseId: string;
  /** The last one violates the clause. */
  events: Event[];
  counterexample?: Counterexample;
}

/** What a search did, as JSON that is not redacted. The calls alone decide the clauses. */
export interface Search extends Offer {
  seed: number;
  /** As it was asked for. */
  runs?: number;
  hasReset: boolean;
  hasState: boolean;
  /** Each behavior with the outcomes that its calls had. */
  reached: [behavior: string, outcome: string][];
  failures: Failure[];
  scenarios: (ScenarioRun & { name: string })[];
}

const DEFAULT_RUNS = { ofCalls: 1000, withState: 100 };
const MAX_SEED = 1_000_000;

export function randomSeed(): number {
  return Math.floor(Math.random() * MAX_SEED);
}

function examplesOf({ adapter, subjects }: Implementation, more: SearchOptions['examples'] = {}): Examples {
  const examples = new Map<string, Fields[]>();
  for (const [name, inputs] of [...Object.entries(adapter.examples ?? {}), ...Object.entries(more)]) {
    refuseUnknown(
      name,
      subjects.map(({ behavior }) => behavior.name),
      "'examples'",
    );
    const fields = subjects.flatMap((subject) => (subject.behavior.name === name ? [...subject.fields.keys()] : []));
    if (fields.length > 0)
      for (const key of inputs.flatMap(Object.keys)) refuseUnknown(key, fields, `an example of ${name}`);
    examples.set(name, [...(examples.get(name) ?? []), ...inputs]);
  }
  return examples;
}

function callsIn(events: readonly Event[]): Call[] {
  return events.filter((event) => typeof event !== 'number');
}

async function searchQuietly(specs: readonly Spec[], exported: Fields, options: SearchOptions): Promise<Search> {
  const { seed, runs, functions, onActivity } = options;
  const expressions = new Expressions(specs, functions);
  const code = { exported, adapter: adapterOf(exported), subjects: subjectsOf(specs, expressions), onActivity };
  const { adapter } = code;
  const { subjects, hasState } = await Session.run(code, async (session) => ({
    subjects: code.subjects.filter((subject) => session.targetOf(subject)),
    hasState: !!adapter.state || code.subjects.some((subject) => session.targetOf(subject)?.options.state),
  }));
  if (subjects.length === 0) {
    const names = code.subjects.map(({ behavior }) => behavior.name);
    if (names.length === 0) throw new AdapterError('the spec has no behavior to call', 'declare one');
    throw new AdapterError(
      `no exported function implements ${names.join(' or ')}`,
      `export a function named ${names[0]} or wrapped in record('${names[0]}', ...), or return one from isl.reset()`,
    );
  }
  const offer = {
    implemented: subjects.map(({ behavior }) => behavior.name),
    creates: Object.keys(adapter.create ?? {}),
  };
  const found: Search = {
    ...offer,
    seed,
    runs,
    hasState,
    hasReset: !!adapter.reset,
    reached: [],
    failures: [],
    scenarios: [],
  };
  const examples = examplesOf(code, options.examples);
  if (runs === 0) return found;

  const reached = new Map<string, [string, string]>();
  const onCall = (call: Call): void => {
    const ending: [string, string] = [call.behavior, String(call.error?.code ?? 'success')];
    reached.set(ending.join(' '), ending);
    options.onCall?.(call);
  };
  for (const scenario of scenariosFor(specs, offer).filter(({ problem }) => !problem)) {
    const run = await Session.run(code, (session) => runScenario(scenario, session, code.subjects, expressions));
    for (const call of callsIn(run.events)) onCall(call);
    found.scenarios.push({ ...run, name: scenario.name });
  }
  const hunt: Hunt = { code, examples, onCall, checker: new Checker(specs, { functions }), failures: new Map() };
  const each = runs ?? (found.hasReset || hasState ? DEFAULT_RUNS.withState : DEFAULT_RUNS.ofCalls);
  if (found.hasReset)
    await falsify(hunt, sequences(subjects, examples, adapter.fakeClock === true), seed, each * subjects.length);
  else
    for (const subject of subjects)
      await falsify(
        hunt,
        callSteps(subject, examples, { isSequenced: false, borrows: hasState }).map((step) => [step]),
        seed,
        each,
      );
  const failures = [...hunt.failures].map(([clauseId, events]): Failure => {
    const checker = new Checker(specs, { functions, redactPii: false });
    for (const call of callsIn(events)) checker.add(call);
    return {
      clauseId,
      events,
      counterexample: checker.report().clauses.find((clause) => clause.clauseId === clauseId)?.counterexample,
    };
  });
  return { ...found, reached: [...reached.values()], failures };
}

/** Runs the scenarios, and then drawn calls, on what a module exports. Throws an `AdapterError` if it cannot. */
export async function search(specs: readonly Spec[], exported: Fields, options: SearchOptions): Promise<Search> {
  const restoreConsole = silenceConsole();
  try {
    return await searchQuietly(specs, exported, options);
  } finally {
    restoreConsole();
  }
}
