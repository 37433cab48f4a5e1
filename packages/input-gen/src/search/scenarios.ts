import type { Call, Counterexample, Json, JsonObject } from '@isl-lang/evidence';
import { encodeValue } from '@isl-lang/evidence/internal/values';
import type { BoundExpression, Spec } from '@isl-lang/isl-parser';
import { type Scenario, type ScenarioStep, scenariosOf } from '@isl-lang/isl-parser/internal';
import type { Expressions } from '@isl-lang/tristate-eval/internal';
import type { Fields } from '../draw/draft.js';
import type { Subject } from '../draw/subjects.js';
import { asDeclared, callNow } from '../draw/types.js';
import type { Event, Session } from './session.js';

/** How a scenario ended. Nothing in it is redacted yet. */
export interface ScenarioRun {
  events: Event[];
  /** The line that was false or, with `unknown`, could not be evaluated. */
  stop?: { text: string; unknown?: string; counterexample?: Counterexample };
}

/** What the implementation offers. */
export interface Offer {
  implemented: string[];
  creates: string[];
}

function lack(step: ScenarioStep, { implemented, creates }: Offer): string | undefined {
  if (step.kind === 'call' && !implemented.includes(step.behavior.name))
    return `no function implements ${step.behavior.name}`;
  if (step.kind !== 'create' || creates.includes(step.entity.name ?? '')) return undefined;
  return `it makes a row; add create: { ${step.entity.name}(fields) { ... } } to the export 'isl'`;
}

/** Each scenario once, under a name of its own, with why it cannot run on this implementation. */
export function scenariosFor(specs: readonly Spec[], offer: Offer): Scenario[] {
  const distinct = new Map(
    specs.flatMap(scenariosOf).map((found) => [`${found.span.file}:${found.span.start}`, found]),
  );
  const taken = new Set<string>();
  return [...distinct.values()].map((scenario): Scenario => {
    let name = scenario.name;
    for (let copy = 2; taken.has(name); copy++) name = `${scenario.name} (${copy})`;
    taken.add(name);
    return {
      ...scenario,
      name,
      problem: scenario.problem ?? scenario.steps.map((step) => lack(step, offer)).find(Boolean),
    };
  });
}

/** Gives the inputs the forms that drawn ones have. */
function asInput({ fields }: Subject, values: Fields, { expression, meanings }: BoundExpression): Fields {
  const written = expression.kind === 'object' ? expression.fields : [];
  return Object.fromEntries(
    written.map(({ name, value: node }) => {
      const [field, value] = [fields.get(name), values[name]];
      const isDuration = typeof value === 'number' && meanings.get(node)?.type.kind === 'duration';
      return [name, isDuration ? `${value}ms` : field ? asDeclared(field, value) : value];
    }),
  );
}

function partsOf({ result, error }: Call): Record<string, Json | undefined> {
  return {
    result,
    outcome: error ? String(error.code) : 'success',
    code: error ? String(error.code) : null,
    error: (error as JsonObject) ?? null,
  };
}

export async function runScenario(
  { steps }: Scenario,
  session: Session,
  subjects: readonly Subject[],
  expressions: Expressions,
): Promise<ScenarioRun> {
  const { events } = session;
  const named: JsonObject = {};
  const keep = (key: string, parts: Record<string, Json | undefined>): void => {
    for (const [part, value] of Object.entries(parts)) if (value !== undefined) named[`${key}.${part}`] = value;
  };
  let latest: Call = { ...callNow(), after: await session.state() };
  for (const step of steps) {
    const { text, bound } = step;
    const seen = { ...latest, input: { ...latest.input, ...named } };
    const { value, unknown } = expressions.evaluate(bound, seen);
    if (unknown !== undefined) return { events, stop: { text, unknown: unknown.replaceAll('input.', '') } };
    if (step.kind === 'claim' && value !== true) {
      if (value !== false) return { events, stop: { text, unknown: 'it is not true or false' } };
      const counterexample = { input: latest.input, values: expressions.explain(bound, seen), confirmed: true };
      return { events, stop: { text, counterexample } };
    }
    if (step.kind === 'value') keep(step.key, { result: encodeValue(value) });
    if (step.kind === 'create') {
      keep(step.key, { result: encodeValue(await session.create(step.entity.name ?? '', value)) });
      latest = { ...latest, after: await session.state() };
    }
    if (step.kind === 'call') {
      const { file, start } = step.behavior.span;
      const subject = subjects.find(({ behavior: { span } }) => span.file === file && span.start === start) as Subject;
      latest = await session.call(subject, asInput(subject, value as Fields, bound));
      keep(step.key, partsOf(latest));
    }
  }
  return { events };
}
