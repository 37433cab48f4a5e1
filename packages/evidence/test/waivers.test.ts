import { expect, it } from 'vitest';
import { applyWaivers, buildResult, createClauseResult, waiverSchema } from '../src/index.js';
import { warnOfUnusedWaivers } from '../src/internal.js';

const clause = (clauseId, status, behavior = 'Login') =>
  createClauseResult({ clauseId, status, behavior, type: 'invariant', expression: `${clauseId} is fast` });
const statuses = (clauses, ...waivers) =>
  applyWaivers(
    clauses,
    waivers.map((waiver) => ({ reason: 'reviewed', ...waiver })),
  ).clauses.map(({ status }) => status);

it('skips a clause named by its id or its text, and no other', () => {
  const clauses = [clause('a', 'not_proven'), clause('b', 'not_proven'), clause('c', 'not_proven')];
  expect(statuses(clauses, { clause: 'a' }, { clause: '- b  is fast' }, { clause: 'c is' })).toEqual([
    'skipped',
    'skipped',
    'not_proven',
  ]);
});

it('narrows a waiver to one behavior', () => {
  const clauses = [clause('a', 'not_proven'), clause('a', 'not_proven', 'Logout')];
  expect(statuses(clauses, { clause: 'a is fast', behavior: 'Logout' })).toEqual(['not_proven', 'skipped']);
});

it('warns of a waived violation, and of a waiver that matches nothing', () => {
  const [clauses, waivers] = [
    [clause('a', 'violated')],
    [
      { clause: 'a', reason: 'known' },
      { clause: 'z', reason: 'old' },
    ],
  ];
  expect(applyWaivers(clauses, waivers).warnings).toMatchObject([{ code: 'waived-violation' }]);
  expect(warnOfUnusedWaivers(clauses, waivers)).toMatchObject([{ message: expect.stringContaining("'z'") }]);
});

it('proves nothing by waiving everything', () => {
  const { clauses } = applyWaivers([clause('a', 'proven')], [{ clause: 'a', reason: 'why not' }]);
  expect(buildResult({ clauses }).verdict).toBe('INCOMPLETE_PROOF');
});

it.each([{ clause: 'a' }, { clause: 'a', reason: ' ' }])('refuses %j, which gives no reason', (waiver) => {
  expect(waiverSchema.safeParse(waiver).success).toBe(false);
});

it.each([
  [{ clause: '  - a -\n b ' }, { expression: 'a - b' }, 'skipped'],
  [{ clause: 'a b' }, { expression: 'a - b' }, 'violated'],
  [{ clause: 'ab' }, { expression: 'a b' }, 'violated'],
  [{ clause: 'a', behavior: 'User' }, { behavior: undefined, entity: 'User' }, 'skipped'],
  [{ clause: 'a', behavior: 'User' }, { behavior: undefined, entity: 'Order' }, 'violated'],
  [{ clause: 'a' }, { type: 'seal' }, 'violated'],
])('with the waiver %j, a violated clause with %j is %s', (waiver, fields, status) => {
  expect(statuses([{ ...clause('a', 'violated'), ...fields }], waiver)).toEqual([status]);
});

it('gives the reason of the waiver, and warns only of what was violated', () => {
  const location = { line: 1, column: 2 };
  const results = [{ ...clause('a', 'violated'), sourceLocation: location }, clause('b', 'not_proven')];
  const waivers = ['a', 'b'].map((id) => ({ clause: id, reason: `${id} is known` }));
  const { clauses, warnings } = applyWaivers(results, waivers);
  expect(clauses.map(({ reason }) => reason)).toEqual(['waived: a is known', 'waived: b is known']);
  expect(warnings).toEqual([{ code: 'waived-violation', message: 'the waived clause a is violated', location }]);
  expect(warnOfUnusedWaivers(results, [...waivers, { clause: 'z', reason: 'old' }])).toEqual([
    { code: 'unused-waiver', message: "the waiver of 'z' matches no clause; correct or remove it" },
  ]);
});
