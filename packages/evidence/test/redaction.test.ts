import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Call, callSchema, createClauseResult, type Json, Redactor } from '../src/index.js';
import { encodeValue } from '../src/values.js';

const HIDDEN = { $isl: 'redacted' };

function knowing(...secrets: Json[]): Redactor {
  const redactor = new Redactor();
  redactor.learn(secrets, true);
  return redactor;
}

describe('by field name', () => {
  it('hides marked fields at any depth, and keeps null', () => {
    const value: Json = { rows: [{ salary: { net: 1 }, name: 'Ada' }, { salary: null }] };
    expect(new Redactor({ fields: ['salary'] }).value(value)).toEqual({
      rows: [{ salary: HIDDEN, name: 'Ada' }, { salary: null }],
    });
  });

  it('hides credentials even when personal data is allowed', () => {
    const value = { password_hash: 'x', apiKey: 'y', email: 'ada@example.com', shipping: 1 };
    const safe = { ...value, password_hash: HIDDEN, apiKey: HIDDEN };
    expect(new Redactor({ redactPii: false }).value(value)).toEqual(safe);
    expect(new Redactor().value(value)).toEqual({ ...safe, email: HIDDEN });
  });

  it('reaches into maps and sets', () => {
    const value = encodeValue([new Map([['password', 'x']]), new Set(['hunter2', 'a']), new Map([['hunter2', 1]])]);
    expect(knowing('hunter2').value(value)).toEqual([
      { $isl: 'map', value: [['password', HIDDEN]] },
      { $isl: 'set', value: [HIDDEN, 'a'] },
      HIDDEN,
    ]);
  });
});

describe('by look', () => {
  it.each([
    ...['ada@example.com', '123-45-6789', '4242 4242 4242 4242', '+44 20 7946 0958', '203.0.113.7'],
    ...[`ghp_${'a'.repeat(36)}`, `AKIA${'A'.repeat(16)}`, `eyJ${'a'.repeat(12)}.bbbb.cccc`, 'Bearer abcdefgh12'],
  ])('hides %s', (secret) => {
    expect(new Redactor().text(`got ${secret} today`)).toBe('got [REDACTED] today');
  });

  it.each(['2026-03-01T10:00:00.000Z', '4242 4242 4242 4241', 'version 1.2.3', 'balance 1000000'])(
    'leaves %s',
    (text) => expect(new Redactor().text(text)).toBe(text),
  );
});

describe('by learned value', () => {
  it('hides it inside other text, also escaped and URL-encoded', () => {
    const text = 'a "b&c, {"p":"a \\"b&c"}, ?p=a%20%22b%26c';
    expect(knowing('a "b&c').text(text)).toBe('[REDACTED], {"p":"[REDACTED]"}, ?p=[REDACTED]');
  });

  it('leaves no tail of overlapping secrets', () => {
    expect(knowing('abcdef', 'defghi').text('<abcdefghi>')).toBe('<[REDACTED]>');
  });

  it('drops a whole value that holds it', () => {
    expect(knowing('hunter2', 4321).value(['is hunter2', 4321, 7])).toEqual([HIDDEN, HIDDEN, 7]);
  });

  it('leaves it nowhere in a call', () => {
    fc.assert(
      fc.property(fc.stringMatching(/^Q[a-z0-9]{5,20}$/), fc.string(), (secret, noise) => {
        const text = `${noise}${secret}${noise}`;
        const call: Call = {
          ...{ v: 1, behavior: 'Login', input: { answer: secret, [text]: 1 }, logs: [text], test: text },
          error: { code: text, message: text },
          after: { User: encodeValue([{ note: text, seen: new Set([text]), by: new Map([[text, 1]]) }]) },
        };
        const safe = new Redactor({ fields: ['answer'] }).call(call);
        expect(JSON.stringify(callSchema.parse(safe))).not.toContain(secret);
      }),
    );
  });

  it('leaves it nowhere in a clause result', () => {
    const clause = createClauseResult({
      ...{ clauseId: 'c', type: 'postcondition', expression: 'x', status: 'violated', reason: 'left hunter2' },
      counterexample: { input: { password: 'hunter2' }, values: { left: 'hunter2' }, confirmed: true },
    });
    expect(JSON.stringify(new Redactor().clause(clause))).not.toContain('hunter2');
  });
});

// A quadratic scan of a million characters would not end within the limit that catches hangs.
it.each(['a', 'a.', 'a@', 'a@a-', '1', '1 ', '+1', 'eyJ-', '://a:', '-----BEGIN ', '$2a', 'password', 'aaab'])(
  'gets through a million characters of %j',
  (unit) => {
    const text = `${unit.repeat(1_000_000 / unit.length)} aaaaZ`;
    expect(knowing('aaaaZ').text(text).slice(-11)).toBe(' [REDACTED]');
  },
);
