import * as ir from '../../../ir/build.js';
import type { Expr, Label, Site, Statement, Variable } from '../../../ir/program.js';
import { haveSameShape, isScalar, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { canFail, isConstant, scalarOf } from '../values/basics.js';
import { convert } from '../values/convert.js';
import { tryJoin } from '../values/join.js';
import { NEVER, nameOf, retyped } from '../values/types.js';
import { type Local, type Locals, type Scope, type Unusable, withLocal } from './scope.js';

/** The end of a path that will meet others. Statements that adapt its locals can still be put in at `at`. */
export interface Exit {
  locals: Locals;
  block: Statement[];
  at: number;
}

export interface Target {
  exits: Exit[];
  jump: { kind: 'break' | 'continue'; label: Label };
}

export function target(kind: Target['jump']['kind'], label: Label = {}): Target {
  return { exits: [], jump: { kind, label } };
}

/** Collects a function's statements, and knows its locals at the point that has been reached. */
export class Flow {
  statements: Statement[] = [];
  isAlive = true;
  readonly returns: { statement: { kind: 'return'; value: Expr }; site: Site }[] = [];
  /** Of the innermost loop. */
  loop?: { break: Target; continue: Target };
  private readonly variables = new Map<string, Variable[]>();

  constructor(
    public scope: Scope,
    parameters: readonly Variable[],
    /** The function's own. */
    readonly comments: readonly Site[],
  ) {
    // A copy of an argument may be changed in place, so it needs a variable of its own.
    for (const variable of parameters) if (isScalar(variable.type)) this.variables.set(variable.name, [variable]);
  }

  /** A name has one variable for each shape that it takes. */
  variableFor(name: string, type: Type): Variable {
    const all = this.variables.get(name) ?? [];
    const known = all.find((variable) => haveSameShape(variable.type, type));
    if (known) return known;
    const variable = { name, type };
    this.variables.set(name, [...all, variable]);
    return variable;
  }

  setLocal(name: string, local: Local | Unusable): void {
    this.scope = withLocal(this.scope, name, local);
  }

  assign(name: string, value: Expr, { isOwned, inPlace }: { isOwned?: boolean; inPlace?: Site } = {}): void {
    const variable = this.variableFor(name, value.type);
    this.statements.push(ir.assign(variable, value, inPlace));
    this.setLocal(name, {
      value: isConstant(value) ? value : retyped(ir.read(variable), value.type),
      variable,
      isOwned,
    });
  }

  /** Keeps what `value` is now. */
  snapshot(value: Expr, name = 'it'): Expr {
    if (isConstant(value)) return value;
    const variable = { name, type: value.type };
    this.statements.push(ir.assign(variable, value));
    return ir.read(variable);
  }

  evaluate(value: Expr): void {
    if (canFail(value)) this.statements.push({ kind: 'evaluate', value });
  }

  end(statement: Statement): void {
    this.statements.push(statement);
    this.isAlive = false;
  }

  return(value: Expr, site: Site): void {
    const statement = { kind: 'return' as const, value };
    this.returns.push({ statement, site });
    this.end(statement);
  }

  jump({ exits, jump }: Target): void {
    exits.push(this.here());
    this.end(jump);
  }

  /** Lowers into a block of its own, and gives its end if that is reached. */
  nested(scope: Scope, lower: () => void): { block: Statement[]; exits: Exit[] } {
    const outer = { statements: this.statements, scope: this.scope, isAlive: this.isAlive };
    const block: Statement[] = [];
    Object.assign(this, { statements: block, scope, isAlive: true });
    lower();
    const exits = this.isAlive ? [this.here()] : [];
    Object.assign(this, outer);
    return { block, exits };
  }

  /** A side that cannot be taken is left out, since it may well be wrong for these types. */
  branch(condition: Expr, site: Site, side: (outcome: boolean) => void): void {
    const known = scalarOf(condition);
    if (known !== undefined) {
      side(known === true);
      return;
    }
    const whenTrue = this.nested(this.scope, () => side(true));
    const whenFalse = this.nested(this.scope, () => side(false));
    this.statements.push({ kind: 'if', condition, whenTrue: whenTrue.block, whenFalse: whenFalse.block });
    this.meet([...whenTrue.exits, ...whenFalse.exits], site);
  }

  /** Runs `lower` in a block that a jump to `end` leaves. */
  leavable(end: Target, site: Site, lower: () => void): void {
    const { block, exits } = this.nested(this.scope, lower);
    this.meet([...end.exits, ...exits], site);
    // A block that ends in a jump may still get statements before it, so it must not be copied.
    if (end.exits.length > 0 || exits.length === 0)
      this.statements.push({ kind: 'block', label: end.jump.label, body: block });
    else this.statements.push(...block);
  }

  /** Goes on from where these paths meet. */
  meet(exits: readonly Exit[], site: Site): void {
    const locals = this.merged(
      exits.map((exit) => exit.locals),
      site,
    );
    for (const exit of exits) this.adapt(exit, locals, site);
    this.scope = { ...this.scope, locals };
    this.isAlive = exits.length > 0;
  }

  /** A name that some path lacks is left out. */
  merged([first, ...rest]: readonly Locals[], site: Site): Locals {
    const locals = new Map<string, Local | Unusable>();
    for (const [name, local] of first ?? []) {
      const all = [local, ...rest.map((other) => other.get(name))];
      if (all.every((each) => each !== undefined)) locals.set(name, this.mergedLocal(name, all, site));
    }
    return locals;
  }

  /** Moves the locals of one path into the variables that `locals` reads. */
  adapt(exit: Exit, locals: Locals, site: Site): void {
    const moves = [...locals].flatMap(([name, wanted]): Statement[] => {
      const local = exit.locals.get(name);
      if (!local || !('value' in local) || !('value' in wanted) || !wanted.variable) return [];
      return local.variable === wanted.variable
        ? []
        : [ir.assign(wanted.variable, convert(local.value, wanted.value.type, site))];
    });
    exit.block.splice(exit.at, 0, ...moves);
  }

  kept(name: string, type: Type, isOwned?: boolean): Local {
    const variable = this.variableFor(name, type);
    return { value: retyped(ir.read(variable), type), variable, isOwned };
  }

  here(): Exit {
    return { locals: this.scope.locals, block: this.statements, at: this.statements.length };
  }

  private mergedLocal(name: string, all: readonly (Local | Unusable)[], site: Site): Local | Unusable {
    const unusable = all.filter((local) => 'refusal' in local);
    if (unusable[0]) return unusable.find(({ isMessage }) => !isMessage) ?? unusable[0];
    const locals = all as readonly [Local, ...Local[]];
    const isOwned = locals.every((local) => local.isOwned);
    const [first] = locals;
    if (locals.every(({ value, variable }) => value === first.value && variable === first.variable))
      return { ...first, isOwned };
    const type = locals.reduce<Type | undefined>((joined, { value }) => joined && tryJoin(joined, value.type), NEVER);
    if (type) return this.kept(name, type, isOwned);
    const kinds = [...new Set(locals.map(({ value }) => nameOf(value.type)))].join(' or ');
    return {
      refusal: new Unsupported(
        `${name}, which may be ${kinds} after line ${site.line}`,
        undefined,
        'keep it to one type',
      ),
    };
  }
}
