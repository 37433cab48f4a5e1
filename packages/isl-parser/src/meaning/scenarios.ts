import type { ScenarioLine, ScenarioNode, Span } from '../ast.js';
import { siteOf } from './link-sites.js';
import type { Linker } from './linker.js';
import type { Behavior, Spec } from './model.js';
import type { Module } from './modules.js';
import { Inexpressible, type ScenarioStep, StepBinder } from './scenario-steps.js';

export type { ScenarioStep };

export interface Scenario {
  name: string;
  span: Span;
  /** As written, each after the word of its section. */
  lines: string[];
  /** Empty if there is a `problem`. */
  steps: ScenarioStep[];
  /** Why the scenario cannot be run. */
  problem?: string;
}

const readers = new WeakMap<Spec, () => Scenario[]>();

function ownerOf({ behavior, span }: ScenarioNode, behaviors: readonly Behavior[]): Behavior | undefined {
  const surrounds = ({ file, start, end }: Span): boolean =>
    file === span.file && start < span.start && span.end <= end;
  return behaviors.find((known) => (behavior === undefined ? surrounds(known.span) : known.name === behavior));
}

/** Lines such as `amount: 5` are together one call of the behavior that the scenario belongs to. */
function withInputsAsCall(lines: readonly ScenarioLine[], owner: Behavior | undefined): ScenarioLine[] {
  const inputs = lines.filter(({ input, section }) => input !== undefined && section !== 'then');
  const args = inputs.flatMap(({ input: name, expression: value, span }) => (value ? [{ name, value, span }] : []));
  const last = inputs.at(-1);
  if (!last || !owner || args.length < inputs.length) return [...lines];
  const call: ScenarioLine = {
    section: 'when',
    text: `${owner.name}(${inputs.map(({ text }) => text).join(', ')})`,
    expression: { kind: 'call', name: owner.name, args, span: last.span },
    span: last.span,
  };
  return lines.flatMap((line) => (line === last ? [call] : inputs.includes(line) ? [] : [line]));
}

function readScenario(node: ScenarioNode, binder: StepBinder, behaviors: readonly Behavior[]): Scenario {
  const { name, span } = node;
  const lines = withInputsAsCall(node.lines, ownerOf(node, behaviors));
  const scenario = { name, span, lines: lines.map(({ section, text }) => `${section} ${text}`), steps: [] };
  for (const line of lines) {
    try {
      binder.add(line.input === undefined ? line : { ...line, expression: undefined });
    } catch (thrown) {
      if (!(thrown instanceof Inexpressible)) throw thrown;
      return { ...scenario, problem: `line ${line.span.line}: ${thrown.message}` };
    }
  }
  const { steps } = binder;
  const firstCall = steps.findIndex(({ kind }) => kind === 'call');
  if (firstCall < 0) return { ...scenario, problem: "it calls no behavior; write 'when { result = Behavior(...) }'" };
  const isChecked = steps.slice(firstCall).some(({ kind }) => kind === 'claim');
  return isChecked
    ? { ...scenario, steps }
    : { ...scenario, problem: "it expects nothing of its calls; write 'then { ... }'" };
}

export function noteScenarios(spec: Spec, linker: Linker, modules: readonly Module[]): void {
  const read = (node: ScenarioNode, module: Module): Scenario =>
    readScenario(node, new StepBinder(siteOf(linker, module).names, spec.behaviors, node.span), spec.behaviors);
  readers.set(spec, (): Scenario[] => {
    const scenarios = modules.flatMap((module) => module.ast.scenarios.map((node) => read(node, module)));
    linker.finish();
    return scenarios;
  });
}

/** Their names are resolved only here, so that scenarios cost a run nothing unless it runs them. */
export function scenariosOf(spec: Spec): Scenario[] {
  return readers.get(spec)?.() ?? [];
}
