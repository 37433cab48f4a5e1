import { type Formula, smt } from '@isl-lang/smt-bridge';
import { OPERATORS, type Signature } from '../ir/operators.js';
import type { Check, Expr, ExprOf, Fault, Variable } from '../ir/program.js';
import { Unsupported } from '../ir/unsupported.js';
import { cannotFail, freeVariablesOf } from '../ir/walk.js';
import type { Context } from './context.js';
import { type Float, floatConstant } from './floats/float.js';
import * as exact from './numbers/exact.js';
import { type Num, ZERO } from './numbers/exact.js';
import { MEANINGS } from './operators.js';
import { forEvery, holdsForAll } from './quantify.js';
import { areEqual } from './relations.js';
import { relateToOrigin, sumOver } from './sums.js';
import { type Bindings, type Hazard, type State, Trail } from './trail.js';
import { type Bool, bool, choose, type Fields, fieldsOf, fromData, type List, listOf, type Value } from './values.js';

/** The value of an expression that is no part of the program, and so cannot fail, but only be undefined. */
export interface Reading<Result extends Value = Value> {
  isDefined: Formula;
  value: Result;
  /** Where it has no value, although the language would go on and give it one. */
  isBeyondModel: Formula;
}

function whereItGoesOn({ effect, happens, goesOn = smt.TRUE }: Hazard): Formula {
  return effect === 'unmodelled' || effect === 'continues' ? smt.and(happens, goesOn) : smt.FALSE;
}

function holdsOf({ isDefined, value }: Reading): Formula {
  return smt.and(isDefined, (value as Bool).holds);
}

function isOfItemAlone({ body, index }: ExprOf<'quantifier'>): boolean {
  return cannotFail(body) && !freeVariablesOf(body).includes(index);
}

/** Evaluates expressions. On constants it computes, and on unknowns it builds terms. */
export abstract class Evaluator {
  trail = new Trail();
  /** Only then does a reading tell where it is beyond the model. */
  seeksGaps = false;
  /** Set while a claim is read. */
  protected isReading = false;

  constructor(readonly context: Context) {}

  protected abstract call(expr: ExprOf<'call'>, args: Value[]): Value;

  /** Reads `expr` at a point of the program, and leaves no trace. */
  read(expr: Expr, { reach, bindings }: State): Reading {
    const { context, trail, isReading } = this;
    const outer = context.reach;
    [this.trail, this.isReading] = [new Trail(), true];
    context.reach = smt.TRUE;
    try {
      const value = context.under(reach, () => this.evaluate(expr, bindings));
      // What unrolling cut off would count as undefined, and so drop out of an assumption.
      context.isRestricted ||= this.trail.cutOffs.length > 0;
      const isBeyondModel = this.seeksGaps ? smt.or(...this.trail.hazards.map(whereItGoesOn)) : smt.FALSE;
      return { isDefined: context.reach, value, isBeyondModel };
    } finally {
      [context.reach, this.trail, this.isReading] = [outer, trail, isReading];
    }
  }

  holds(claim: Expr, state: State): Formula {
    return holdsOf(this.read(claim, state));
  }

  evaluate(expr: Expr, bindings: Bindings): Value {
    const { context } = this;
    const evaluate = (part: Expr): Value => this.evaluate(part, bindings);
    context.spend();
    if (context.reach === smt.FALSE) return fromData(context, expr.type);
    switch (expr.kind) {
      case 'literal':
        return fromData(context, expr.type, expr.value);
      case 'read':
        return bindings.get(expr.variable) ?? unassigned(expr.variable);
      case 'operation':
        return this.operate(expr, expr.args.map(evaluate));
      case 'and':
      case 'or': {
        const [{ holds }, isAnd] = [evaluate(expr.left) as Bool, expr.kind === 'and'];
        const [right = bool(smt.FALSE)] = this.split(
          isAnd ? holds : smt.not(holds),
          () => evaluate(expr.right),
          () => undefined,
        );
        return bool(smt[expr.kind](holds, (right as Bool).holds));
      }
      case 'conditional': {
        const { holds } = evaluate(expr.condition) as Bool;
        const [a, b] = this.split(
          holds,
          () => evaluate(expr.whenTrue),
          () => evaluate(expr.whenFalse),
        );
        return a && b ? choose(context, holds, a, b) : (a ?? b ?? fromData(context, expr.type));
      }
      case 'let':
        return this.evaluate(expr.body, new Map(bindings).set(expr.variable, evaluate(expr.value)));
      case 'guard':
        this.require((evaluate(expr.condition) as Bool).holds, expr.fault, expr.check);
        return evaluate(expr.value);
      case 'array':
        return listOf(context, expr.items.map(evaluate), () => (fromData(context, expr.type) as List).at(ZERO));
      case 'record':
        return fieldsOf(expr.fields, evaluate);
      case 'field':
        return (evaluate(expr.record) as Fields).fields.get(expr.name) as Value;
      case 'call':
        return this.call(expr, expr.args.map(evaluate));
      case 'quantifier':
        return this.quantify(expr, bindings);
    }
  }

  /** Runs each side that can be reached, and then joins them. A side that leads nowhere gives nothing. */
  protected split<Result>(condition: Formula, whenTrue: () => Result, whenFalse: () => Result): (Result | undefined)[] {
    const { context } = this;
    const before = context.reach;
    const sides = [whenTrue, whenFalse].map((run, at) => {
      const start = smt.and(before, at === 0 ? condition : smt.not(condition));
      context.reach = start;
      const result = start === smt.FALSE ? undefined : run();
      return { start, end: context.reach, result: context.reach === smt.FALSE ? undefined : result };
    });
    context.reach = sides.every(({ start, end }) => start === end) ? before : smt.or(...sides.map(({ end }) => end));
    return sides.map(({ result }) => result);
  }

  private require(condition: Formula, fault: Fault, { site, effect }: Check, goesOn?: Formula): void {
    const { context } = this;
    if (condition !== smt.TRUE)
      this.trail.hazards.push({ fault, site, effect, happens: smt.and(context.reach, smt.not(condition)), goesOn });
    context.reach = smt.and(context.reach, condition);
  }

  private operate({ operator, check, type }: ExprOf<'operation'>, args: Value[]): Value {
    const { context } = this;
    const { apply, isDefined } = MEANINGS[operator];
    if (check && isDefined)
      this.require(isDefined(context, args, type), (OPERATORS[operator] as Signature).fault as Fault, check);
    else if (check && (operator === 'float.div' || operator === 'float.rem')) {
      const happens = smt.and(context.reach, areEqual(context, args[1] as Value, floatConstant(0)));
      if (happens !== smt.FALSE)
        this.trail.hazards.push({ fault: 'division by zero', site: check.site, effect: 'quiet', happens });
    }
    return context.reach === smt.FALSE ? fromData(context, type) : apply(context, args, type);
  }

  private quantify(expr: ExprOf<'quantifier'>, bindings: Bindings): Value {
    const { context } = this;
    const [from, end] = [expr.from, expr.to].map((bound) => this.evaluate(bound, bindings)) as [Num, Num];
    const items = expr.items && (this.evaluate(expr.items.of, bindings) as List);
    const isPast = items && items.length !== end ? exact.less(items.length, end) : smt.FALSE;
    const span = { from, to: exact.choose(context, isPast, items?.length ?? end, end) };
    const { reach } = context;
    const readAt = (index: Num): Reading => {
      const inner = new Map(bindings).set(expr.index, index);
      if (items && expr.items) inner.set(expr.items.variable, items.at(index));
      return this.read(expr.body, { reach, bindings: inner });
    };
    const check: Check = { site: expr.site, effect: 'unmodelled' };
    const goesOn = this.seeksGaps
      ? smt.not(holdsForAll(context, span, (index) => smt.not(readAt(index).isBeyondModel)))
      : undefined;
    if (expr.operator === 'sum') {
      this.require(
        holdsForAll(context, span, (index) => readAt(index).isDefined),
        'bad argument',
        check,
        goesOn,
      );
      const total = sumOver(context, span, expr.type, (index) => readAt(index).value as Num | Float);
      const variable = expr.items?.variable;
      if (variable && items?.origin && items.length === end && exact.knownValue(from) === 0n && isOfItemAlone(expr)) {
        const addendOf = (item: Value): Num | Float =>
          this.read(expr.body, { reach, bindings: new Map(bindings).set(variable, item) }).value as Num | Float;
        relateToOrigin(context, total, items, expr.type, addendOf);
      }
      return total;
    }
    const flip = expr.operator === 'any' ? smt.not : (formula: Formula): Formula => formula;
    const [isDefined, holds] = forEvery(context, span, 2, (index: Num): Formula[] => {
      const { isDefined, value } = readAt(index);
      return [isDefined, smt.implies(expr.isLenient ? isDefined : smt.TRUE, flip((value as Bool).holds))];
    }) as [Formula, Formula];
    this.require(expr.isLenient ? smt.or(isDefined, smt.not(holds)) : isDefined, 'bad argument', check, goesOn);
    return bool(flip(holds));
  }
}

function unassigned({ name }: Variable): never {
  throw new Unsupported(
    `a use of ${name} where it may have no value`,
    undefined,
    `give ${name} a value before the branch or loop`,
  );
}
