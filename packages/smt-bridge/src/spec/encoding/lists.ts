import * as smt from '../../terms/index.js';
import type { Formula } from '../../terms/term.js';
import { calculate } from './operators.js';
import { anyOf, choose, GUESS, just, type List, NO, number, only, UNKNOWN, type Value, ZERO } from './value.js';

export function listOf(items: readonly Value[]): Value {
  const item = (index: number): Value => items[index] ?? UNKNOWN;
  return just({ kind: 'list', length: smt.real(items.length), reach: items.length, item });
}

function has({ length }: List, index: number): Formula {
  return smt.gt(length, smt.real(index));
}

function indicesOf({ reach }: List): number[] {
  return Array.from({ length: reach }, (_, index) => index);
}

export function itemAt(list: List, index: number): Value {
  return only(has(list, index), index < list.reach ? list.item(index) : GUESS);
}

/** One of the items within reach may decide it, however long the list is. */
export function someItem(list: List, test: (item: Value, index: number) => Value): Value {
  const tests = indicesOf(list).map((index) => choose(has(list, index), test(list.item(index), index), NO));
  return anyOf(...tests, choose(has(list, list.reach), GUESS, NO));
}

export function total(list: List, amountOf: (item: Value, index: number) => Value): Value {
  let sum = number(ZERO);
  for (const index of indicesOf(list)) {
    const amount = amountOf(list.item(index), index);
    const isNumeric = amount.every(({ shape }) => ['number', 'null', 'other'].includes(shape.kind));
    if (!isNumeric) return GUESS;
    sum = choose(has(list, index), calculate('+', sum, amount), sum);
  }
  return choose(has(list, list.reach), GUESS, sum);
}
