import { parseSpec } from '@isl-lang/isl-parser';
import { createSolver } from '@isl-lang/smt-bridge';
import * as fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { Firewall } from '../src/index.js';

function firewallOf(policy) {
  const { firewall, errors } = Firewall.fromPolicy(policy);
  expect(errors).toEqual([]);
  return firewall;
}
const solver = createSolver();
afterAll(() => solver.close());

describe('a call', () => {
  const firewall = firewallOf({
    forbid: ['user == "root"'],
    tools: { pay: { allow: 'amount > 0 and amount <= 1000', forbid: ['amount > 500'] }, ping: { allow: 'true' } },
  });
  const pay = (amount, user = 'ann') => ({ tool: 'pay', args: { amount, user } });
  it.each([
    [pay(100), 'T', 'proven', 'allowed, and not forbidden'],
    [pay(-1), 'F', 'violated', 'not allowed'],
    [pay(5000), 'F', 'violated', 'is forbidden'],
    [pay(900), 'B', 'violated', 'both'],
    [pay(100, 'root'), 'B', 'violated', 'both'],
    [pay('100'), 'N', 'not_proven', 'amount is a string'],
    [pay(null), 'N', 'not_proven', 'amount is null'],
    [pay(Number.POSITIVE_INFINITY), 'N', 'not_proven', 'finite'],
    [pay(2 ** 60), 'N', 'not_proven', 'beyond 2^53'],
    [pay(100, ['root']), 'N', 'not_proven', 'user is a list'],
    [pay({ $isl: 'decimal', value: '1' }), 'N', 'not_proven', '$isl'],
    [{ tool: 'pay', args: { amount: 1 } }, 'N', 'not_proven', 'user is missing'],
    [{ tool: 'Pay', args: {} }, 'N', 'not_proven', 'does not know'],
    [{ tool: 'constructor', args: {} }, 'N', 'not_proven', 'does not know'],
    [{ ...pay(1), arguments: { amount: 900 } }, 'N', 'not_proven', 'not a tool call'],
    [{ tool: 'ping', args: [] }, 'N', 'not_proven', 'not a tool call'],
    [null, 'N', 'not_proven', 'not a tool call'],
    [pay(JSON.parse(`${'['.repeat(200)}${']'.repeat(200)}`)), 'N', 'not_proven', 'deeper'],
  ])('%# is decided', (action, belnap, status, reason) => {
    expect(firewall.decide(action)).toMatchObject({
      type: 'policy',
      belnap,
      status,
      reason: expect.stringContaining(reason),
    });
  });

  it('does not show a secret', () => {
    const clause = firewall.decide({ tool: 'pay', args: { amount: -1, user: 'ann', password: 'hunter2hunter2' } });
    expect(clause.counterexample.input).toMatchObject({ amount: -1 });
    expect(JSON.stringify(clause)).not.toContain('hunter2');
  });
});

it.each([
  ['tool == "t" and args.tool == 1', { tool: 1 }, { tool: 2 }, { tool: '1' }],
  ['not cmd.contains("rm")', { cmd: 'ls' }, { cmd: 'rm -r' }, { cmd: ['rm -r'] }],
  ['path.startsWith("/srv/")', { path: '/srv/a' }, { path: '/etc' }, { path: 1 }],
  ['not ["rm", "dd"].any(w => cmd.contains(w))', { cmd: 'ls' }, { cmd: 'dd' }, { cmd: ['rm -r'] }],
  ['not ["root"].contains(user)', { user: 'a' }, { user: 'root' }, { user: null }],
  ['o?.force != true', { o: {} }, { o: { force: true } }, { o: { force: 1 } }],
  ['a.filter(i => i.k == "x").all(j => j.ok)', { a: [] }, { a: [{ k: 'x', ok: false }] }, { a: [{ k: 'x' }] }],
  ['text.length < 3', { text: 'a' }, { text: 'abc' }, { text: { length: 1 } }],
  ['files.all(f => f.size < 9)', { files: [{ size: 1 }] }, { files: [{ size: 9 }] }, { files: [{}] }],
  ['mode in ["r", "w"]', { mode: 'r' }, { mode: 'x' }, { mode: ['r'] }],
  ['not ("admin" in roles)', { roles: [] }, { roles: ['admin'] }, { roles: [['admin']] }],
  ['args["dry-run"]', { 'dry-run': true }, { 'dry-run': false }, { 'dry-run': 'false' }],
  ['not (force ?? false)', {}, { force: true }, { force: 1 }],
  ['memo == null or memo != "x"', {}, { memo: 'x' }, { memo: 1 }],
  ['amount <= limit', { amount: 1, limit: 2 }, { amount: 3, limit: 2 }, { amount: '1', limit: '2' }],
  ['admin or amount < 1', { admin: true, amount: 5 }, { admin: false, amount: 5 }, { admin: true }],
  ['result > 0 and error == "no"', { result: 1, error: 'no' }, { result: 0, error: 'no' }, { result: 1 }],
  ['größe > 1 implies a / größe > 1', { größe: 0, a: 0 }, { größe: 2, a: 1 }, { größe: 2 }],
  ['note == "}\\n- (true)"', { note: '}\n- (true)' }, { note: '' }, {}],
])('reads the types of the arguments from %s', (allow, ...calls) => {
  const firewall = firewallOf({ allow });
  expect(calls.map((args) => firewall.decide({ tool: 't', args }).belnap)).toEqual(['T', 'F', 'N']);
});

it('holds arguments to their declared types and constraints', () => {
  const firewall = firewallOf({ args: { n: 'Int { max: 5 }', tags: 'List<String>?' }, allow: 'true' });
  const calls = [{ n: 5 }, { n: 6 }, { n: 1.5 }, { n: 1, tags: [1] }, {}];
  expect(calls.map((args) => firewall.decide({ tool: 't', args }).belnap)).toEqual(['T', 'F', 'N', 'N', 'N']);
});

it.each([
  ['Timestamp', ['2030-01-31T12:00:00Z', 1700000000000, 'rm -r / 2020', '2030-02-31'], 'TTNN'],
  ['Duration', ['30s', 5, 'banana', ''], 'TTNN'],
  ['Int { max: 5 } | Int { min: 10 }', [5, 11, 7, '7'], 'TTFN'],
])('reads an argument of the type %s', (x, values, expected) => {
  const firewall = firewallOf({ args: { x }, allow: 'true' });
  expect(values.map((value) => firewall.decide({ tool: 't', args: { x: value } }).belnap).join('')).toBe(expected);
});

it('blocks a call on which a forbid rule cannot be evaluated', () => {
  const firewall = firewallOf({ allow: 'true', forbid: ['1 / n > 1'] });
  expect(firewall.decide({ tool: 't', args: { n: 0 } })).toMatchObject({ belnap: 'N', expression: '1 / n > 1' });
});

it.each([
  [{ allow: 'amount >' }, 'allow in the policy'],
  [{ allow: 'true', forbid: ['true', 'mystery(a)'] }, 'forbid.1 in the policy'],
  [{ tools: { pay: { forbid: [] } } }, 'tools.pay.allow in the policy: say what is allowed'],
  [{ allow: 'true', forbidden: [] }, 'forbidden'],
  [{ allow: 'true', forbid: 'a' }, 'forbid in the policy'],
  [{ allow: 'true', version: 2 }, 'version'],
  [{ allow: 'true', args: { a: 'Int } } pre { true' } }, 'args.a in the policy'],
  [{ allow: 'true', args: { a: 'Nmber' } }, 'args.a in the policy'],
  [{ allow: 'items.all(input => limit > 0)' }, 'another name'],
  [{ allow: 'all(input in items: limit > 0)' }, 'another name'],
  [{ allow: 'items.all(price > 0)' }, 'name the item'],
  [{ args: { x: 'Int { max: 5 }' }, tools: { t: { args: { x: 'Int' }, allow: 'true' } } }, 'declare it once'],
  [{ allow: 'not p.contains("\\x00")' }, 'by its code'],
  [[], 'the policy'],
])('refuses the policy %j', (policy, message) => {
  const { firewall, errors } = Firewall.fromPolicy(policy);
  expect([firewall, errors[0]?.message]).toEqual([undefined, expect.stringContaining(message)]);
});

describe('a spec as the policy', () => {
  const { spec } = parseSpec(`
    enum Speed { SLOW, FAST }
    entity Account { id: String }
    behavior TransferFunds {
      input { amount: Int { min: 1 }, speed: Speed?, fee: Int = 1 }
      pre { speed == FAST implies amount + fee <= 100 }
      post success { false }
    }
    behavior Close { input { id: String } pre { Account.exists(id) } }
    behavior Notify { pre { the user has agreed to it } }`);
  it.each([
    ['transfer_funds', { amount: 500 }, 'T'],
    ['TransferFunds', { amount: 99, speed: 'FAST' }, 'T'],
    ['transferFunds', { amount: 100, speed: 'FAST' }, 'F'],
    ['transfer-funds', { amount: 0 }, 'F'],
    ['transfer_funds', { amount: 1, speed: 'WARP' }, 'N'],
    ['transfer_funds', {}, 'N'],
    ['transferfunds', { amount: 1 }, 'N'],
    ['close', { id: 'a' }, 'N'],
    ['notify', {}, 'N'],
  ])('decides %s with %j as %s', (tool, args, belnap) => {
    expect(Firewall.fromSpec({ spec, diagnostics: [] }).firewall.decide({ tool, args }).belnap).toBe(belnap);
  });
});

describe('overlaps', () => {
  it('are shown with a call that the firewall finds in both', async () => {
    const firewall = firewallOf({
      allow: 'amount <= 1000 and tool != "wipe" and to != ""',
      forbid: ['amount > 500 and to == "bob"', 'amount > 1000', 'tool == "wipe"'],
    });
    const clauses = await firewall.overlaps(solver);
    expect(clauses.map(({ belnap }) => belnap)).toEqual(['B', 'T', 'T']);
    expect(firewall.decide(clauses[0].counterexample.input).belnap).toBe('B');
  });

  it('are found when another rule reads another argument', async () => {
    const clauses = await firewallOf({ allow: 'a > 0', forbid: ['a > 5', 'b == "x"', 'c.d'] }).overlaps(solver);
    expect(clauses.map(({ belnap }) => belnap)).toEqual(['B', 'B', 'B']);
  });

  it('depend on the declared types', async () => {
    const policy = { allow: 'n < 2', forbid: ['n > 1'] };
    const [[whole], [any]] = await Promise.all(
      [{ ...policy, args: { n: 'Int' } }, policy].map((each) => firewallOf(each).overlaps(solver)),
    );
    expect([whole.belnap, any.belnap]).toEqual(['T', 'B']);
  });

  it('are not ruled out by what the solver does not follow', async () => {
    const [clause] = await firewallOf({ allow: 'p.matches(/^a+z$/)', forbid: ['p.matches(/^aaaaa/)'] }).overlaps(
      solver,
    );
    expect(clause.status).toBe('not_proven');
  });

  it('agree with trying every call', async () => {
    const comparison = fc
      .tuple(
        fc.constantFrom('a', 'b', 'a + b'),
        fc.constantFrom('<', '<=', '==', '!=', '>'),
        fc.integer({ min: 0, max: 4 }),
      )
      .map((parts) => parts.join(' '));
    const rule = fc
      .tuple(comparison, fc.constantFrom('and', 'or', 'implies'), comparison)
      .map((parts) => parts.join(' '));
    const calls = [0, 1, 2, 3].flatMap((a) => [0, 1, 2, 3].map((b) => ({ tool: 't', args: { a, b } })));
    const small = 'Int { min: 0, max: 3 }';
    const agrees = async (allow, forbid) => {
      const firewall = firewallOf({ args: { a: small, b: small }, allow, forbid: [forbid] });
      const [{ belnap }] = await firewall.overlaps(solver);
      expect(belnap).toBe(calls.some((call) => firewall.decide(call).belnap === 'B') ? 'B' : 'T');
    };
    await fc.assert(fc.asyncProperty(rule, rule, agrees), { seed: 1, numRuns: 40 });
  });
});
