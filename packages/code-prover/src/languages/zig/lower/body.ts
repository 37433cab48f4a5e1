import { FALSE, guard, TRUE } from '../../../ir/build.js';
import type { Expr, Fault, Site, Variable } from '../../../ir/program.js';
import { isScalar } from '../../../ir/types.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import { checkOf } from '../../compiled/arithmetic.js';
import { descendantsOf, type Node } from '../../compiled/file.js';
import type { Flow, Local } from '../../compiled/flow.js';
import type { HostType, Typed } from '../../compiled/types.js';
import type { Container, Entity, ZigFunction } from '../module/container.js';
import type { ZigModule } from '../module/module.js';
import { changedIn, nameOf } from '../syntax/nodes.js';
import { coerce } from '../values/coercion.js';
import { folded, isKnown } from '../values/constants.js';
import { BOOLEAN, NEVER, typesIn } from '../values/types.js';
import { lowerExpression } from './expressions.js';

/** Where `return` goes. */
export interface Returns {
  type: HostType;
  succeed(value: Expr): void;
  /** Missing if the function returns no errors. */
  fail?(error: Typed, site: Site): void;
}

/** Something that `break` can leave. */
export interface Exit {
  name?: string;
  isLoop: boolean;
  wanted?: HostType;
  leave(value: Typed): void;
}

/** One for each operand, or made from the operands so far. */
type ResultTypes = readonly (HostType | undefined)[] | ((earlier: readonly Typed[]) => HostType | undefined);

/** The function or constant that is being lowered. */
export class Body {
  returns?: Returns;
  readonly exits: Exit[] = [];
  /** Locals that name a type, a function or a namespace. */
  readonly aliases = new Map<Local, Entity>();
  /** The functions whose bodies are being copied into their callers. */
  inlined: readonly ZigFunction[] = [];
  /** Those declared with `var`. */
  readonly mutable = new Set<Variable>();
  isComptime = false;
  /** Whether a slice of a `var` array would be dead before that array can change. */
  mayBorrow = false;
  /**
   * The types of `@min`, `@max` and branches depend on what the compiler knows. A value is in doubt if it may know
   * more or less than is found here, as for `x < 300` on a u8.
   */
  readonly doubtful = new WeakSet<Expr>();
  doubts = 0;
  /** The innermost one. */
  statement?: Node;
  private readonly types = new Map<Node, HostType>();

  constructor(
    readonly module: ZigModule,
    readonly container: Container,
    readonly flow: Flow,
  ) {}

  siteOf(node: Node): Site {
    return this.module.file.siteOf(node);
  }

  refuse(node: Node, construct?: string, suggestion?: string): never {
    return this.module.file.refuse(node, construct, suggestion);
  }

  /** `wanted` is the result type. The value has yet to be coerced to it. */
  value(node: Node, wanted?: HostType): Typed {
    const before = this.doubts;
    const value = at(this.siteOf(node), () => folded(lowerExpression(this, node, wanted)));
    if (value === NEVER) return value;
    const { ir } = value.type;
    if (ir.kind === 'int' && ir.min !== undefined && ir.min === ir.max) this.doubt();
    if (this.doubts === before && !(this.isComptime && value.expr.kind !== 'literal')) return value;
    const expr = value.expr.kind === 'literal' && value.type.kind !== 'float' ? { ...value.expr } : value.expr;
    this.doubtful.add(expr);
    return { ...value, expr };
  }

  valueAs(node: Node, type: HostType): Typed {
    const value = this.value(node, type);
    return at(this.siteOf(node), () => coerce(value, type));
  }

  /** Emits nothing. It is remembered, since a chain of methods would otherwise take exponential time. */
  typeOfValue(node: Node): HostType {
    const type = this.types.get(node) ?? this.flow.capture(() => this.value(node)).result.type;
    this.types.set(node, type);
    return type;
  }

  truth(node: Node): Expr {
    return this.valueAs(node, BOOLEAN).expr;
  }

  /** From left to right. With a type, an operand is coerced to it. */
  operands(nodes: readonly Node[], types: ResultTypes = []): Typed[] {
    const lowered: Typed[] = [];
    const values = this.flow.operands(
      nodes.map((node, place) => (): Typed => {
        // Zig may read an array or a struct later than it is named.
        if (lowered.some(({ type }) => !isScalar(type.ir)) && changedIn(node).length > 0)
          this.refuse(node, 'an assignment inside an operand', 'move it to a statement of its own');
        const type = typeof types === 'function' ? types(lowered) : types[place];
        lowered.push(type ? this.valueAs(node, type) : this.value(node));
        return lowered[place] as Typed;
      }),
    );
    for (const [place, { expr }] of values.entries())
      if (this.doubtful.has((lowered[place] as Typed).expr)) this.doubtful.add(expr);
    return values;
  }

  /** The variables that it names and that hold an array. */
  arraysIn(node: Node): string[] {
    return descendantsOf(node).flatMap((each) => {
      const local = each.type === 'identifier' && each.field !== 'name' ? this.flow.lookup(nameOf(each)) : undefined;
      const holdsArray =
        local?.variable && typesIn(local.type).some((type) => type.kind === 'array' && type.length !== undefined);
      return holdsArray && this.mutable.has(local.variable as Variable) ? nameOf(each) : [];
    });
  }

  doubt(): void {
    this.doubts++;
  }

  expectNoDoubt(values: readonly Pick<Typed, 'expr'>[], construct: string): void {
    if (values.some(({ expr }) => this.doubtful.has(expr)))
      throw new Unsupported(
        `${construct} whose type depends on what is known at compile time`,
        undefined,
        'give it a type with @as',
      );
  }

  atComptime<Result>(lower: () => Result): Result {
    const { isComptime, returns } = this;
    const exits = this.exits.splice(0);
    [this.isComptime, this.returns] = [true, undefined];
    try {
      return lower();
    } finally {
      [this.isComptime, this.returns] = [isComptime, returns];
      this.exits.push(...exits);
    }
  }

  /** A safety check of the language. */
  require(condition: Expr, fault: Fault, node: Node): void {
    this.flow.emit({ kind: 'evaluate', value: guard(condition, fault, checkOf(this.siteOf(node)), TRUE) });
  }

  fault(fault: Fault, node: Node): Typed {
    this.require(FALSE, fault, node);
    return NEVER;
  }

  /** Evaluates it now, unless it is a constant's name or a part of one. */
  stable({ expr, type }: Typed, name?: string): Typed {
    const isFixed = (each: Expr): boolean =>
      each.kind === 'field' ? isFixed(each.record) : each.kind === 'read' && !this.mutable.has(each.variable);
    return { type, expr: isFixed(expr) || isKnown(expr) ? expr : this.flow.keep(expr, name) };
  }
}
