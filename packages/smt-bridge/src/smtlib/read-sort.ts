import { arraySort, BOOL, bitVecSort, FLOAT64, INT, REAL, type Sort, STRING } from '../terms/sorts.js';
import type { SExpr } from './sexpr.js';
import { headOf, itemsOf, printSExpr } from './syntax.js';

const NAMED = new Map<string, Sort>([
  ...[BOOL, INT, REAL, STRING, FLOAT64].map((sort): [string, Sort] => [sort.kind, sort]),
  ['(_ FloatingPoint 11 53)', FLOAT64],
]);

/** Nothing for a sort that terms do not have, such as a datatype. */
export function readSort(expr: SExpr): Sort | undefined {
  if (headOf(expr) === 'Array') {
    const [index, element] = itemsOf(expr).slice(1).map(readSort);
    return index && element && arraySort(index, element);
  }
  const text = printSExpr(expr);
  const width = /^\(_ BitVec ([1-9]\d{0,8})\)$/.exec(text)?.[1];
  return width ? bitVecSort(Number(width)) : NAMED.get(text);
}
