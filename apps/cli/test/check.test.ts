import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { BANK_SPEC } from '../../../tooling/support/bank.js';
import { folderWith } from '../../../tooling/support/projects.js';
import { isl } from './isl.js';

const cwd = folderWith({
  'specs/bank.isl': BANK_SPEC,
  'slips.isl': BANK_SPEC.replace('balance >= 0', 'balnace >= 0').replace('amount > 0', 'amount is not too large'),
  'broken.isl': 'entity A { x }\nbehavior B { postcondtions { a } }',
  'imports.isl': 'import { A } from "./gone"\nbehavior B { post { hash(result) == 1 } }',
  'hashes.isl': 'behavior B { post { hash(result) == 1 } }',
  'fns.mjs': 'export const hash = () => 1;',
  'config.json': '{ "spec": "hashes.isl", "functions": "fns.mjs" }',
});
const codes = (...args) =>
  isl(cwd, ['check', '--format', 'json', ...args]).json.files.flatMap(({ diagnostics }) =>
    diagnostics.map(({ code }) => code),
  );

it('passes a clean folder', () => {
  expect(isl(cwd, ['check', 'specs'])).toMatchObject({
    status: 0,
    stdout: '✓ 1 file, 4 clauses: 0 errors, 0 warnings\n',
  });
});

it('shows all errors and warnings in frames', () => {
  const { status, stdout } = isl(cwd, ['check', 'broken.isl', 'slips.isl']);
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "broken.isl:1:12: error unexpected-text: expected a field such as 'name: String', found 'x'
      1 | entity A { x }
        |            ^

    broken.isl:2:14: error misspelt-block: unknown block 'postcondtions'; did you mean 'postconditions'?
      2 | behavior B { postcondtions { a } }
        |              ^^^^^^^^^^^^^

    slips.isl:6:18: warning unknown-name: 'balnace' is not declared; did you mean 'balance'?
      6 |     invariants { balnace >= 0 }
        |                  ^^^^^^^

    slips.isl:11:11: warning informal-clause: this clause is informal and cannot be proven: expected a type, an outcome, null or empty, found 'too'
      11 |     pre { amount is not too large }
         |           ^^^^^^^^^^^^^^^^^^^^^^^

    ✗ 2 files, 4 clauses (1 informal): 2 errors, 2 warnings
    "
  `);
});

it('lists clauses in JSON under the path as given, and passes warnings', () => {
  const { status, json } = isl(cwd, ['check', './slips.isl', '--format', 'json']);
  expect([status, json.files[0].path]).toEqual([0, './slips.isl']);
  expect(json.files[0].clauses[1]).toEqual({
    clauseId: 'Withdraw_pre_11',
    type: 'precondition',
    expression: 'amount is not too large',
    informal: true,
  });
});

it('follows imports unless told not to', () => {
  expect(codes('imports.isl')).toEqual(['import-not-found']);
  expect(codes('imports.isl', '--syntax-only')).toEqual([]);
});

it("knows the config's specs and functions", () => {
  expect(codes('hashes.isl')).toEqual(['unknown-function']);
  expect(codes('--config', 'config.json')).toEqual([]);
});

it.each([
  [['gone.isl'], 'unreadable-file'],
  [['*.gone'], 'unreadable-file'],
  [[], 'invalid-config'],
  [['specs', '--config', 'broken.isl'], 'invalid-config'],
])('fails on %j', (args, code) => {
  expect(isl(cwd, ['check', ...args, '--format', 'json', '--output', 'out.json']).status).toBe(1);
  expect(JSON.parse(readFileSync(path.join(cwd, 'out.json'), 'utf8')).files[0].diagnostics).toMatchObject([{ code }]);
});
