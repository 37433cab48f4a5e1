import { parseSpec } from '@isl-lang/isl-parser';
import { expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { CodeProver } from '../src/index.js';
import { solver } from './model.js';

async function clausesOf(behavior, file, text) {
  const { spec } = parseSpec(`domain D { behavior B { ${behavior} } }`);
  const { findings } = await new CodeProver({ solver, specs: [spec], cwd: folderWith({ [file]: text }) }).prove(file);
  return findings.map(({ clause }) => clause);
}

it.each([
  [5, 'proven'],
  [7, 'violated'],
])("holds a default of %d against the spec's", async (fallback, status) => {
  const clauses = await clausesOf(
    'input { n: Int = 5 } output { success: Int } post success { result == n }',
    'a.ts',
    `// @isl:implements B\nexport function f(n: number = ${fallback}): number { return n; }`,
  );
  expect(clauses.find(({ expression }) => expression === 'result == n').status).toBe(status);
});

it('takes no member of a plain Enum for the text of its name', async () => {
  const clauses = await clausesOf(
    'input { n: Int } output { success: String } post success { result == "Plan.FREE" }',
    'a.py',
    'from enum import Enum\nclass Plan(Enum):\n    FREE = 1\n# @isl:implements B\ndef f(n: int) -> Plan:\n    return Plan.FREE\n',
  );
  expect(clauses).toMatchObject([{ status: 'not_proven', suggestion: expect.stringContaining('(str, Enum)') }]);
});
