import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { folderWith } from '../../../../tooling/support/projects.js';
import { type Answer, createSolver, type Query, smt } from '../../src/index.js';
import { type CacheOptions, withCache } from '../../src/internal.js';

const real = createSolver();
afterAll(() => real.close());

const x = smt.variable('x', smt.INT);
const between = (low: bigint, high: bigint): Query => ({
  assertions: [smt.gt(x, smt.int(low)), smt.lt(x, smt.int(high))],
  proof: true,
});
const [EMPTY, ONLY_ONE] = [between(0n, 1n), between(0n, 2n)];

/** One run, which says whether the solver was asked. */
async function ask(
  folder: string,
  query: Query,
  more: Partial<CacheOptions> = {},
): Promise<Answer & { isHit: boolean }> {
  let isHit = true;
  const check = (asked: Query): Promise<Answer> => {
    isHit = false;
    return real.check(asked);
  };
  const solver = withCache({ check, close: async () => {} }, { folder, of: {}, recheck: false, ...more });
  const answer = await solver.check(query);
  await solver.close();
  return { ...answer, isHit };
}

const entriesIn = (folder: string): string[] =>
  readdirSync(folder).flatMap((name) => (name.endsWith('.json') ? [path.join(folder, name)] : []));

async function cacheWith(query: Query): Promise<{ folder: string; file: string; entry: Record<string, unknown> }> {
  const folder = folderWith({});
  await ask(folder, query);
  const [file = ''] = entriesIn(folder);
  return { folder, file, entry: JSON.parse(readFileSync(file, 'utf8')) };
}

it.each([false, true])('gives a proof again, with recheck %s', async (recheck) => {
  const folder = path.join(folderWith({}), 'new/cache');
  const first = await ask(folder, EMPTY);
  expect(first).toMatchObject({ status: 'unsat', proofCheck: { trusted: 0 }, isHit: false });
  expect(await ask(folder, EMPTY, { recheck })).toEqual({ ...first, isHit: true });
  expect(readFileSync(path.join(folder, '.gitignore'), 'utf8')).toBe('*\n');
});

it('keeps the values of every sort', async () => {
  const table = smt.array.store(smt.array.filled(smt.INT, smt.FALSE), smt.int(3n), smt.TRUE);
  const values = [
    ...[smt.TRUE, smt.int(-(2n ** 70n)), smt.divide(smt.real(-1n), smt.real(3n)), table],
    ...[smt.str.literal('é"\u{1F600}\n'), smt.bv.literal(200n, 8)],
    ...[-0, Number.NaN, -Infinity, 0.1].map(smt.fp.literal),
  ];
  const folder = folderWith({});
  const [first, second] = [
    await ask(folder, { assertions: [], values }),
    await ask(folder, { assertions: [], values }),
  ];
  const read = (answer: Answer): unknown => answer.status === 'sat' && values.map((term) => answer.model.get(term));
  expect([first.status, second.isHit]).toEqual(['sat', true]);
  expect(read(second)).toEqual(read(first));
});

it('tells apart the asked values, the wish for a proof, and the solvers', async () => {
  const { folder } = await cacheWith(ONLY_ONE);
  const of = { solverPath: path.join(folderWith({ z3: 'one build' }), 'z3') };
  const hits = [
    await ask(folder, { ...ONLY_ONE, values: [] }),
    await ask(folder, { ...ONLY_ONE, proof: false }),
    await ask(folder, ONLY_ONE, { of }),
    await ask(folder, ONLY_ONE, { of }),
  ];
  writeFileSync(of.solverPath, 'another build');
  expect([...hits, await ask(folder, ONLY_ONE, { of })].map(({ isHit }) => isHit)).toEqual([
    false,
    false,
    false,
    true,
    false,
  ]);
});

it('keeps no unknown', async () => {
  const [folder, closed] = [folderWith({}), createSolver()];
  await closed.close();
  expect((await withCache(closed, { folder, of: {}, recheck: false }).check(EMPTY)).status).toBe('unknown');
  expect(readdirSync(folder)).toEqual([]);
});

it.each([
  ['is cut short', (): string => '{"version":1,'],
  ['is null', (): string => 'null'],
  ['has another version', (entry: object): string => JSON.stringify({ ...entry, version: 2 })],
  ['is of another query', (entry: object): string => JSON.stringify({ ...entry, hash: '0' })],
  ['has a value of another sort', (entry: object): string => JSON.stringify({ ...entry, values: [true] })],
  ['says unsat and no more', (entry: object): string => JSON.stringify({ ...entry, status: 'unsat' })],
])('replaces an entry that %s', async (_, damage) => {
  const { folder, file, entry } = await cacheWith(ONLY_ONE);
  writeFileSync(file, damage(entry));
  expect(await ask(folder, ONLY_ONE)).toMatchObject({ status: 'sat', isHit: false });
  expect(await ask(folder, ONLY_ONE)).toMatchObject({ status: 'sat', isHit: true });
});

it('answers although nothing can be stored', async () => {
  const { folder, file } = await cacheWith(EMPTY);
  rmSync(file);
  mkdirSync(file);
  expect(await ask(folder, EMPTY)).toMatchObject({ status: 'unsat', isHit: false });
  expect(readdirSync(folder)).toHaveLength(2);
  expect((await ask(path.join(folder, '.gitignore/cache'), EMPTY)).status).toBe('unsat');
});

describe('with recheck, a forged unsat', () => {
  const proofCheck = { steps: 1, trusted: 0 };
  it.each([
    ['without a proof', async (): Promise<object> => ({ unchecked: 'take my word' })],
    ['with the proof of another query', async (): Promise<object> => ({ ...(await cacheWith(EMPTY)).entry })],
    ['that asserts false', async (): Promise<object> => ({ proofCheck, proof: '((proof (asserted false)))' })],
    [
      'with a step that the kernel would trust',
      async (): Promise<object> => ({ proofCheck, proof: '((proof (sk false)))' }),
    ],
  ])('%s is solved again', async (_, forge) => {
    const { folder, file, entry } = await cacheWith(ONLY_ONE);
    writeFileSync(file, JSON.stringify({ ...entry, ...(await forge()), hash: entry.hash, status: 'unsat' }));
    expect(await ask(folder, ONLY_ONE)).toMatchObject({ status: 'unsat', isHit: true });
    expect(await ask(folder, ONLY_ONE, { recheck: true })).toMatchObject({ status: 'sat', isHit: false });
  });
});

it('drops the entry that was used longest ago, and nothing that is not its own', async () => {
  const folder = folderWith({ 'notes.txt': '' });
  const [used, unused, added] = [between(0n, 5n), between(0n, 6n), between(0n, 7n)];
  for (const query of [used, unused]) await ask(folder, query);
  for (const file of entriesIn(folder)) utimesSync(file, 1000, 1000);
  await ask(folder, used);
  await ask(folder, added, { maxBytes: 2 * 4096 });
  const hits = [await ask(folder, used), await ask(folder, added), await ask(folder, unused)];
  expect(hits.map(({ isHit }) => isHit)).toEqual([true, true, false]);
  expect(readdirSync(folder)).toContain('notes.txt');
});
