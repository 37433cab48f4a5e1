import { parseSpec, type Spec } from '@isl-lang/isl-parser';
import { Checker } from '@isl-lang/tristate-eval';
import { Expressions } from '@isl-lang/tristate-eval/internal';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { realize } from '../src/draw/draft.js';
import { hintsOf } from '../src/draw/hints.js';
import { solveStarvedGoals } from '../src/draw/solve.js';
import { subjectsOf } from '../src/draw/subjects.js';
import { callNow, TypeDrawer } from '../src/draw/types.js';

const DECLARATIONS = `enum Level { LOW, HIGH = 9 }
type Even = Int where this % 2 == 0
type Tree { size: Int { min: 1 }, children: List<Tree>, next: Tree? }
entity Stay { nights: Int { min: 1 }, guests: Int  invariants { guests <= nights } }`;

function specOf(input: string, clauses = ''): Spec {
  const { spec, diagnostics } = parseSpec(`${DECLARATIONS}\nbehavior Do {\n input { ${input} }\n ${clauses}\n}`);
  if (!spec || diagnostics.length > 0) throw new Error(JSON.stringify(diagnostics));
  return spec;
}

function drawerFor(type: string) {
  const spec = specOf(`x: ${type}`);
  const [types, checker] = [new TypeDrawer(hintsOf(spec), new Expressions([spec]), false), new Checker(spec)];
  const input = spec.behaviors[0]?.input ?? { kind: 'any' };
  const fits = (draft: unknown) => checker.violationsOf({ ...callNow(draft), behavior: 'Do' }).length === 0;
  return { valid: types.valid(input), broken: types.broken(input), fits };
}

function drawn(input: string, clauses = ''): Record<string, unknown>[] {
  const spec = specOf(input, clauses);
  const drafts = subjectsOf([spec], new Expressions([spec]))[0]?.inputs(false).drafts ?? fc.constant({});
  return fc
    .sample(drafts, { numRuns: 600, seed: 1, unbiased: true })
    .map((draft) => realize(draft, { now: 0 }) as never);
}

describe.each([
  'Int { min: -5, max: 1000 }',
  'Int { gt: 0, multiple_of: 25 }',
  'Int { values: [3, 77] }',
  'BigInt { min: 10 }',
  'Even',
  'Decimal { min: 0.01, max: 99.99, precision: 2 }',
  'Decimal { gt: 0, lt: 1 }',
  'String { length: 300 }',
  'String { min_length: 3, max_length: 8, pattern: /^[a-z_]+$/ }',
  'String { pattern: /^(?=.*[A-Z])(?=.*\\d).{8,}$/ }',
  'String { pattern: /^ab-\\d{4}$/i }',
  ...'email uuid url hostname ip date datetime e164 slug hex base64'
    .split(' ')
    .map((name) => `String { format: ${name} }`),
  'Email?',
  'Timestamp { min: "2030-01-01T00:00:00Z" }',
  'Duration { min: 1s, max: 15.minutes }',
  'List<Level> { min_items: 2, unique_items }',
  'List<Int { positive }> { max_length: 50 }',
  'Map<String, Decimal { min: 0 }> { non_empty }',
  'Tree',
  'Stay',
])('%s', (type) => {
  test('is drawn so that it fits, and so that it does not', () => {
    const { valid, broken, fits } = drawerFor(type);
    fc.assert(fc.property(valid, fits), { numRuns: 60 });
    fc.assert(
      fc.property(broken ?? valid, (draft) => !fits(draft)),
      { numRuns: 30 },
    );
  });
});

test.each(['Int', 'Boolean', 'Level', '"asc" | "desc"', 'Set<String>', 'Timestamp?', 'Any'])(
  '%s has no value of its kind that breaks it',
  (type) => {
    const { valid, broken, fits } = drawerFor(type);
    fc.assert(fc.property(valid, fits), { numRuns: 60 });
    expect(broken).toBeUndefined();
  },
);

test('draws the bounds, the constants of the clauses, and the values beside them', () => {
  const inputs = drawn(
    'n: Int { min: 10, max: 5000 }, code: String',
    'post success { n > 777 and code == "VIP" implies result }',
  );
  expect(inputs.map(({ n }) => n)).toEqual(expect.arrayContaining([9, 10, 776, 777, 778, 5000, 5001]));
  expect(inputs.filter(({ n, code }) => Number(n) > 777 && code === 'VIP').length).toBeGreaterThan(20);
});

test('mostly meets the preconditions, and also breaks each alone', () => {
  const counts = new Map<string, number>();
  for (const { a, b, c } of drawn('a: Int, b: Int, c: Int', 'pre { a > 0 and b > a; c == b }') as Record<
    string,
    number
  >[]) {
    const key = [a > 0, b > a, c === b].map(Number).join('');
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  expect(counts.get('111')).toBeGreaterThan(250);
  for (const key of ['011', '101', '110']) expect(counts.get(key)).toBeGreaterThan(10);
});

test('leaves out an optional or defaulted input, and gives null only for the optional one', () => {
  const inputs = drawn('note: String?, size: Int = 3');
  const kinds = (name: string) => new Set(inputs.map((input) => (input[name] === null ? 'null' : typeof input[name])));
  expect(kinds('note')).toEqual(new Set(['undefined', 'null', 'string']));
  expect(kinds('size')).toEqual(new Set(['undefined', 'number']));
});

test('asks the solver where drawing starves, and only there', async () => {
  const noSolver = { solver: 'cvc5', solverPath: '/no/such/solver' } as const;
  const spec = specOf('a: Int, b: Int', 'pre { 3 * a + 7 * b == 100003; a - b > 4000; b > 2000 }');
  const { Do: inputs = [] } = await solveStarvedGoals([spec], {}, {});
  const meeting = (inputs as Record<string, number>[]).filter(
    ({ a, b }) => 3 * a + 7 * b === 100003 && a - b > 4000 && b > 2000,
  );
  expect(meeting).toHaveLength(4);
  expect(await solveStarvedGoals([spec], {}, noSolver)).toEqual({});
  const easy = specOf('a: Int', 'pre { a > 0 }');
  expect(subjectsOf([easy], new Expressions([easy]))[0]?.inputs(false).starved).toEqual([]);
});
