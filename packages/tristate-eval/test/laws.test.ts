import { kleeneAnd, kleeneNot, kleeneOr } from '@isl-lang/evidence';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkCalls } from '../src/index.js';
import { call, judge, specFor } from './helpers.js';

const oneOf = (...values) => fc.constantFrom(...values);
const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((texts) => texts.join(''));

const { condition } = fc.letrec((tie) => ({
  number: fc.oneof(
    { maxDepth: 2 },
    oneOf(
      '0',
      '1',
      '2',
      'n',
      'm',
      '(m ?? 1)',
      'result.n',
      'xs.length',
      'xs[0]',
      'sum(xs)',
      'max(xs)',
      'Box.n',
      'Box.count',
      'Box.lookup(id).n',
      'old(Box.lookup(id).n)',
      'Box.count(n: n)',
      'xs.distinct().length',
      'xs.index_of(n)',
      'Box.lookup(n: n).n',
    ),
    joined('(', tie('number'), oneOf(' + ', ' - ', ' * ', ' / '), tie('number'), ')'),
    joined('count(x in xs: x > ', tie('number'), ')'),
  ),
  condition: fc.oneof(
    { maxDepth: 3 },
    oneOf(
      'flag',
      'm == null',
      'Box.exists(id)',
      'no Box created',
      'xs.is_unique',
      'xs.is_sorted',
      'n.is_valid',
      'id never_logged',
      'xs == [0, 1]',
      'Box.lookup(id) == old(Box.lookup(id))',
    ),
    joined(tie('number'), oneOf(' == ', ' != ', ' < ', ' >= '), tie('number')),
    joined(tie('number'), ' in xs'),
    joined('not (', tie('condition'), ')'),
    joined('(', tie('condition'), oneOf(') and (', ') or (', ') implies (', ') iff ('), tie('condition'), ')'),
    joined(oneOf('all', 'any', 'none'), '(b in Box: b.n <= ', tie('number'), ')'),
  ),
}));

const shape = {
  declarations: 'entity Box { id: String [unique], n: Int [min: 0, immutable]\n invariants { n < 2 } }',
  input: 'id: String, n: Int { max: 1 }, m: Int?, flag: Boolean, xs: List<Int>',
  result: '{ n: Int }',
};
const small = fc.integer({ min: -1, max: 2 });
const id = oneOf('anna', 'bert', 'cleo');
const state = fc.record({ Box: fc.array(fc.record({ id, n: small }), { maxLength: 3 }) });
const calls = fc.array(
  fc
    .record({
      input: fc.record({
        id,
        n: small,
        m: fc.option(small),
        flag: fc.boolean(),
        xs: fc.array(small, { maxLength: 3 }),
      }),
      result: fc.record({ n: small }),
      before: state,
      after: state,
      logs: fc.array(id, { maxLength: 1 }),
    })
    .map((parts) => call(JSON.parse(JSON.stringify(parts)))),
  { minLength: 1, maxLength: 3 },
);
const statuses = (clause, recorded) =>
  Object.fromEntries(
    checkCalls(specFor(clause, shape), recorded).clauses.map(({ clauseId, status }) => [clauseId, status]),
  );

function placesIn(owner, keys = Object.keys(owner)) {
  return keys.flatMap((key) => [
    [owner, key],
    ...(owner[key] && typeof owner[key] === 'object' ? placesIn(owner[key]) : []),
  ]);
}

it('gives the same statuses in any order of calls', () => {
  const shuffled = calls.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  fc.assert(
    fc.property(condition, shuffled, (clause, [first, second]) => {
      expect(statuses(clause, second)).toEqual(statuses(clause, first));
    }),
  );
});

it('lets redaction neither decide an unknown clause nor flip a decided one', () => {
  const seen = new Set();
  fc.assert(
    fc.property(condition, calls, fc.array(fc.nat(), { minLength: 1, maxLength: 3 }), (clause, recorded, picks) => {
      const redacted = structuredClone(recorded);
      const places = redacted.flatMap((each) =>
        [each.input, each.result, each.before, each.after, each.logs].flatMap((part) => placesIn(part)),
      );
      for (const [owner, key] of picks.map((pick) => places[pick % places.length])) owner[key] = '[REDACTED]';
      const before = statuses(clause, recorded);
      for (const [clauseId, status] of Object.entries(statuses(clause, redacted))) {
        expect([before[clauseId], 'not_proven']).toContain(status);
        seen.add(`${before[clauseId]} ${status}`);
      }
    }),
    { numRuns: Number(process.env.FC_RUNS ?? 1000) },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(['violated not_proven', 'proven not_proven', 'proven proven', 'violated violated']),
  );
});

it("follows Kleene's tables", () => {
  const leaf = oneOf(['true', true], ['false', false], ['input.absent', undefined]);
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 4 },
      leaf,
      tie('formula').map(([text, value]) => [`not (${text})`, kleeneNot(value)]),
      fc
        .tuple(
          tie('formula'),
          oneOf(['and', kleeneAnd], ['or', kleeneOr], ['implies', (a, b) => kleeneOr(kleeneNot(a), b)]),
          tie('formula'),
        )
        .map(([left, [word, operate], right]) => [`(${left[0]}) ${word} (${right[0]})`, operate(left[1], right[1])]),
    ),
  }));
  fc.assert(
    fc.property(formula, ([text, value]) => {
      expect(judge(`true and (${text})`, {}).triStateResult).toBe(value ?? 'unknown');
    }),
  );
});

it('computes on decimals exactly, on the fast paths and off them', () => {
  const digits = fc.oneof(
    fc.bigInt(-999n, 999n),
    fc.bigInt(-(10n ** 15n), 10n ** 15n),
    fc.bigInt(-(10n ** 25n), 10n ** 25n),
  );
  const decimal = fc.tuple(digits, fc.nat(9));
  fc.assert(
    fc.property(decimal, decimal, ([a, p], [b, q]) => {
      const [left, right] = [`(${a}e-${p})`, `(${b}e-${q})`];
      const [x, y] = [a * 10n ** BigInt(q), b * 10n ** BigInt(p)];
      const facts = [
        `${left} + ${right} == ${x + y}e-${p + q}`,
        `${left} - ${right} == ${x - y}e-${p + q}`,
        `${left} * ${right} == ${a * b}e-${p + q}`,
        `(${left} < ${right}) == ${x < y}`,
      ];
      if (b !== 0n) facts.push(`${left} / ${right} * ${right} == ${left}`, `${left} % ${right} == ${x % y}e-${p + q}`);
      for (const fact of facts) expect(judge(fact, {}).status, fact).toBe('proven');
      expect(judge(`${left} + ${right} == ${x + y + 1n}e-${p + q}`, {}).status).toBe('violated');
    }),
  );
});

it('finds the same rows through its index as by a scan', () => {
  const key = fc.oneof({ arbitrary: fc.nat(60).map(String), weight: 150 }, oneOf(null, 7, '[REDACTED]'));
  fc.assert(
    fc.property(
      fc.array(key, { minLength: 40, maxLength: 50 }),
      fc.array(key, { minLength: 6, maxLength: 8 }),
      (ids, wanted) => {
        const parts = { input: { wanted }, after: { Box: ids.map((each) => ({ id: each })) } };
        const status = (clause) =>
          judge(clause, structuredClone(parts), {
            declarations: 'entity Box { id: String? }',
            input: 'wanted: List<String?>',
          }).status;
        const total = wanted.flatMap((one) => ids.filter((each) => each === one)).length;
        expect(status(`sum(w in wanted: Box.count(id: w)) == ${total}`)).toBe(
          status(`sum(w in wanted: count(b in Box: b.id == w)) == ${total}`),
        );
      },
    ),
  );
});
