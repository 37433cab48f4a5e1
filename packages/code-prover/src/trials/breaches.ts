import type { Counterexample } from '@isl-lang/evidence';
import type { Value } from '@isl-lang/input-gen/internal/values';
import { type Directive, directiveText } from '../contract/directives.js';
import type { Property } from '../contract/properties.js';
import { read } from '../ir/build.js';
import type { Expr, Unit, Variable } from '../ir/program.js';
import type { Dialect, Regression } from '../language.js';
import { sidesIn } from '../report/confirm.js';
import type { Claims, Scene } from './claims.js';
import type { Behaviour, Callable, Runtime } from './runtime.js';
import { dataAs, jsonOfValue, orNoModel } from './values.js';
import { namedArguments } from './wording.js';

/** A call of the real code that breaks a directive or, without one, the safety clause. */
export interface Breach {
  directive?: Directive;
  reason: string;
  counterexample: Counterexample;
  regression?: Regression;
}

export type Call = (args: readonly Value[]) => Promise<Behaviour | undefined>;

/** Other errors of the language, such as a ValueError from `int("x")`, are a common way to reject an input. */
const CERTAIN_FAULTS = ['division by zero', 'bad index', 'missing value'];

/** Judges calls of one function by its directives. */
export class Inspector {
  constructor(
    private readonly unit: Unit,
    private readonly callable: Callable,
    private readonly claims: Claims,
    private readonly runtime: Runtime,
    private readonly dialect: Dialect,
  ) {}

  /** Nothing, if the input is not one that the function has to take. `others` are the second arguments of a property. */
  async breachesOf(
    args: readonly Value[],
    others: readonly Value[] | undefined,
    call: Call,
  ): Promise<Breach[] | undefined> {
    const behaviour = this.claims.admits(args) ? await call(args) : undefined;
    if (!behaviour || !('args' in behaviour)) return undefined;
    const input = namedArguments(this.callable, args, this.dialect);
    if (behaviour.kind === 'threw') {
      const { fault, exception, message } = behaviour;
      if (!fault || !CERTAIN_FAULTS.includes(fault)) return [];
      const [scene] = this.claims.scenesOf(args);
      const regression =
        scene && !behaviour.isAsync && !behaviour.yielded
          ? this.regressionOf(scene, args, 'it does not fail')
          : undefined;
      return [
        {
          reason: `${fault} (${exception}: ${message})`,
          counterexample: { input, error: { code: exception, message }, confirmed: true },
          regression,
        },
      ];
    }
    const { value, isAsync } = behaviour;
    const isDirect = !isAsync && (value as { kind?: string } | undefined)?.kind !== 'iterator';
    const breaches: Breach[] = [];
    const judged = new Set<number>();
    const isNew = ({ site }: Directive): boolean => judged.size < judged.add(site.start).size;
    for (const scene of this.claims.scenesOf(args, [value])) {
      const { ensures, properties, malformed } = scene.contract;
      const breach = (directive: Directive, expr: Expr, more = {}): Breach => ({
        ...{ directive, reason: 'broken' },
        counterexample: {
          input: { ...input, ...more },
          result: jsonOfValue(value, this.dialect),
          values: sidesIn(scene.machine, expr, scene.state),
          confirmed: true,
        },
      });
      for (const { directive, expr } of ensures.filter((each) => isNew(each.directive)))
        if (scene.read(expr)?.data === false)
          breaches.push({
            ...breach(directive, expr),
            regression: isDirect
              ? this.regressionOf(scene, args, directive.argument || directiveText(directive), expr)
              : undefined,
          });
      for (const property of others ? properties.filter((each) => isNew(each.directive)) : []) {
        const more = await this.breaks(property, scene, args, others ?? [], value, call);
        if (more) breaches.push(breach(property.directive, property.expr, more));
      }
      if (malformed.length === 0) break;
    }
    return breaches;
  }

  /** Gives the further inputs, if the calls that it makes on them break the property. */
  private async breaks(
    property: Property,
    scene: Scene,
    args: readonly Value[],
    others: readonly Value[],
    first: Value,
    call: Call,
  ): Promise<object | undefined> {
    const { parameters } = scene.contract.procedure;
    const [own, second] = [this.claims.withDefaults(args), this.claims.withDefaults(others)];
    const binds = (variable: Variable, value: Value): boolean =>
      orNoModel(() => [scene.bind(variable, value)]) !== undefined;
    const given = property.inputs.map(
      (variable) =>
        [variable, second?.[parameters.findIndex(({ name }) => `other_${name}` === variable.name)]] as const,
    );
    if (!own || this.callable.parameters.some(({ isRest }) => isRest) || !given.every((pair) => binds(...pair)))
      return undefined;
    if (!property.assumes.every((claim) => scene.read(claim)?.data === true)) return undefined;
    const values = new Map<Variable, Value>([...parameters.map((each, at) => [each, own[at]] as const), ...given]);
    for (const [at, step] of property.calls.entries()) {
      const passed = step.args.map((arg) =>
        arg.kind === 'read' && values.has(arg.variable)
          ? values.get(arg.variable)
          : this.runtime.realValueOf(scene.read(arg)?.data, arg.type),
      );
      const behaviour = at > 0 && this.claims.admits(passed) ? await call(passed) : undefined;
      const value = behaviour?.kind === 'returned' ? behaviour.value : first;
      if ((at > 0 && behaviour?.kind !== 'returned') || !binds(step.result, value)) return undefined;
      values.set(step.result, value);
    }
    return scene.read(property.expr)?.data === false
      ? Object.fromEntries(given.map(([{ name }, value]) => [name, jsonOfValue(value, this.dialect)]))
      : undefined;
  }

  private regressionOf(
    { contract }: Scene,
    args: readonly Value[],
    claimText: string,
    claim?: Expr,
  ): Regression | undefined {
    const { unit } = this;
    const { parameters } = contract.procedure;
    const values = this.claims.withDefaults(args) ?? [];
    const given = parameters.map((variable, at) => ({
      variable,
      drawn: values[at],
      value: orNoModel(() => dataAs(values[at], variable.type)),
    }));
    const isMethod = this.callable.parameters[0]?.name === 'this';
    const calls = [{ result: contract.result, args: parameters.map(read) }];
    return isMethod ? undefined : { unit, title: `${unit.name}: ${claimText}`, given, calls, claim };
  }
}
