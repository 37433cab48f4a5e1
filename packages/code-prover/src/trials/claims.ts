import { keyOf, type Value } from '@isl-lang/input-gen/internal/values';
import { smt } from '@isl-lang/smt-bridge';
import { type Contract, contractOf } from '../contract/contract.js';
import { type Directive, directivesIn, mayBeRequires } from '../contract/directives.js';
import { field, read } from '../ir/build.js';
import type { Expr, Procedure, Unit, Variable } from '../ir/program.js';
import { type Data, INT, STRING, type Type } from '../ir/types.js';
import { ifSupported, Unsupported } from '../ir/unsupported.js';
import type { Dialect } from '../language.js';
import { concreteMachine } from '../symbolic/concrete.js';
import { GaveUp } from '../symbolic/context.js';
import { dataOf } from '../symbolic/data.js';
import type { Machine } from '../symbolic/machine.js';
import type { State } from '../symbolic/trail.js';
import { fromData } from '../symbolic/values.js';
import type { Callable } from './runtime.js';
import { dataAs, orNoModel, typeOfAll } from './values.js';

const BLANKS: readonly Type[] = [INT, STRING, { kind: 'array', element: INT }];

/** A contract, with its variables bound to the values of one call. */
export class Scene {
  readonly machine: Machine;
  readonly state: State = { reach: smt.TRUE, bindings: new Map() };

  constructor(readonly contract: Contract) {
    this.machine = concreteMachine(contract.dialect);
  }

  /** Throws `NoModel`. */
  bind(variable: Variable, value: Value): void {
    this.state.bindings.set(variable, fromData(this.machine.context, variable.type, dataAs(value, variable.type)));
  }

  /** Nothing, where it has no value. */
  read(expr: Expr): { data: Data } | undefined {
    try {
      const { isDefined, value } = this.machine.read(expr, this.state);
      return isDefined === smt.TRUE ? { data: dataOf(value) } : undefined;
    } catch (thrown) {
      if (thrown instanceof GaveUp || thrown instanceof Unsupported) return undefined;
      throw thrown;
    }
  }
}

function typeKey(type: Type): string {
  if (type.kind === 'record')
    return `${type.isTuple}{${[...type.fields].map(([name, part]) => `${keyOf(name)}:${typeKey(part)}`)}}`;
  return type.kind === 'array'
    ? `[${typeKey(type.element)}]`
    : type.kind === 'optional'
      ? `${typeKey(type.inner)}?`
      : type.kind;
}

/** Reads the directives of any function on real values, by giving its parameters and its result the types of those. */
export class Claims {
  /** Why the last input that was not admitted could not be judged, if it could not. */
  problem?: string;
  private readonly contracts = new Map<string, Contract>();
  private readonly declared?: Type[];
  private readonly requires: Directive[];

  constructor(
    private readonly unit: Unit,
    private readonly callable: Callable,
    private readonly dialect: Dialect,
  ) {
    const types = ifSupported(() => unit.outline?.().types());
    this.declared = types?.length === callable.parameters.length ? types : undefined;
    this.requires = directivesIn(unit.comments).filter(mayBeRequires);
  }

  admits(args: readonly Value[]): boolean {
    if (this.requires.length === 0) return true;
    for (const scene of this.scenesOf(args)) {
      const { requires, malformed } = scene.contract;
      const lost = malformed.find(({ directive }) => mayBeRequires(directive));
      this.problem = lost && `line ${lost.directive.site.line} has ${lost.problem.construct}`;
      if (!lost) return requires.every(({ expr }) => scene.read(expr)?.data === true);
    }
    return false;
  }

  /** One for each guess at the types that the values leave open. `results` are of one type, and the first is bound. */
  *scenesOf(args: readonly Value[], results: readonly Value[] = []): Generator<Scene> {
    const values = this.withDefaults(args);
    for (const blank of values ? BLANKS : []) {
      const scene = orNoModel(() => this.sceneOf(values as Value[], results, blank));
      if (scene) yield scene;
    }
  }

  /** One value for each parameter. */
  withDefaults(args: readonly Value[]): Value[] | undefined {
    const { parameters } = this.callable;
    if (parameters.some(({ initial }, at) => args[at] === undefined && initial && !('value' in initial)))
      return undefined;
    return parameters.map(({ isRest, initial }, at) =>
      isRest ? { kind: 'list', items: args.slice(at) } : args[at] === undefined ? initial?.value : args[at],
    );
  }

  private sceneOf(values: readonly Value[], results: readonly Value[], blank: Type): Scene {
    const types = values.map((value, at) => {
      const declared = this.declared?.[at];
      return declared && orNoModel(() => [dataAs(value, declared)])
        ? declared
        : orNoModel(() => typeOfAll([value], blank));
    });
    const result = typeOfAll(results, blank);
    const key = `${[...types, result].map((type) => type && typeKey(type))}`;
    const contract = this.contracts.get(key) ?? this.contractFor(types, result);
    this.contracts.set(key, contract);
    const scene = new Scene(contract);
    for (const [at, variable] of contract.procedure.parameters.entries())
      scene.bind(variable, types[at] ? values[at] : 0n);
    if (results.length > 0) scene.bind(contract.result, results[0]);
    return scene;
  }

  /** A parameter without a type is one that no directive can read. */
  private contractFor(types: readonly (Type | undefined)[], result: Type): Contract {
    const { unit, callable } = this;
    const parameters = callable.parameters.map(({ name }, at) => ({ name, type: types[at] ?? INT }));
    const names = callable.parameters.flatMap(({ name, binds }, at): [string, Expr][] => {
      const whole = read(parameters[at] as Variable);
      if (!types[at]) return [];
      return binds
        ? binds.flatMap(([bound, key]) => ifSupported((): [string, Expr][] => [[bound, field(whole, key)]]) ?? [])
        : [[name, whole]];
    });
    const outline = unit.outline?.();
    const resolve: Procedure['resolve'] = (name) =>
      outline?.names.includes(name.replace(/\..*/, '')) ? undefined : outline?.resolve(name);
    const procedure: Procedure = { parameters, result, body: [], names: new Map(names), resolve };
    const { name, qualifiedName, site, comments } = unit;
    // A type that is taken from a value does not tell a member of an enum from a text.
    const dialect = { ...this.dialect, enumOf: undefined };
    return contractOf({ name, qualifiedName, site, comments, lower: () => procedure }, dialect);
  }
}
