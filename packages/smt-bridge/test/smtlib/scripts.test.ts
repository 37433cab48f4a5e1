import { existsSync } from 'node:fs';
import path from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { folderWith } from '../../../../tooling/support/projects.js';
import { createSolver } from '../../src/index.js';

const solver = createSolver({ timeout: 100_000 });
afterAll(() => solver.close());

const written = path.join(folderWith({}), 'written');

it.each([
  ['(echo "unsat")', "'echo' is not allowed"],
  ['(|echo| "unsat")', "'echo' is not allowed"],
  ['(push 1) (assert false)', "'push' is not allowed"],
  ['(pop 1)', "'pop' is not allowed"],
  ['(reset)', "'reset' is not allowed"],
  ['(reset-assertions)', "'reset-assertions' is not allowed"],
  ['(check-sat-assuming (false))', "'check-sat-assuming' is not allowed"],
  ['(check-sat-using fail)', "'check-sat-using' is not allowed"],
  ['(check-sat false)', 'check-sat takes no arguments'],
  ['(include "other.smt2")', "'include' is not allowed"],
  ['(display unsat)', "'display' is not allowed"],
  ['(simplify unsat)', "'simplify' is not allowed"],
  ['(eval unsat)', "'eval' is not allowed"],
  [`(set-option :regular-output-channel "${written}")`, ':regular-output-channel is not allowed'],
  [`(set-option :diagnostic-output-channel "${written}")`, ':diagnostic-output-channel is not allowed'],
  ['(set-option :trace true)', ':trace is not allowed'],
  ['(set-logic |ALL) (assert false|)', 'set-logic takes the name of one logic'],
  ['unsat', 'this is not a command'],
  [')', "this ')' closes nothing"],
  ['(assert (and true', "this '(' is never closed"],
  ['#| (assert false) |#', 'is no symbol or number'],
])('refuses %s, with its place', async (command, words) => {
  expect(await solver.checkScript(`(declare-const unsat Bool)\r\n  ${command}\r\n(check-sat)`)).toMatchObject({
    status: 'refused',
    reason: expect.stringContaining(words),
    place: { line: 2, column: 3 },
  });
  expect(existsSync(written)).toBe(false);
});

it.each([
  ['a second question', '(check-sat) (check-sat)', 'a second check-sat'],
  ['an assertion after the question', '(check-sat) (assert false)', 'comes after check-sat'],
  ['no question', '(assert false)', 'asks no check-sat'],
  ['a question after exit', '(assert false) (exit) (check-sat)', 'asks no check-sat'],
  ['nothing', '', 'asks no check-sat'],
  ['a new meaning for true', '(define-fun true () Bool false) (assert true) (check-sat)', 'already has a meaning'],
  ['a bar that Z3 would escape', '(declare-const |a\\| Bool) (check-sat)', 'cannot hold a backslash'],
  ['a NUL in a name', '(declare-const |a\0| Bool) (check-sat)', 'control character'],
  ['too deep a term', `(assert ${'(not '.repeat(10_001)}true${')'.repeat(10_002)}`, 'nests deeper'],
  ['too long a text', ' '.repeat(8 * 2 ** 20 + 1), 'larger than 8 MiB'],
])('refuses %s', async (_, script, words) => {
  expect(await solver.checkScript(script)).toMatchObject({ status: 'refused', reason: expect.stringContaining(words) });
});

it.each([
  '(set-info :status unsat)',
  '(set-info :source |\nunsat\n) (assert false) (|)',
  '; (assert false)\n',
  '(declare-const s String) (assert (= s "\nunsat\n"") (assert false) (\\"))',
  '(set-option :print-success true) (get-info :name) (get-value (unsat))',
])('is not taken in by %j', async (text) => {
  expect((await solver.checkScript(`${text} (check-sat) (exit) (assert false)`)).status).toBe('sat');
});

it('passes on only the logic, declarations, definitions and assertions', async () => {
  const source = `\ufeff; a comment\r\n(set-option :produce-models true) (set-logic QF_LIA)\r
    (declare-const x Int) (define-fun big () Bool (> x 1))\r
    (assert (! (and big (< x 2)) :named both)) (check-sat) (get-model) (exit)`;
  expect(await solver.checkScript(source, { proof: true })).toMatchObject({
    status: 'unsat',
    proofCheck: { trusted: 0 },
    script:
      '(set-logic QF_LIA)\n(declare-const x Int)\n(define-fun big () Bool (> x 1))\n' +
      '(assert (! (and big (< x 2)) :named both))\n(check-sat)\n',
  });
});
