import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { checkLock, lockSpecs } from '../src/index.js';

async function reasonsAfter(clause: string, from: string, to: string, paths?: string[]): Promise<unknown[]> {
  const spec = `domain D {
    entity Row { key: String [unique], n: Int }
    behavior B { input { row: Row, key: String } post { ${clause} } }
  }`;
  const cwd = folderWith({ 'd.isl': spec });
  await lockSpecs({ cwd, paths: ['d.isl'] });
  writeFileSync(path.join(cwd, 'd.isl'), spec.replace(from, to));
  const { clauses } = await checkLock({ cwd, paths });
  return clauses.filter(({ status }) => status !== 'proven').map(({ reason }) => reason);
}

it.each([
  ['row.is_valid', 'n: Int', 'n: Int, is_valid: Boolean'],
  ['not row.is_valid', 'n: Int', 'n: Int { min: 5 }'],
  ['not input.is_valid', 'n: Int', 'n: Int, m: Int'],
  ['is_valid(row) implies key == "a"', 'n: Int', 'n: Int invariants { n > 5 }'],
  ['not (row is Row)', 'n: Int', 'n: Int { min: 5 }'],
  ['Row.n > 5', 'post', 'output { success: Row } post'],
  ['Row.lookup(key).n > 5', 'n: Int', 'n: Int, id: String'],
  ['all(Row, r => r.n >= old(r.n))', 'n: Int', 'n: Int, id: String'],
])('an addition that changes the meaning of `%s` breaks its seal', async (clause, from, to) => {
  expect(await reasonsAfter(clause, from, to)).toEqual([expect.stringContaining('now stands for something else')]);
});

it.each([
  ['key == "a" implies row.is_valid', 'n: Int', 'n: Int { min: 5 }'],
  ['not row.is_valid', 'key: String [unique], n: Int', 'n: Int\n key: String [unique, indexed]'],
  ['Row.lookup(key: key).n > 5', 'n: Int', 'n: Int, id: String'],
])('one that leaves `%s` as strict is free', async (clause, from, to) => {
  expect(await reasonsAfter(clause, from, to)).toEqual([]);
});

it('does not pass a check of a path that holds no spec', async () => {
  expect(await reasonsAfter('row.n > 0', '', '', ['typo.isl'])).toEqual(['there is no spec at typo.isl']);
});
