import { expect, it } from 'vitest';
import { checkCalls } from '../src/index.js';

const HIDDEN = { $isl: 'redacted' };
const input = {
  phrase: 'open-sesame',
  password: 'hunter2!',
  pin: 42,
  codes: [7, 8],
  name: 'ann',
  extra: { otp: 5, copy: 'hunter2!' },
  contact: 'ann@example.com',
};

function valuesOf(clause: string, pin = 'Int'): unknown {
  const spec = `domain D {
    entity Token { id: String, owner: String [pii], uses: Int }
    behavior B {
      input { phrase: String [secret], password: String, pin: ${pin}, codes: List<Int> [secret], name: String, extra: Any, contact: String }
      post { ${clause} }
    }
  }`;
  const after = { Token: [{ id: 't', owner: 'open-sesame', uses: 3 }] };
  const { clauses } = checkCalls(spec, [{ v: 1, behavior: 'B', input, result: 1, after }]);
  return clauses.find(({ status }) => status === 'violated')?.counterexample?.values;
}

it.each([
  'phrase.length == 1',
  'len(phrase) + 1 == 1',
  'count(codes, c => c > 0) == 1',
  'password.length == 1',
  'input.password.toUpperCase() == "x"',
  'len(extra.copy) == 1',
  'contact.split("@")[0] == "x"',
  'pin * 2 == 1',
  'extra.otp == 1',
  'extra["otp"] == 1',
  'all([password], p => p.length == 1)',
])('hides what is computed from a secret: %s', (clause) => {
  expect(valuesOf(clause)).toMatchObject({ left: HIDDEN });
});

it('hides a small secret that breaks its type', () => {
  expect(valuesOf('true', 'Int { min: 1000 }')).toMatchObject({ found: HIDDEN });
});

it.each([
  ['name.length == 1', 3],
  ['Token.count == 9', 1],
  ['Token.lookup(owner: phrase).uses == 1', 3],
])('shows what a secret only picks, or has no part in: %s', (clause, left) => {
  expect(valuesOf(clause)).toMatchObject({ left });
});
