import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Call, callSchema, createClauseResult, createError, type Json, Redactor } from '../src/index.js';
import { spellingsOf } from '../src/internal.js';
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

const MASK = '[REDACTED]';
const nested = (levels: number, core: Json, wrap = (inner: Json): Json => [inner]): Json =>
  Array.from({ length: levels }).reduce<Json>(wrap, core);

describe('the name of a field', () => {
  const secretWhen = (key: string): boolean[] =>
    [true, false].map((redactPii) => new Redactor({ redactPii }).isSecretKey(key));

  it.each([
    ...['password', 'passwd', 'passphrase', 'passcode', 'PASSWORD_HASH', 'clientSecret', 'token', 'tokenHash'],
    ...['x-api-key', 'private_key', 'secretKey', 'accessKey', 'Authorization', 'credential', 'credentials'],
    ...['set-cookie', 'cvv', 'cvc', 'pin', 'otp', 'pwd'],
  ])('%s marks a credential', (key) => expect(secretWhen(key)).toEqual([true, true]));

  it.each([
    ...['email', 'emailAddress', 'phone', 'phone_number', 'ssn', 'cardNumber', 'creditCard', 'iban', 'dateOfBirth'],
    ...['dob', 'ip_address'],
  ])('%s marks personal data', (key) => expect(secretWhen(key)).toEqual([true, false]));

  it.each(['tokenCount', 'spin', 'hotp', 'oldpwd', 'emailSent', 'assn', 'adob', 'key'])('%s marks nothing', (key) =>
    expect(secretWhen(key)).toEqual([false, false]),
  );

  it('means the same each time, and after ten thousand others', () => {
    const redactor = new Redactor({ fields: ['salary'] });
    const ask = (...keys: string[]): boolean[] => keys.map((key) => redactor.isSecretKey(key));
    expect(ask('salary', 'name', 'salary', 'name')).toEqual([true, false, true, false]);
    for (let at = 0; at < 10_000; at++) redactor.isSecretKey(`${at}`);
    expect(ask('salary', 'token', 'age')).toEqual([true, true, false]);
  });
});

describe('what looks like', () => {
  const shown = (text: string): string[] => [true, false].map((redactPii) => new Redactor({ redactPii }).text(text));
  const body = 'aB3_-aB3_-aB3';

  it.each([
    ...['sk_live_', 'rk_test_', 'sk-', 'gho_', 'github_pat_', 'glpat-', 'xoxb-', 'npm_', 'whsec_', 'AIza'].map(
      (prefix) => `«${prefix}${body}»`,
    ),
    ...['2b', 'argon2id', 'argon2i', 'argon2d', 'scrypt'].map((scheme) => `«$${scheme}$v=19,m=4$aB3./+aB3./+aB3»`),
    ...['', 'RSA '].map((kind) => `«-----BEGIN ${kind}PRIVATE KEY-----\nMIIB\nAQAB\n»-----END`),
    ...[`«eyJ${body}.${body}.${body}»`, `«ASIA${'A1'.repeat(8)}»`, '«Bearer a.b~c+d/e=f-g»'],
    ...['postgres://«ada:hunter2»@db/a', 'redis://«:hunter2»@db', '?password=«hunter2»&a=1', 'PASSWD=«hunter2» a'],
    ...['{"secret":"«hunter2»"}', "{ token: '«hunter2»' }", 'apikey=«hunter2»;', 'api_key=«hunter2»,'],
  ])('a credential is always hidden: %s', (marked) => {
    const hidden = marked.replace(/«[^»]*»/, MASK);
    expect(shown(marked.replace(/[«»]/g, ''))).toEqual([hidden, hidden]);
  });

  it.each([
    ...['zoë.1+a@mail-1.eu-2.example.org', '123-45-6789', '+12025550123', '+1-202-555-0123', '192.168.100.200'],
    ...['5555555555554444', '3782-822463-10005', '4012888888881881', '4222222222222', '6011000990139424'],
  ])('personal data is hidden unless allowed: %s', (secret) => {
    expect(shown(`(${secret}) ${secret}.`)).toEqual([`(${MASK}) ${MASK}.`, `(${secret}) ${secret}.`]);
  });

  it.each([
    ...['sk-short', 'Bearer of', 'http://host:80/a', 'token: none', '1+12025550123', '+1 2', '1.2.3.4.5', '1.2.3.4567'],
    ...['0.4242424242424242', 'a4242424242424242', '4242424242424242a', '1242424242424248', '42'],
  ])('neither is left: %s', (text) => expect(shown(text)).toEqual([text, text]));
});

describe('a learned value', () => {
  it.each<[Json[], string, string]>([
    [['abcd'], 'xabcdx abc abcx', 'x*x abc abcx'],
    [['abcd', 'abcdefgh', 'abcdef'], 'abcdefgh abcdef abcde', '* * *e'],
    [['abcdefgh', 'cdef'], '<abcdefgh>', '<*>'],
    [['abcde'], 'abcdx abcdeabcde', 'abcdx **'],
    [['ab1', 'other'], 'ab1 xab1 ab1x 1ab1 ab11 (ab1) the', '* xab1 ab1x 1ab1 ab11 (*) the'],
    [['ab'], 'ab', '*'],
    [['ab'], 'x ab', 'x ab'],
    [[123, 12], 'is 123', 'is *'],
    [[12], '12', '12'],
    [[true, null, ''], 'true null', 'true null'],
    [[''], '', ''],
  ])('of %j turns %j into %j', (secrets, text, masked) => {
    expect(knowing(...secrets).text(text)).toBe(masked.replaceAll('*', MASK));
  });

  it('is counted once for each spelling, and the mask is none', () => {
    expect(knowing('hunter2', 'hunter2', 'a b', MASK).size).toBe(4);
  });

  it.each([
    ['a-b.c_1', ['a-b.c_1']],
    ['a b', ['a b', 'a+b', 'a%20b']],
    [' a', [' a', '+a', '%20a']],
    ['a ', ['a ', 'a+', 'a%20']],
    ['"\x1b', ['"\x1b', '\\"\\u001b', '"\\x1B', '%22%1B']],
    [
      '12345678\r\n1234567\nabcdefgh',
      [
        '12345678\r\n1234567\nabcdefgh',
        '12345678\\r\\n1234567\\nabcdefgh',
        '12345678%0D%0A1234567%0Aabcdefgh',
        '12345678',
        'abcdefgh',
      ],
    ],
  ])('%j has its spellings', (text, spellings) => {
    expect(spellingsOf(text)).toEqual(spellings);
  });

  it('is spelled whole as the console does, however long', () => {
    const long = 'x'.repeat(10_001);
    expect(spellingsOf(`${long}\n\x1b`)).toContain(`${long}\\n\\x1B`);
  });

  const inRecord = (inner: Json): Json => ({ a: inner });
  const inSet = (inner: Json): Json => ({ $isl: 'set', value: inner });
  it.each<[string, Json, boolean]>([
    ['an ordinary field', { name: 'hunter2' }, false],
    ['a secret field', [{ user: { password: 'hunter2' } }], true],
    ['deep in a secret field', { password: { old: ['hunter2'] } }, true],
    ['a secret entry of a map', encodeValue(new Map([['password', 'hunter2']])), true],
    [
      'another entry of a map',
      encodeValue(
        new Map<Json, Json>([
          ['name', 'hunter2'],
          [1, 'hunter2'],
        ]),
      ),
      false,
    ],
    ['a map in a secret field', encodeValue({ password: new Map([['old', 'hunter2']]) }), true],
    ['a set in a secret field', encodeValue({ password: new Set(['hunter2']) }), true],
    ['an object that looks like a tag', encodeValue({ $isl: 1, password: 'hunter2' }), true],
    ['the name of a tag', { password: { $isl: 'hunter2' } }, false],
    ['the deepest level', { password: nested(99, 'hunter2') }, true],
  ])('in %s (%#)', (_, value, isLearned) => {
    const redactor = new Redactor();
    redactor.learn(value);
    expect(redactor.text('hunter2')).toBe(isLearned ? MASK : 'hunter2');
  });

  it.each([[undefined], [inRecord], [inSet]])('is not sought in a value too deep to show (%#)', (wrap) => {
    const deep = nested(20_000, 'hunter2', wrap);
    const redactor = knowing(deep);
    expect(redactor.size).toBe(0);
    expect(JSON.stringify(redactor.value(deep))).toContain(JSON.stringify(HIDDEN));
  });
});

describe('a value', () => {
  it.each<Json[]>([
    [[null, true, 'a', 1, { a: {} }]],
    [nested(101, 1)],
    [{ $isl: 'bigint', value: '5' }],
    [
      {
        $isl: 'map',
        value: [
          [{ a: 1 }, 2],
          [['password'], 3],
        ],
      },
    ],
    [{ $isl: 'set', value: [['password', 'a']] }],
    [{ $isl: 'map', value: 'a' }],
    [{ $isl: 'map', value: [['a', 1], 2] }],
  ])('with no secret stays as it is (%#)', (value) => {
    expect(knowing('hunter2').value(value)).toEqual(value);
  });

  it.each<[Json, Json]>([
    [{ $isl: 'bigint', value: '4321' }, HIDDEN],
    [{ $isl: 'redacted', left: 'a' }, HIDDEN],
    [{ $isl: ['hunter2'], value: 1 }, HIDDEN],
    [
      { $isl: 'date', value: 'a', left: 'hunter2' },
      { $isl: 'date', value: 'a' },
    ],
    [
      { $isl: 'object', value: [['token', 'a']] },
      { $isl: 'object', value: [['token', HIDDEN]] },
    ],
    [{ $isl: 'map', value: [[{ token: 'a' }, 1]] }, HIDDEN],
    [{ a: 1, hunter2: 2 }, HIDDEN],
    [{ a: 1, 'ada@example.com token': 2 }, HIDDEN],
    [{ a: 1, 'session:hunter2:token': 2 }, HIDDEN],
    [{ a: 1, npm_aaaaaaaaaa_token: 2 }, HIDDEN],
    [
      { a: 1, password: 'password' },
      { a: 1, password: HIDDEN },
    ],
    [nested(102, 1), nested(101, HIDDEN)],
    [nested(102, 1, (key) => ({ $isl: 'map', value: [[key, 1]] })), HIDDEN],
  ])('with a secret, or that cannot be searched, is hidden (%#)', (value, safe) => {
    expect(knowing('hunter2', 4321, 'password').value(value)).toEqual(safe);
  });
});

describe('a call', () => {
  const bare: Call = { v: 1, behavior: 'Login', input: {} };
  const safe = (fields) => new Redactor({ results: ['Mint'] }).call({ ...bare, ...fields });
  const times = { logSink: true, overlapped: false, startedAt: 'then', endedAt: 'now' };
  const texts = { domain: 'Bank', logs: ['a'], test: 'b', stateError: 'c' };

  it.each([
    {},
    { input: { a: 1 }, result: [2], before: { Token: [{ id: 'abcd' }] }, after: { Token: [] }, ...times, ...texts },
    { error: { code: 'NO', message: 'no', status: 4 } },
    { error: { code: 404 } },
    { behavior: 'Mint', result: null, error: null, before: null },
    { behavior: 'Mint', logs: ['undefined'] },
  ])('with no secret stays as it is (%#)', (fields) => {
    expect(safe(fields)).toStrictEqual({ ...bare, ...fields });
  });

  const [secret, hidden] = [{ token: 'hunter2' }, { token: HIDDEN }];
  it.each([
    [{ input: secret }, { input: hidden }],
    [{ result: secret }, { result: hidden }],
    [
      { behavior: 'Mint', result: ['hunter2'] },
      { behavior: 'Mint', result: HIDDEN },
    ],
    [{ error: { code: 1, ...secret } }, { error: { code: 1, ...hidden } }],
    [{ before: { User: [secret] } }, { before: { User: [hidden] } }],
    [{ after: { User: [secret] } }, { after: { User: [hidden] } }],
  ])('loses a secret in %j from its texts too', (fields, expected) => {
    const told = { logs: ['is hunter2', 'a'], test: 'is hunter2', stateError: 'is hunter2' };
    const masked = { logs: [MASK, 'a'], test: `is ${MASK}`, stateError: `is ${MASK}` };
    expect(safe({ ...fields, ...told })).toEqual({ ...bare, ...expected, ...masked });
  });

  it.each([
    ['hunter2', 'hunter2'],
    ['_é.hunter2$', '_é.hunter2$'],
    ['GET hunter2', `GET ${MASK}`],
    ['/hunter2', `/${MASK}`],
    ['hunter2/', `${MASK}/`],
  ])('keeps the name %s only if a spec could declare it', (name, kept) => {
    const named = (text) => ({ behavior: text, domain: text, after: { [text]: [] } });
    expect(safe({ input: secret, ...named(name) })).toEqual({ v: 1, input: hidden, ...named(kept) });
  });
});

describe('a finding', () => {
  it('numbers the trace files whose names are hidden', () => {
    const redactor = new Redactor();
    const files = ['ada@example.com', 'a.jsonl', 'bob@example.com', 'ada@example.com'];
    expect(files.map((file) => redactor.origin({ file, position: 3 }))).toEqual(
      [`${MASK}~1`, 'a.jsonl', `${MASK}~2`, `${MASK}~1`].map((file) => ({ file, position: 3 })),
    );
  });

  const at = (file?: string) => ({ location: { ...(file && { file }), line: 1, column: 2 } });
  it.each([
    ['trace_error', at('hunter2.jsonl'), at(`${MASK}.jsonl`)],
    ['trace_error', at(), at()],
    ['trace_error', {}, {}],
    ['spec_error', at('hunter2.isl'), at('hunter2.isl')],
  ] as const)('masks the message of a %s, and the name of a trace file (%#)', (category, details, safe) => {
    expect(knowing('hunter2').error(createError(category, 'is hunter2', details))).toStrictEqual(
      createError(category, `is ${MASK}`, safe),
    );
  });

  const clause = createClauseResult({ clauseId: 'c', type: 'postcondition', expression: 'x', status: 'violated' });
  const [secret, hidden] = [{ token: 'hunter2' }, { token: HIDDEN }];

  it('adds nothing to a clause result', () => {
    expect(new Redactor().clause(clause)).toStrictEqual(clause);
  });

  it.each([
    [{ input: { ...secret, hunter2: 1 } }, { input: hidden }],
    [{ input: [secret] }, { input: [hidden] }],
    [
      { input: encodeValue(new Map(Object.entries(secret))) },
      { input: { $isl: 'map', value: Object.entries(hidden) } },
    ],
    [
      { input: 1, result: secret },
      { input: 1, result: hidden },
    ],
    [
      { input: 1, values: secret },
      { input: 1, values: hidden },
    ],
    [
      { input: secret, error: { code: 'E hunter2' } },
      { input: hidden, error: { code: `E ${MASK}` } },
    ],
    [
      { input: secret, error: { code: 'E', message: 'is hunter2' } },
      { input: hidden, error: { code: 'E', message: `is ${MASK}` } },
    ],
  ])('loses a secret that only the counterexample %j names', (fields, safe) => {
    const finding = (text, example) => ({
      ...clause,
      reason: text,
      test: text,
      counterexample: { ...example, confirmed: true },
    });
    expect(new Redactor().clause(finding('is hunter2', fields))).toStrictEqual(finding(`is ${MASK}`, safe));
  });

  it('hides a marked result whole, and wherever it is repeated', () => {
    const counterexample = { input: {}, result: 'hunter2', values: { left: 'hunter2' }, confirmed: false };
    expect(new Redactor({ results: ['Mint'] }).clause({ ...clause, behavior: 'Mint', counterexample })).toMatchObject({
      counterexample: { result: HIDDEN, values: { left: HIDDEN }, confirmed: false },
    });
  });
});

it.each([
  ['password', 'sent password=abc999 twice', 'sent [REDACTED]=[REDACTED] twice'],
  ['live', 'key sk_live_0123456789ab.', 'key [REDACTED].'],
  [
    'other',
    '-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC\nMIIE\n-----END',
    '[REDACTED]-----END',
  ],
])('hides all of a credential when %j is a known secret', (password, text, hidden) => {
  const redactor = new Redactor();
  redactor.learn({ password });
  expect(redactor.text(text)).toBe(hidden);
});
