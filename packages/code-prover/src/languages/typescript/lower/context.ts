import type { Check, Effect, Expr, Fault, Label, Statement, Variable } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import type { Binding } from '../source/scopes.js';
import type { Script, Span } from '../source/script.js';
import type { Node } from '../source/syntax.js';
import { unify } from '../types/shapes.js';

/** An expression that JavaScript lets go wrong in silence, so that a replay has to watch it. */
export interface Probe {
  node: Node;
  fault: Fault;
  /** `inherited` is a member such as `constructor`, which every object has. */
  watchesFor: 'undefined' | 'absent' | 'inherited' | 'undefined or inherited';
}

/** What earlier passes over a function found out. A pass that learns something is run again. */
export class Findings {
  readonly types = new Map<Binding | 'result', Type>();
  /** Variables that are read where they may not have been assigned. */
  readonly unset = new Set<Binding>();
  hasGrown = false;
  /** Some object was given a type that has fewer fields. */
  dropsFields = false;

  /** The type of the variable or result, made wide enough for `type`. */
  widen(holder: Binding | 'result', type: Type): Type | undefined {
    const known = this.types.get(holder);
    const wider = known ? unify(known, type) : type;
    if (!wider) return undefined;
    this.types.set(holder, wider);
    this.hasGrown ||= known !== undefined && wider !== known;
    return wider;
  }
}

/** The variables that have a value at a point, or nothing if the point cannot be reached. */
export type Assigned = Set<Binding> | undefined;

function meet(a: Assigned, b: Assigned): Assigned {
  return a && b ? new Set([...a].filter((binding) => b.has(binding))) : (a ?? b);
}

export interface Target {
  label: Label;
  kind: 'break' | 'continue';
  arrivals?: Assigned;
}

/** A statement that `break` or `continue` can name. */
export interface Enclosure {
  names: readonly string[];
  exit: Target;
  next?: Target;
  /** A labelled block is left only by its label. */
  needsLabel?: boolean;
}

/** The state of one pass over a function. */
export class Context {
  readonly findings: Findings;
  /** Set for a constant's initializer. */
  readonly isLoading: boolean;
  readonly variables = new Map<Binding, Variable>();
  /** Those with an annotation. */
  readonly declaredTypes = new Map<Binding | 'result', Type>();
  /** Locals that stand for an expression, as the parameters of a callback do. */
  readonly aliases = new Map<Binding, Expr>();
  /** Expressions that have been evaluated already. */
  readonly evaluated = new Map<Node, Expr>();
  /** The `?.` that have been tested already. */
  readonly passed = new Set<Node>();
  /** The local functions that are being expanded. */
  readonly expanding = new Set<Node>();
  readonly probes: Probe[] = [];
  assigned: Assigned = new Set();
  enclosures: readonly Enclosure[] = [];
  /** Where `return` goes in the callback of `forEach`. */
  callbackEnd?: Target;
  /** The first thing that could not be lowered. */
  failure?: Unsupported;
  expansions = 0;

  constructor(
    readonly script: Script,
    { findings = new Findings(), isLoading = false } = {},
  ) {
    this.findings = findings;
    this.isLoading = isLoading;
  }

  refusal(node: Span, construct: string, suggestion?: string): Unsupported {
    return this.script.refusal(node, construct, suggestion);
  }

  check(node: Span, effect: Effect): Check {
    return { site: this.script.site(node), effect };
  }

  /** The check for a bug that JavaScript lets pass. Inside an optional chain it cannot be watched. */
  silent(node: Node, fault: Fault, watchesFor: Probe['watchesFor']): Check {
    const { node: outer, parent } = this.script.placeOf(node);
    const isLink = parent.type === 'MemberExpression' && parent.object === outer;
    if (isLink && this.script.text(node).includes('?.')) return this.check(node, 'unmodelled');
    this.probes.push({ node, fault, watchesFor });
    return this.check(node, 'continues');
  }

  /** Goes on after a refusal, since later code may widen the type that caused it. */
  attempt<Result>(node: Span, lower: () => Result, fallback: Result): Result {
    try {
      return at(this.script.site(node), lower);
    } catch (thrown) {
      if (!(thrown instanceof Unsupported)) throw thrown;
      this.failure ??= thrown;
      return fallback;
    }
  }

  /** Lowers `node` as if it had been evaluated to `value`. */
  given<Result>(node: Node, value: Expr, lower: () => Result): Result {
    this.evaluated.set(node, value);
    try {
      return lower();
    } finally {
      this.evaluated.delete(node);
    }
  }

  jump(target: Target): Statement {
    target.arrivals = meet(target.arrivals, this.assigned);
    this.assigned = undefined;
    return { kind: target.kind, label: target.label };
  }

  land(target: Target): void {
    this.assigned = meet(this.assigned, target.arrivals);
  }

  /** Lowers two alternatives, each from the present state. */
  fork<Result>(first: () => Result, second: () => Result): [Result, Result] {
    const before = this.assigned && new Set(this.assigned);
    const one = first();
    const after = this.assigned;
    this.assigned = before;
    const other = second();
    this.assigned = meet(after, this.assigned);
    return [one, other];
  }
}
