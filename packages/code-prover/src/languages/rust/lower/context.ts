import type { Check, Expr, Site, Variable } from '../../../ir/program.js';
import { at } from '../../../ir/unsupported.js';
import { checkOf } from '../../compiled/arithmetic.js';
import type { Node } from '../../compiled/file.js';
import { Flow, NO_VALUE } from '../../compiled/flow.js';
import { LowerAgain } from '../../compiled/front-end.js';
import { plainType } from '../../compiled/types.js';
import { zeroOf } from '../../compiled/values.js';
import type { Crate } from '../crate.js';
import type { Item, Scope } from '../source/scope.js';
import { type Setting, typeOf } from '../types/annotations.js';
import type { ErrorType } from '../types/errors.js';
import { Inference } from '../types/inference.js';
import { BOOLEAN, NEVER, type RustType, typed, UNIT, unsized, type Value } from '../types/types.js';
import { lowerExpression } from './expressions.js';

export const NOTHING: Value = { expr: NO_VALUE, type: UNIT };
/** The value of what has jumped away. */
export const GONE: Value = { expr: NO_VALUE, type: NEVER };

/** What an `Err` holds. Nothing can be done with it but to pass it on. */
export const ERROR: Value = { expr: NO_VALUE, type: plainType('void', 'an error') };

/** Lowers an expression whose value becomes that of the block, `if` or `match` around it. */
export type Leaf = (node: Node) => Value;

/** A loop or a labelled block. */
export interface Target {
  name?: string;
  isLoop: boolean;
  /** Takes the value of a `break`. */
  receive(value: Value): void;
}

/** The state of one pass over one body. */
export class Context implements Setting {
  readonly crate: Crate;
  readonly owner?: Item;
  scope: Scope;
  readonly mutable = new Set<Variable>();
  readonly targets: Target[] = [];

  /** A constant and a closure have no `exit`. */
  constructor(
    { crate, scope, owner }: Setting,
    readonly flow: Flow,
    readonly inference: Inference,
    public exit?: { type: RustType; rejectsErrors: boolean; error: ErrorType },
  ) {
    [this.crate, this.scope, this.owner] = [crate, scope, owner];
  }

  readonly hole = (node: Node): RustType => this.inference.hole(node);

  readonly value = (node: Node): Value => {
    const { expr, type } = at(this.site(node), () => lowerExpression(this, node));
    return typed(expr, this.inference.settled(type));
  };

  site(node: Node): Site {
    return this.crate.file.siteOf(node);
  }

  check(node: Node): Check {
    return checkOf(this.site(node));
  }

  refuse(node: Node, construct?: string, suggestion?: string): never {
    return this.crate.file.refuse(node, construct, suggestion);
  }

  type(node: Node): RustType {
    return typeOf(this, node);
  }

  /** From left to right. */
  values(nodes: readonly Node[], first?: Value): Value[] {
    return this.flow.operands([
      ...(first ? [(): Value => first] : []),
      ...nodes.map((node) => (): Value => this.value(node)),
    ]);
  }

  coerce({ expr, type }: Value, wanted: RustType): Expr {
    this.inference.unify(wanted, type);
    return type === NEVER ? zeroOf(wanted) : expr;
  }

  condition(node: Node): Expr {
    return this.coerce(this.value(node), BOOLEAN);
  }

  private isStable(expr: Expr): boolean {
    if (expr.kind === 'field') return this.isStable(expr.record);
    if (expr.kind === 'operation' && expr.operator === 'array.length') return this.isStable(expr.args[0] as Expr);
    return expr.kind === 'literal' || (expr.kind === 'read' && !this.mutable.has(expr.variable));
  }

  /** Evaluates it now, so that it may be used later, twice or never. */
  hold({ expr, type }: Value): Value {
    return { expr: this.isStable(expr) ? expr : this.flow.keep(expr), type };
  }

  discard({ expr }: Value): void {
    if (expr.kind !== 'literal' && expr.kind !== 'read') this.flow.emit({ kind: 'evaluate', value: expr });
  }

  choose(condition: Expr, whenTrue: () => Value, whenFalse: () => Value): Value {
    let type = NEVER;
    const side = (lower: () => Value) => (): Expr | undefined => {
      const value = lower();
      type = this.inference.unify(type, value.type);
      if (value.type.kind !== 'void') return typed(value.expr, unsized(value.type)).expr;
      this.discard(value);
      return undefined;
    };
    const expr = this.flow.choose(condition, side(whenTrue), side(whenFalse));
    return { expr: expr ?? NO_VALUE, type };
  }
}

export function lowerConstant(setting: Setting, node: Node, type: RustType): Expr {
  const inference = new Inference();
  for (;;) {
    const context = new Context(setting, new Flow(setting.crate.file), inference);
    try {
      const expr = inference.pass(() => context.coerce(context.value(node), type));
      return context.flow.statements.length === 0 ? expr : context.refuse(node, 'a constant that needs statements');
    } catch (thrown) {
      if (!(thrown instanceof LowerAgain)) throw thrown;
    }
  }
}
