import { expect, it } from 'vitest';
import { createClauseResult } from '../src/index.js';
import { requireLevel } from '../src/internal.js';

const clause = (more) =>
  createClauseResult({ clauseId: 'a', type: 'postcondition', expression: 'x', status: 'proven', ...more });
const proved = (trusted) => clause({ basis: 'proved', reason: 'proved', proofCheck: { steps: 9, trusted } });
const observed = clause({ basis: 'observed', reason: 'held on 2 calls' });
const [PROVE, LINEAR] = [
  'prove it with --impl and @isl:implements, or waive it',
  'use Z3, and state the claim in linear arithmetic without quantifiers; or drop --require checked',
];

it.each([
  ['proved', proved(2)],
  ['checked', proved(0)],
  ['proved', clause({ status: 'violated' })],
  ['checked', clause({ status: 'skipped' })],
])('at the level %s, leaves %j as it is', (level, given) => expect(requireLevel(level, given)).toBe(given));

it.each([
  ['proved', observed, 'a proof for all inputs is required, and it only held on 2 calls', PROVE],
  ['checked', observed, 'a proof for all inputs is required, and it only held on 2 calls', PROVE],
  ['checked', proved(2), 'a checked proof is required, and the kernel could not check 2 steps', LINEAR],
  [
    'checked',
    clause({ basis: 'proved', reason: 'proved by cvc5' }),
    'a checked proof is required, and it is only proved by cvc5',
    LINEAR,
  ],
])('at the level %s, does not accept %j', (level, given, reason, suggestion) => {
  const judged = requireLevel(level, given);
  expect(judged).toMatchObject({
    status: 'not_proven',
    belnap: 'N',
    unknownCategory: 'smt_unknown',
    reason,
    suggestion,
  });
  expect(judged.basis).toBeUndefined();
});
