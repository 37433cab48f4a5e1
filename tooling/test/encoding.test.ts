import * as fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { parseSpec } from '../../packages/isl-parser/dist/index.js';
import { createSolver } from '../../packages/smt-bridge/src/solver/create.js';
import { answerOf } from '../../packages/smt-bridge/src/spec/claims.js';
import { Encoder } from '../../packages/smt-bridge/src/spec/encoding/encoder.js';
import { decimal, is } from '../../packages/smt-bridge/src/spec/encoding/value.js';
import { worldAt } from '../../packages/smt-bridge/src/spec/tautologies.js';
import * as smt from '../../packages/smt-bridge/src/terms/index.js';
import { checkCalls } from '../../packages/tristate-eval/dist/index.js';

const RUNS = Number(process.env.FC_RUNS ?? 250);
const solver = createSolver();
afterAll(() => solver.close());

const FIELDS =
  'a: Int, b: Int { min: 0 }, d: Decimal, o: Int?, s: String, t: String?, p: Boolean, xs: List<Int>, r: Point?, c: Colour';
const specOf = (clause) => `domain D { type Point { x: Int, y: Int? } enum Colour { RED GREEN }
  behavior Do { input { ${FIELDS} } output { success: Int } post success { ${clause} } } }`;

const pick = fc.constantFrom;
/** Fills each `_` of one of the patterns, which `;` separates. */
const form = (patterns, ...parts) =>
  fc.tuple(pick(...patterns.split('; ')), ...parts).map(([pattern, ...texts]) => {
    return `(${pattern.replace(/(?<![a-z])_(?![a-z])/g, () => texts.shift())})`;
  });
const nested = (...choices) => fc.oneof({ maxDepth: 2, depthIdentifier: 'expression' }, ...choices);

const { claim } = fc.letrec((tie) => {
  const [number, text, list, truth] = ['number', 'text', 'list', 'truth'].map(tie);
  return {
    number: nested(
      pick('a', 'b', 'd', 'o', 'result', 'r.x', 'r?.y', 'xs[0]', 'xs[1]', '0', '1', '2', '(-3)', '0.1', '2.5'),
      form('_ + _; _ - _; _ * _; _ / _; _ % _; min(_, _); max(_, _); _ ?? _', number, number),
      form('-_; abs(_); floor(_); ceil(_); round(_); round(_, 1)', number),
      form('_ ? _ : _', truth, number, number),
      form('_.length', text),
      form('_.length; sum(_); _.first; count(_, x => x > a); sum(_, x => x * 2)', list),
    ),
    text: nested(pick('s', 't', '""', '"a"', '"ab"', '"é"'), form('_ + _; _ ?? _', text, text)),
    list: pick('xs', 'xs', '[1, 2]', '[a, b, 0]', '[o]'),
    truth: nested(pick('p', 'true', 'false', '(o == null)', '(r != null)', '(c == RED)', 'b.is_valid'), tie('claim')),
    claim: fc.oneof(
      { weight: 4, arbitrary: form('_ < _; _ <= _; _ > _; _ >= _; _ == _; _ != _', number, number) },
      { weight: 3, arbitrary: form('_ and _; _ or _; _ implies _; _ iff _; _ == _', truth, truth) },
      form('not _', truth),
      form('_ == _; _ != _; _.contains(_); _.starts_with(_); _.ends_with(_)', text, text),
      form('all(_, x => x >= _); any(_, x => x == _); none(_, x => x < _); _.contains(_)', list, number),
      form('_ == _; _ < _', number, text),
      form('_.between(_, _)', number, number, number),
    ),
  };
});

const small = fc.integer({ min: -3, max: 3 });
const words = pick('', 'a', 'ab', 'ba', 'é', '😀');
/** Now and then null, although the type may not allow it. */
const loose = (values, freq = 12) => fc.option(values, { freq });
const call = fc.record({
  result: loose(small),
  input: fc.record({
    ...{ a: loose(small), b: small, d: pick(0.1, 0.25, -2.5, 1, 2.5), o: loose(small, 3), s: words },
    ...{ t: loose(words, 3), p: loose(fc.boolean()), xs: fc.array(small, { maxLength: 3 }), c: pick('RED', 'GREEN') },
    r: loose(fc.record({ x: small, y: loose(small, 3) }), 3),
  }),
});

/** Says that the atom has this value. */
function pinned(atom, value) {
  if (value === null || typeof value === 'boolean') return [is(atom.value, String(value))];
  const kind = Array.isArray(value) ? 'list' : typeof value === 'object' ? 'record' : typeof value;
  const { when, shape } = atom.value.find((each) => each.shape.kind === kind);
  if (kind === 'number') return [when, smt.eq(shape.term, decimal(String(value)))];
  if (kind === 'record') return [when, ...[...atom.fields].flatMap(([name, field]) => pinned(field, value[name]))];
  const parts =
    kind === 'list'
      ? atom.items.flatMap((item, at) => (at < value.length ? pinned(item, value[at]) : []))
      : [smt.eq(shape.characters(), smt.str.literal(value))];
  return [when, smt.eq(shape.length, smt.real([...value].length)), ...parts];
}

it('encodes a clause to what the evaluator says of it', { timeout: RUNS * 500 }, async () => {
  const seen = { true: 0, false: 0, unknown: 0, notFollowed: 0 };
  const agrees = fc.asyncProperty(claim, call, async (text, { input, result }) => {
    // Under `and`, a guard that is not met counts as true.
    const { spec } = parseSpec(specOf(`${text} and true`));
    const [clause] = spec.clauses;
    expect(clause.bound).toBeDefined();
    const { status } = checkCalls(spec, [{ v: 1, behavior: 'Do', input, result }]).clauses.find((at) => !at.derived);
    const expected = { proven: 'true', violated: 'false', not_proven: 'unknown' }[status];

    const world = worldAt(clause);
    const [open, strict] = [new Encoder(world, 'open'), new Encoder(world, 'strict')];
    const [may, must] = [answerOf(clause, open), answerOf(clause, strict)];
    const facts = [...pinned(world.input, input), ...pinned(world.result, result), ...world.facts];
    const isPossible = async (formula) => {
      const answer = await solver.check({ assertions: [...facts, formula], values: [] });
      expect(answer.status).not.toBe('unknown');
      return answer.status === 'sat';
    };
    const says = (value) => (expected === 'unknown' ? smt.not(is(value, 'true', 'false')) : is(value, expected));
    const isFollowed = smt.not(smt.or(...strict.gaps));
    const isExact = await isPossible(isFollowed);
    if (isExact || expected !== 'unknown') expect(await isPossible(says(may))).toBe(true);
    expect(await isPossible(smt.and(smt.not(says(must)), smt.or(isFollowed, is(must, 'true', 'false'))))).toBe(false);
    seen[isExact ? expected : 'notFollowed']++;
  });
  await fc.assert(agrees, { seed: 5, numRuns: RUNS });
  if (process.env.FC_RUNS) console.log(seen);
  for (const answer of ['true', 'false', 'unknown']) expect(seen[answer]).toBeGreaterThan(RUNS / 20);
  expect(seen.notFollowed).toBeLessThan(RUNS / 4);
});
