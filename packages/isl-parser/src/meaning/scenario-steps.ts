import type { Argument, Expression, ExpressionOf, ScenarioLine, Span } from '../ast.js';
import { didYouMean } from '../diagnostics.js';
import { bind } from './bind.js';
import { fieldsOf } from './bind-names.js';
import { bindCondition } from './bind-operators.js';
import { asEntity, type Binder, type Names } from './binder.js';
import type { Behavior, BoundExpression, Field, RecordType, Type } from './model.js';
import { type Named, withNamesAsInputs } from './scenario-names.js';
import { ANY, coreOf, isOptional, STRING } from './type-tools.js';

/**
 * Expressions are evaluated on the latest call, whose input also holds what the earlier steps gave:
 * `key.result` and, of a call, `key.outcome`, `key.code` and `key.error`.
 */
export type ScenarioStep = { text: string; bound: BoundExpression } & (
  | { kind: 'call'; key: string; behavior: Behavior }
  | { kind: 'create'; key: string; entity: RecordType }
  | { kind: 'value'; key: string }
  | { kind: 'claim' }
);

/** Why a line cannot become a step. */
export class Inexpressible extends Error {}

/** Turns the lines of one scenario into steps, in order. */
export class StepBinder {
  readonly steps: ScenarioStep[] = [];
  private readonly named = new Map<string, Named>();
  private readonly parts = new Map<string, Field>();
  private latest?: Behavior;
  private isResultNamed = false;

  constructor(
    private readonly names: Names,
    private readonly behaviors: readonly Behavior[],
    private readonly span: Span,
  ) {}

  add({ text, variable, expression }: ScenarioLine): void {
    if (!expression) throw new Inexpressible('it is not one whole expression');
    const action = this.actionIn(expression, text, variable);
    this.isResultNamed ||= variable === 'result';
    if (action === undefined) return;
    if (variable === undefined) {
      this.steps.push({ kind: 'claim', text, bound: this.bound(action, bindCondition) });
      return;
    }
    const bound = this.bound(action, bind);
    const key = this.name(variable, bound.meanings.get(bound.expression)?.type ?? ANY);
    this.steps.push({ kind: 'value', text, key, bound });
  }

  /** Takes the step of a line that is a call, as in `Open(...)` or `Open(...).id`, and returns what is left to do. */
  private actionIn(node: Expression, text: string, variable: string | undefined): Expression | undefined {
    if (node.kind === 'member' && variable !== undefined) {
      const whole = `the call for ${variable}`;
      const object = this.actionIn(node.object, text, whole) ?? { kind: 'name', name: whole, span: node.span };
      return { ...node, object };
    }
    if (node.kind !== 'call') return node;
    const { receiver, name } = node;
    const behavior = receiver ? undefined : this.behaviors.find((known) => known.name === name);
    const entity =
      name === 'create' && receiver?.kind === 'name' ? asEntity(this.names.type(receiver.name)) : undefined;
    if (behavior) {
      const bound = this.bound(argumentsOf(node, behavior.input, true), bind);
      const key = this.name(variable ?? 'result', behavior.success, behavior);
      if (!this.isResultNamed) this.named.set('result', { key, type: behavior.success, behavior });
      this.latest = behavior;
      this.steps.push({ kind: 'call', text, key, behavior, bound });
    } else if (entity) {
      const bound = this.bound(argumentsOf(node, entity, false), bind);
      this.steps.push({ kind: 'create', text, key: this.name(variable ?? 'the row', entity), entity, bound });
    }
    if (behavior || entity) return undefined;
    const isMeantAsAction = !receiver && (/^\p{Lu}/u.test(name) || node.args.some((arg) => arg.name !== undefined));
    if (!isMeantAsAction || this.names.functions.has(name)) return node;
    const known = this.behaviors.map((each) => each.name);
    throw new Inexpressible(`'${name}' is not a behavior${didYouMean(name, known)}`);
  }

  private name(variable: string, type: Type, behavior?: Behavior): string {
    const key = this.parts.has(`${variable}.result`) ? `${variable} (step ${this.steps.length + 1})` : variable;
    const code: Type = { kind: 'optional', inner: STRING };
    for (const [part, partType] of Object.entries({ result: type, outcome: STRING, code, error: ANY })) {
      const name = `${key}.${part}`;
      this.parts.set(name, { name, type: partType, text: '', flags: new Set(), span: this.span });
    }
    this.named.set(variable, { key, type, behavior });
    return key;
  }

  private bound(written: Expression, bindAs: (binder: Binder, node: Expression) => unknown): BoundExpression {
    const { span, names } = this;
    const fields = new Map([...fieldsOf(this.latest?.input), ...this.parts]);
    const input: RecordType = {
      kind: 'record',
      isEntity: false,
      isOpen: false,
      ancestors: [],
      fields,
      invariants: [],
      lifecycles: [],
    };
    const codes = this.steps.flatMap((step) => (step.kind === 'call' && step.behavior.errors?.codes) || []);
    const behavior: Behavior = { name: 'the scenario', input, success: ANY, errors: { codes, span }, span };
    const binder: Binder = { names, behavior, isPrecondition: false, locals: [], meanings: new Map(), diagnostics: [] };
    const expression = withNamesAsInputs(written, this.named);
    bindAs(binder, expression);
    for (const { reference } of binder.meanings.values())
      if (reference?.kind === 'invalid') throw new Inexpressible(reference.problem);
    return { expression, meanings: binder.meanings };
  }
}

function isRequired({ type, flags }: Field): boolean {
  return !isOptional(type) && !flags.has('defaulted') && !flags.has('computed');
}

/** `F(a: 1)`, `F({ a: 1 })` and `F(1)` give the same record. */
function argumentsOf({ name: callee, args, span }: ExpressionOf<'call'>, type: Type, isWhole: boolean): Expression {
  const declared = fieldsOf(type);
  const [only] = args;
  const isRecord = args.length === 1 && only?.name === undefined && only?.value.kind === 'object';
  const written: Argument[] = isRecord && only.value.kind === 'object' ? only.value.fields : args;
  const fields = written.map((arg, at) => {
    const name = arg.name ?? [...declared.keys()][at];
    if (name === undefined) throw new Inexpressible(`argument ${at + 1} of ${callee} has no name`);
    if (coreOf(type).kind === 'record' && !declared.has(name))
      throw new Inexpressible(`'${name}' is not a declared field${didYouMean(name, declared.keys())}`);
    return { ...arg, name };
  });
  const absent = [...declared.values()].find(
    (field) => isRequired(field) && !fields.some(({ name }) => name === field.name),
  );
  if (isWhole && absent) throw new Inexpressible(`it leaves out the input '${absent.name}'`);
  return { kind: 'object', fields, span };
}
