import type { Call } from '@isl-lang/evidence';
import type { ExpressionOf } from '@isl-lang/isl-parser';
import { addToTotal } from '../values/arithmetic.js';
import { decoderFor } from '../values/decode.js';
import { not } from '../values/kleene.js';
import { isList, misuse, type Truth, Unknown, type Value } from '../values/value.js';
import { compile, compileTest } from './expression.js';
import { cellOf, type Evaluator, meaningOf, type Scope } from './scope.js';

/** Binds each item in turn, until `visit` returns true. Returns an unknown if there is no list to walk. */
export type Walk = (call: Call, visit: (item: Value, call: Call) => boolean) => Unknown | undefined;

export function compileWalk(node: ExpressionOf<'quantifier'>, scope: Scope): Walk {
  const collection = compile(node.collection, scope);
  const { binds } = meaningOf(scope, node);
  const cell = cellOf(scope, binds);
  const decodeItem = decoderFor(binds?.type);
  const { budget } = scope.runtime;
  return (call: Call, visit: (item: Value, call: Call) => boolean): Unknown | undefined => {
    const items = collection(call);
    if (!isList(items)) return misuse(node.operator, items);
    // The invariants of a recursive type may enter this walk again.
    const outer = cell.value;
    budget.spend(items.length + 1);
    for (let at = 0; at < items.length; at++) {
      cell.value = decodeItem(items[at]);
      if (visit(cell.value, call)) break;
    }
    cell.value = outer;
    return undefined;
  };
}

function compileProjection(node: ExpressionOf<'quantifier'>, walk: Walk, scope: Scope): Evaluator {
  const body = compile(node.body, scope);
  if (node.operator === 'sum') {
    let sum: Value | undefined;
    // One visitor for all calls, since a new closure on each is a measurable cost.
    const addItem = (_: Value, call: Call): boolean => {
      const item = body(call);
      sum = addToTotal(sum, item);
      return false;
    };
    return (call: Call): Value => {
      const outer = sum;
      sum = undefined;
      const total = walk(call, addItem) ?? sum ?? 0;
      sum = outer;
      return total;
    };
  }
  return (call: Call): Value => {
    const values: Value[] = [];
    return walk(call, (): boolean => values.push(body(call)) < 0) ?? values;
  };
}

export function compileQuantifier(node: ExpressionOf<'quantifier'>, scope: Scope): Evaluator {
  const { operator } = node;
  const walk = compileWalk(node, scope);
  if (operator === 'map' || operator === 'sum') return compileProjection(node, walk, scope);
  const test = compileTest(node.body, scope);
  if (operator === 'all' || operator === 'any' || operator === 'none') {
    const decisive = operator !== 'all';
    return (call: Call): Value => {
      let isFound: Truth = false;
      const unknown = walk(call, (): boolean => {
        const truth = test(call);
        if (truth === decisive) isFound = true;
        else if (isFound === false && truth instanceof Unknown) isFound = truth;
        return isFound === true;
      });
      return unknown ?? (operator === 'any' ? isFound : not(isFound));
    };
  }
  return (call: Call): Value => {
    const kept: Value[] = [];
    let doubt: Unknown | undefined;
    const unknown = walk(call, (item: Value): boolean => {
      const truth = test(call);
      if (truth === true) kept.push(item);
      else if (truth !== false) doubt = truth;
      return doubt !== undefined || (truth === true && operator === 'find');
    });
    return unknown ?? doubt ?? (operator === 'count' ? kept.length : operator === 'find' ? (kept[0] ?? null) : kept);
  };
}
