import { expect, it } from 'vitest';
import { type Sort, smt } from '../../src/index.js';
import { readSExprs, type SExpr } from '../../src/smtlib/sexpr.js';
import { readValue } from '../../src/smtlib/values.js';

const { INT, BOOL, REAL, FLOAT64, STRING, arraySort, bitVecSort } = smt;
const read = (text: string, sort: Sort): unknown => readValue((readSExprs(text) as SExpr[])[0] as SExpr, sort);
const ROOT = '(root-obj (+ (^ x 2) (- 2)) 1)';
const FORMULA = '(lambda ((i Int)) (+ i 1))';
const CONSTANT = '((as const (Array Int Int)) 0)';

it.each<[string, Sort, unknown]>([
  ['(/ (- 2) 4)', REAL, { numerator: -1n, denominator: 2n }],
  ['(- (/ 1.50 2.0))', REAL, { numerator: -3n, denominator: 4n }],
  [ROOT, REAL, { smtlib: ROOT }],
  ['(fp #b1 #b01111111111 #x8000000000000)', FLOAT64, -1.5],
  ['"""\\u0041\\u{1f600}\\x41"', STRING, '"A😀\\x41'],
  [`(let ((a (store ${CONSTANT} 1 2))) (store a 1 3))`, arraySort(INT, INT), { entries: [[1n, 3n]], otherwise: 0n }],
  ['(lambda ((i Int)) (ite (= i 1) 2 (ite (= 1 i) 3 4)))', arraySort(INT, INT), { entries: [[1n, 2n]], otherwise: 4n }],
  ['(lambda ((i Int)) (not (= i 1)))', arraySort(INT, BOOL), { entries: [[1n, false]], otherwise: true }],
  [FORMULA, arraySort(INT, INT), { smtlib: FORMULA }],
])('reads %s', (text, sort, value) => {
  expect(read(text, sort)).toEqual(value);
});

it.each<[string, Sort]>([
  ['1', BOOL],
  ['1.5', INT],
  ['(div 1 0)', INT],
  ['#b101', bitVecSort(4)],
  ['(fp #b0 #x7f #b0)', FLOAT64],
  ['text', STRING],
])('does not guess at %s', (text, sort) => {
  expect(read(text, sort)).toBeUndefined();
});
