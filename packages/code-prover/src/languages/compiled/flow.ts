import { absent, assign, conditional, FALSE, field, not, operation, read, record, TRUE } from '../../ir/build.js';
import type { Check, Expr, Label, Loop, Site, Statement, Variable } from '../../ir/program.js';
import { BOOL } from '../../ir/types.js';
import { Unsupported } from '../../ir/unsupported.js';
import type { File, Node } from './file.js';
import type { HostType, HostTypeOf, Typed } from './types.js';

/** What a name stands for. Without `variable` it cannot be assigned, and `expr` may be a constant. */
export interface Local extends Typed {
  variable?: Variable;
  /** For a struct that gets its value field by field. */
  parts?: ReadonlyMap<string, Variable>;
}

/** Something that can be read and assigned. Its indexes are evaluated already. */
export interface Place {
  type: HostType;
  parts?: Local['parts'];
  get(): Expr;
  set(value: Expr): void;
}

interface Jump {
  label: Label;
  name?: string;
  /** A `switch` takes a plain `break`, and a `block` only one with its name. */
  kind: 'loop' | 'switch' | 'block';
}

export interface LoopParts {
  node: Node;
  body: Node;
  name?: string;
  /** Without it, the loop ends only by a jump. It may emit statements. */
  condition?(): Expr;
  lowerBody(): void;
  lowerStep?(): void;
  /** Further names for its directives, such as the counter of a loop over a range. */
  names?: ReadonlyMap<string, Expr>;
}

export const NO_VALUE: Expr = absent(undefined, BOOL);

/** The statements of one function, as a front end emits them. */
export class Flow {
  statements: Statement[] = [];
  /** The comments that loops have taken. */
  readonly taken = new Set<Site>();
  private scopes: Map<string, Local>[] = [new Map()];
  private readonly jumps: Jump[] = [];

  constructor(readonly file: File) {}

  emit(statement: Statement): void {
    this.statements.push(statement);
  }

  lookup(name: string): Local | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  /** In the innermost scope only. */
  isDeclaredHere(name: string): boolean {
    return this.scopes.at(-1)?.has(name) ?? false;
  }

  bind(name: string, local: Local): void {
    this.scopes.at(-1)?.set(name, local);
  }

  /** Without `value`, the function is refused if the variable may be read before it is assigned. */
  declare(name: string, type: HostType, value?: Expr): Variable {
    const variable = { name, type: type.ir };
    if (value) this.emit(assign(variable, value));
    this.bind(name, { type, variable, expr: read(variable) });
    return variable;
  }

  /** The function is refused if the struct may be read before all its fields are assigned. */
  declareByField(name: string, type: HostTypeOf<'struct'>): void {
    const parts = new Map([...type.fields].map(([key, { ir }]) => [key, { name: `${name}.${key}`, type: ir }]));
    this.bind(name, { type, parts, expr: record(new Map([...parts].map(([key, variable]) => [key, read(variable)]))) });
  }

  /** Evaluates `value` now. */
  keep(value: Expr, name = 'kept'): Expr {
    if (value.kind === 'literal') return value;
    const variable = { name, type: value.type };
    this.emit(assign(variable, value));
    return read(variable);
  }

  /** Runs `lower` in a scope of its own, and gives what it emitted without adding that. */
  capture<Result>(lower: () => Result): { statements: Statement[]; result: Result } {
    const outer = this.statements;
    this.statements = [];
    this.scopes.push(new Map());
    try {
      const result = lower();
      return { statements: this.statements, result };
    } finally {
      this.scopes.pop();
      this.statements = outer;
    }
  }

  scoped<Result>(lower: () => Result): Result {
    const { statements, result } = this.capture(lower);
    for (const statement of statements) this.emit(statement);
    return result;
  }

  /** Lowers operands from left to right. Where one emits statements, those before it are evaluated first. */
  operands(lowerers: readonly (() => Typed)[]): Typed[] {
    let values: Typed[] = [];
    for (const lower of lowerers) {
      const { statements, result } = this.capture(lower);
      if (statements.length > 0)
        values = values.map(({ expr, type }) => ({ type, expr: type.kind === 'untyped' ? expr : this.keep(expr) }));
      for (const statement of statements) this.emit(statement);
      values.push(result);
    }
    return values;
  }

  branch(condition: Expr, whenTrue: () => void, whenFalse?: () => void): void {
    this.emit({
      kind: 'if',
      condition,
      whenTrue: this.capture(whenTrue).statements,
      whenFalse: whenFalse ? this.capture(whenFalse).statements : [],
    });
  }

  /** A branch that has a value. A side that gives none has left, by `return` or the like. */
  choose(condition: Expr, whenTrue: () => Expr | undefined, whenFalse: () => Expr | undefined): Expr | undefined {
    const sides = [this.capture(whenTrue), this.capture(whenFalse)];
    const [a, b] = sides.map(({ result }) => result);
    if (a && b && sides.every(({ statements }) => statements.length === 0)) return conditional(condition, a, b);
    const variable = (a ?? b) && { name: 'chosen', type: ((a ?? b) as Expr).type };
    const [first = [], second = []] = sides.map(({ statements, result }) =>
      variable && result ? [...statements, assign(variable, result)] : statements,
    );
    this.emit({ kind: 'if', condition, whenTrue: first, whenFalse: second });
    return variable && read(variable);
  }

  /** `&&` or `||`. */
  junction(kind: 'and' | 'or', left: Expr, lowerRight: () => Expr): Expr {
    const { statements, result: right } = this.capture(lowerRight);
    if (statements.length === 0) return { kind, type: BOOL, left, right };
    const again = (): Expr => {
      for (const statement of statements) this.emit(statement);
      return right;
    };
    return this.choose(kind === 'and' ? left : not(left), again, () => (kind === 'and' ? FALSE : TRUE)) as Expr;
  }

  private within<Result>(jump: Jump, lower: () => Result): { statements: Statement[]; result: Result } {
    this.jumps.push(jump);
    try {
      return this.capture(lower);
    } finally {
      this.jumps.pop();
    }
  }

  /** Something that `break` can leave. `lower` gets the label, for a jump that the source does not spell. */
  block(kind: 'switch' | 'block', name: string | undefined, lower: (label: Label) => void): void {
    const label = {};
    this.emit({ kind: 'block', label, body: this.within({ label, name, kind }, () => lower(label)).statements });
  }

  jump(kind: 'break' | 'continue', name?: string): void {
    const target = this.jumps.findLast((each) =>
      name === undefined ? each.kind === 'loop' || (each.kind === 'switch' && kind === 'break') : each.name === name,
    );
    if (!target || (kind === 'continue' && target.kind !== 'loop'))
      throw new Unsupported(`a ${kind} that leaves no loop`);
    this.emit({ kind, label: target.label });
  }

  loop({ node, body, name, condition, lowerBody, lowerStep, names }: LoopParts): void {
    const { file } = this;
    const label = {};
    const visible = new Map([
      ...this.scopes.flatMap((scope) => [...scope].map(([key, { expr }]) => [key, expr] as const)),
      ...(names ?? []),
    ]);
    const inside = (lower: () => void): Statement[] => this.within({ label, name, kind: 'loop' }, lower).statements;
    const test = this.within({ label, name, kind: 'loop' }, () => condition?.() ?? TRUE);
    const isPlain = test.statements.length === 0;
    const leave: Statement = {
      kind: 'if',
      condition: not(test.result),
      whenTrue: [{ kind: 'break', label }],
      whenFalse: [],
    };
    const statements = [...(isPlain ? [] : [...test.statements, leave]), ...inside(lowerBody)];
    // Inner loops have taken theirs by now.
    const around = [...file.commentsAbove(node.start, /'?\w+\s*:/g), ...file.commentsFirstIn(body)];
    const comments = around.filter((comment) => !this.taken.has(comment));
    for (const comment of comments) this.taken.add(comment);
    const site = file.siteOf({ start: node.start, end: Math.max(body.start, node.start + 1) });
    const loop: Loop = {
      kind: 'loop',
      label,
      condition: isPlain ? test.result : TRUE,
      body: statements,
      step: lowerStep ? inside(lowerStep) : [],
      site,
      comments,
      names: visible,
    };
    this.emit(loop);
  }

  variablePlace(name: string): Place {
    const { variable, type, expr, parts } = this.lookup(name) ?? {};
    if (parts && type && expr) {
      const set = (value: Expr): void => {
        const whole = this.keep(value);
        for (const [key, each] of parts) this.emit(assign(each, field(whole, key)));
      };
      return { type, parts, get: (): Expr => expr, set };
    }
    if (!variable || !type || !expr) throw new Unsupported(`a change to ${name}, which is no local variable`);
    return { type, get: (): Expr => expr, set: (value: Expr): void => this.emit(assign(variable, value)) };
  }

  /** Structs and arrays are values in these languages, so a change to a part is a new whole. */
  fieldPlace(owner: Place, name: string): Place {
    const { type } = owner;
    const own = type.kind === 'struct' ? type.fields.get(name) : undefined;
    if (!own || type.kind !== 'struct') throw new Unsupported(`the field ${name} of ${type.name}`);
    const variable = owner.parts?.get(name);
    if (variable)
      return {
        type: own,
        get: (): Expr => read(variable),
        set: (value: Expr): void => this.emit(assign(variable, value)),
      };
    const changed = (value: Expr): Expr =>
      record(
        new Map([...type.fields.keys()].map((key) => [key, key === name ? value : field(owner.get(), key)])),
        type.ir as { isTuple?: boolean },
      );
    return {
      type: own,
      get: (): Expr => field(owner.get(), name),
      set: (value: Expr): void => owner.set(changed(value)),
    };
  }

  itemPlace(owner: Place, index: Expr, check: Check): Place {
    const { type } = owner;
    if (type.kind !== 'array' || type.length === undefined)
      throw new Unsupported(
        'a change to an item of a slice',
        undefined,
        'slices are read-only here: return the new values',
      );
    const at = this.keep(index, 'index');
    const get = (): Expr => operation('array.get', [owner.get(), at], { check });
    return {
      type: type.element,
      get,
      set: (value: Expr): void => owner.set(operation('array.set', [owner.get(), at, value], { check })),
    };
  }
}
