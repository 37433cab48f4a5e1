import { afterAll, describe, expect, it } from 'vitest';
import { createSolver, type Formula, type Model, smt, type Term } from '../../src/index.js';
import { pigeons, SOLVERS } from './solvers.js';

const { int, real, bv, fp, str, array } = smt;
const [x, y] = [smt.variable('x', smt.INT), smt.variable('y', smt.INT)];
const byte = (value: number): ReturnType<typeof bv.literal> => bv.literal(value, 8);
const [f, s] = [fp.literal, str.literal];
const fraction = (numerator: bigint, denominator: bigint): object => ({ numerator, denominator });
const TEXTS = ['', 'a "quoted" |bar| ;(', 'line\nbreak\0', 'é😀', '\\u{41}\\', '\n(error "no")\n'];
const FLOATS = [0, -0, 0.1, -5e-324, Number.MAX_VALUE, Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];

/** Each term with the value that it must have, so that both the printing and the decoding are held to it. */
const VALUES: Record<string, [Term, unknown][]> = {
  Booleans: [
    [smt.lt(int(1), int(2)), true],
    [smt.implies(smt.ge(int(2), int(2)), smt.gt(int(2), int(2))), false],
  ],
  integers: [
    [int(-(10n ** 40n) - 1n), -(10n ** 40n) - 1n],
    [smt.mul(smt.sub(int(2), int(5)), smt.neg(int(4))), 12n],
    [smt.div(int(-7), int(2)), -4n],
    [smt.mod(int(-7), int(-2)), 1n],
    [smt.floor(real(-1, 2)), -1n],
    [smt.ite(smt.le(int(1), int(0)), int(1), int(2)), 2n],
  ],
  reals: [
    [real(-2, 6), fraction(-1n, 3n)],
    [smt.divide(smt.toReal(int(6)), real(3)), fraction(2n, 1n)],
    [smt.add(real(1, 10), real(1, 10n ** 30n)), fraction(10n ** 29n + 1n, 10n ** 30n)],
  ],
  'bit-vectors': [
    [bv.literal(-1, 65), 2n ** 65n - 1n],
    [bv.add(byte(200), byte(100)), 44n],
    [bv.sub(byte(1), bv.mul(byte(16), byte(17))), 241n],
    [bv.concat(bv.udiv(byte(-7), byte(2)), bv.sdiv(byte(-7), byte(2))), 0x7cfdn],
    [bv.concat(bv.urem(byte(-7), byte(2)), bv.srem(byte(-7), byte(2))), 0x01ffn],
    [bv.concat(bv.ushr(byte(128), byte(1)), bv.sshr(byte(128), byte(1))), 0x40c0n],
    [bv.xor(bv.and(byte(12), byte(10)), bv.or(bv.shl(byte(1), byte(4)), byte(17))), 25n],
    [bv.concat(bv.not(byte(1)), bv.neg(byte(1))), 0xfeffn],
    [bv.concat(bv.zeroExtend(byte(-1), 12), bv.signExtend(byte(-1), 12)), 0x0fffffn],
    [bv.extract(byte(0b10110), 4, 2), 5n],
    [bv.toInt(bv.fromInt(int(-1), 8)), 255n],
    [
      smt.and(
        bv.slt(byte(-1), byte(0)),
        bv.ult(byte(0), byte(-1)),
        bv.sle(byte(-1), byte(1)),
        bv.ule(byte(1), byte(-1)),
      ),
      true,
    ],
  ],
  floats: [
    ...FLOATS.map((value): [Term, number] => [f(value), value]),
    [fp.add(f(0.1), f(0.2)), 0.1 + 0.2],
    [fp.div(fp.sub(f(1), f(3)), fp.mul(f(3), f(1.1))), -2 / (3 * 1.1)],
    [fp.neg(fp.sqrt(fp.abs(f(-2)))), -Math.SQRT2],
    [fp.rem(f(5), f(3)), -1],
    [fp.round(f(2.5), 'nearest'), 2],
    [fp.round(f(2.5), 'away'), 3],
    [fp.round(f(-0.5), 'up'), -0],
    [fp.round(f(-0.5), 'down'), -1],
    [fp.round(f(-1.5), 'zero'), -1],
    [fp.fromReal(real(1, 3)), 1 / 3],
    [fp.toReal(f(0.375)), fraction(3n, 8n)],
    [fp.sub(fp.fromUnsigned(byte(-1)), fp.fromSigned(byte(-1))), 256],
    [bv.concat(fp.toSigned(f(-1.9), 8), fp.toUnsigned(f(200.9), 8)), 0xffc8n],
    [smt.and(fp.eq(f(0), f(-0)), fp.le(f(0), f(-0)), fp.lt(f(1), f(2)), fp.isNegative(f(-0)), fp.isZero(f(-0))), true],
    [smt.and(fp.isNaN(fp.div(f(0), f(0))), fp.isInfinite(fp.div(f(1), f(0)))), true],
    [smt.or(smt.eq(f(0), f(-0)), fp.eq(f(Number.NaN), f(Number.NaN))), false],
  ],
  strings: [
    ...TEXTS.map((text): [Term, string] => [s(text), text]),
    [str.length(s('é😀')), 2n],
    [str.substring(str.concat(s('ab'), s('cd')), int(1), int(2)), 'bc'],
    [smt.and(str.startsWith(s('abc'), s('a')), str.endsWith(s('abc'), s('c')), str.contains(s('abc'), s('b'))), true],
    [str.lt(s('b'), s('ab')), false],
  ],
  arrays: [
    [array.store(array.filled(smt.INT, int(7)), int(-1), int(2)), { entries: [[-1n, 2n]], otherwise: 7n }],
    [array.store(array.filled(smt.INT, smt.FALSE), int(3), smt.TRUE), { entries: [[3n, true]], otherwise: false }],
    [array.select(array.filled(smt.INT, s('a')), int(1)), 'a'],
  ],
};

for (const { name, options, isMissing } of SOLVERS) {
  describe.skipIf(isMissing)(name, () => {
    const solver = createSolver({ ...options, timeout: 100_000 });
    afterAll(() => solver.close());

    async function modelOf(assertions: Formula[], values?: Term[]): Promise<Model> {
      const answer = await solver.check({ assertions, values });
      if (answer.status !== 'sat') throw new Error(JSON.stringify(answer));
      return answer.model;
    }

    it.each(Object.entries(VALUES))('gives exact %s', async (_, cases) => {
      const variables = cases.map(([term], at) => smt.variable(`v${at}`, term.sort));
      const model = await modelOf(cases.map(([term], at) => smt.eq(variables[at] as Term, term)));
      expect(variables.map((variable) => model.get(variable))).toEqual(cases.map(([, value]) => value));
    });

    it('takes any text as a name', async () => {
      const variables = [...TEXTS, 'and', 't.0', '%0020', ' '].map((text) => smt.variable(text, smt.INT));
      const model = await modelOf(variables.map((variable, at) => smt.eq(variable, int(at))));
      expect(variables.map((variable) => Number(model.get(variable)))).toEqual([...variables.keys()]);
    });

    it('gives the values of the terms that were asked for, and no others', async () => {
      const sum = smt.add(x, y);
      const model = await modelOf([smt.eq(x, int(2)), smt.eq(y, int(3))], [sum]);
      expect(model.get(smt.add(x, y))).toBe(5n);
      expect(() => model.get(x)).toThrow('did not ask for the value of x');
    });

    it('decides quantifiers and free functions', async () => {
      const g = smt.uninterpreted('g', [smt.INT], smt.INT);
      const grows = smt.forall([x], smt.and(smt.gt(g(x), x), smt.gt(g(x), int(0))));
      expect((await solver.check({ assertions: [grows, smt.lt(g(y), y)] })).status).toBe('unsat');
      const model = await modelOf([smt.exists([x], smt.and(smt.lt(y, x), smt.lt(x, int(2)))), smt.ge(y, int(0))]);
      expect(model.get(y)).toBe(0n);
    });

    it('has its proof checked, or says why not', async () => {
      const answer = await solver.check({ assertions: [smt.lt(x, y), smt.lt(y, smt.add(x, int(1)))], proof: true });
      const check =
        options.solver === 'cvc5' ? { unchecked: expect.stringContaining('cvc5') } : { proofCheck: { trusted: 0 } };
      expect(answer).toMatchObject({ status: 'unsat', ...check });
    });

    it('answers queries that are asked at once, each by itself', async () => {
      const numbers = Array.from({ length: 20 }, (_, at) => BigInt(at));
      const models = await Promise.all(numbers.map((number) => modelOf([smt.eq(x, int(number))])));
      expect(models.map((model) => model.get(x))).toEqual(numbers);
    });

    it('gives the values of a script', async () => {
      const answer =
        await solver.checkScript(`(declare-const |a b| Int) (declare-fun r () Real) (declare-const s String)
        (declare-datatype Coin ((heads) (tails))) (declare-const coin Coin) (declare-fun g (Int) Int)
        (assert (and (= |a b| 9007199254740993) (= (* 3.0 r) 1.0) (= s "é") (distinct coin heads) (= (g 1) 2)))
        (check-sat)`);
      expect(answer.status === 'sat' && answer.model).toEqual({
        'a b': { $isl: 'bigint', value: '9007199254740993' },
        r: { $isl: 'opaque', value: '1/3' },
        s: 'é',
        coin: { $isl: 'opaque', value: 'tails' },
        g: { $isl: 'opaque', value: expect.stringContaining('(lambda') },
      });
    });

    it('gives no answer after an error, says where it is, and goes on', async () => {
      const answer = await solver.checkScript('(assert false)\n  (assert (> nowhere 0))\n(check-sat)');
      expect(answer).toMatchObject({ status: 'unknown', category: 'smt_unknown', place: { line: 2, column: 3 } });
      expect(answer).toHaveProperty('reason', expect.stringContaining('nowhere'));
      expect((await modelOf([smt.eq(x, int(1))])).get(x)).toBe(1n);
    });

    it('gives up on a hard query, and goes on', async () => {
      const hasty = createSolver({ ...options, timeout: 3000 });
      const hard = await hasty.checkScript(pigeons());
      const easy = await hasty.check({ assertions: [smt.lt(x, x)] });
      await hasty.close();
      expect([hard, easy]).toMatchObject([{ status: 'unknown', category: 'timeout' }, { status: 'unsat' }]);
    });
  });
}
