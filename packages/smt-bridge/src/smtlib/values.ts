import { inspect } from 'node:util';
import type { ArrayValue, Rational, Unreadable } from '../solver/types.js';
import type { ArraySort, Sort } from '../terms/sorts.js';
import { withoutLets } from './lets.js';
import { readBits, readFloat, readRational, readString } from './literals.js';
import type { SExpr } from './sexpr.js';
import { headOf, itemsOf, printSExpr, symbolOf } from './syntax.js';

export type Value = boolean | bigint | number | string | Rational | Unreadable | ArrayValue<Value, Value>;

/** An array before its parts are read. Of two entries for one index, the first counts. */
type Table = ArrayValue<SExpr, SExpr>;

const truth = (value: boolean): SExpr => ({ kind: 'symbol', text: String(value), offset: 0 });

/** The indices at which `condition` holds, if it only compares `parameter` with some. */
function indicesWhere(condition: SExpr | undefined, parameter: string | undefined): SExpr[] | undefined {
  const operands = itemsOf(condition).slice(1);
  if (headOf(condition) === 'or') {
    const parts = operands.map((operand) => indicesWhere(operand, parameter));
    return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
  }
  const others = operands.filter((operand) => symbolOf(operand) !== parameter);
  return headOf(condition) === '=' && operands.length === 2 && others.length === 1 ? others : undefined;
}

function tableOfLambda([, parameters, body]: readonly SExpr[]): Table | undefined {
  const parameter = headOf(itemsOf(parameters)[0]);
  const entries: Table['entries'] = [];
  let rest = body;
  while (headOf(rest) === 'ite') {
    const [, condition, element, otherwise] = itemsOf(rest);
    const indices = indicesWhere(condition, parameter);
    if (!indices || !element) return undefined;
    for (const index of indices) entries.push([index, element]);
    rest = otherwise;
  }
  // An array of Booleans may end in the condition itself.
  const isNegated = headOf(rest) === 'not';
  const members = indicesWhere(isNegated ? itemsOf(rest)[1] : rest, parameter);
  for (const index of members ?? []) entries.push([index, truth(!isNegated)]);
  return rest && { entries, otherwise: members ? truth(isNegated) : rest };
}

function tableOf(expr: SExpr): Table | undefined {
  const stored: Table['entries'] = [];
  let items = itemsOf(expr);
  for (; symbolOf(items[0]) === 'store' && items.length === 4; items = itemsOf(items[1])) {
    stored.push([items[2] as SExpr, items[3] as SExpr]);
  }
  const [head, otherwise] = items;
  if (headOf(head) === 'as' && symbolOf(itemsOf(head)[1]) === 'const')
    return otherwise && { entries: stored, otherwise };
  const base = symbolOf(head) === 'lambda' ? tableOfLambda(items) : undefined;
  return base && { entries: [...stored, ...base.entries], otherwise: base.otherwise };
}

function readArray(expr: SExpr, sort: ArraySort): Value | undefined {
  const table = tableOf(expr);
  const otherwise = table && readExact(table.otherwise, sort.element);
  if (!table || otherwise === undefined) return undefined;
  const entries = new Map<string, [Value, Value]>();
  for (const entry of table.entries.toReversed()) {
    const [index, element] = [readExact(entry[0], sort.index), readExact(entry[1], sort.element)];
    if (index === undefined || element === undefined) return undefined;
    entries.set(inspect(index, { depth: null, maxArrayLength: null, maxStringLength: null }), [index, element]);
  }
  return { entries: [...entries.values()], otherwise };
}

function readExact(expr: SExpr, sort: Sort): Value | undefined {
  switch (sort.kind) {
    case 'Bool':
      return symbolOf(expr) === 'true' || (symbolOf(expr) === 'false' ? false : undefined);
    case 'Int': {
      const number = readRational(expr);
      return number?.denominator === 1n ? number.numerator : undefined;
    }
    case 'Real':
      return readRational(expr);
    case 'BitVec':
      return readBits(expr, sort.width);
    case 'Float64':
      return readFloat(expr);
    case 'String':
      return readString(expr);
    case 'Array':
      return readArray(expr, sort);
  }
}

/** Nothing, if `expr` is no value of `sort`. Only a real or an array can be `Unreadable`. */
export function readValue(expr: SExpr, sort: Sort): Value | undefined {
  const mayBeUnreadable = expr.kind === 'list' && (sort.kind === 'Real' || sort.kind === 'Array');
  return readExact(withoutLets(expr), sort) ?? (mayBeUnreadable ? { smtlib: printSExpr(expr) } : undefined);
}
