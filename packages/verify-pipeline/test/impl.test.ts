import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { jsonl } from '../../../tooling/support/bank.js';
import { folderWith } from '../../../tooling/support/projects.js';
import { verify, verifyBundle } from '../dist/index.js';

const SPEC = `domain Bank {
  entity Account { id: String, balance: Int }
  behavior Withdraw {
    input { balance: Int, amount: Int { min: 1 } }
    output { success: Int  errors { REFUSED } }
    pre { amount <= balance }
    post success { result == balance - amount }
    post REFUSED { amount > balance or amount < 1 }
  }
}`;
const CODE = `// @isl:implements Withdraw
export function withdraw({ balance, amount }: { balance: number; amount: number }): number {
  if (amount < 1 || amount > balance) throw Object.assign(new Error('no'), { code: 'REFUSED' });
  return balance - amount;
}`;
const call = (balance, amount, result) => ({ v: 1, behavior: 'Withdraw', input: { balance, amount }, result });

async function run({ spec = SPEC, code = CODE, file = 'bank.ts', calls = [call(5, 2, 3)], ...config } = {}) {
  const cwd = folderWith({ 'bank.isl': spec, [file]: code, 't/a.jsonl': jsonl(...calls) });
  const result = await verify({ spec: 'bank.isl', cwd, traces: { dir: 't' }, impl: file, ...config });
  const about = (text) => result.clauseResults.find(({ expression }) => expression.includes(text));
  const unproved = result.warnings.filter(({ code }) => code === 'not-proved').map(({ message }) => message);
  return { ...result, cwd, about, unproved };
}

it('proves clauses that no call reached, and a bundle keeps the proofs', async () => {
  const proofBundle = { outputDir: 'out', includeFullTraces: true };
  const { verdict, clauseResults, cwd, warnings } = await run({ require: 'checked', proofBundle });
  expect([verdict, warnings.filter(({ code }) => code === 'not-proved')]).toEqual(['PROVEN', []]);
  expect(new Set(clauseResults.map(({ basis }) => basis))).toEqual(new Set(['proved']));
  const checked = await verifyBundle(path.join(cwd, 'out'));
  expect([checked.verdict, checked.clauseResults.some(({ clauseId }) => clauseId === 'bundle_proofs')]).toEqual([
    'PROVEN',
    true,
  ]);
});

it.each([
  ['a precondition', ' || amount > balance', '', 'amount <= balance'],
  ['a constraint', 'amount < 1 || ', '', 'input.amount'],
  ['a postcondition', 'return balance', 'return amount === 123456 ? 0 : balance', 'result == balance'],
  ['the clause of an error', 'amount > balance', 'amount >= balance', 'amount > balance or'],
  [
    'the list of errors',
    'return balance',
    "if (balance === 777) throw new RangeError('odd');\nreturn balance",
    'error.code',
  ],
])('finds the input that breaks %s', async (_, from, to, text) => {
  const { verdict, about } = await run({ code: CODE.replace(from, to) });
  expect([verdict, about(text)]).toMatchObject([
    'FAILED',
    { status: 'violated', belnap: 'F', counterexample: { confirmed: true } },
  ]);
});

it('says B where a recorded call breaks what is proved', async () => {
  const { verdict, about } = await run({ calls: [call(5, 2, 4)] });
  expect([verdict, about('result ==')]).toMatchObject(['FAILED', { status: 'violated', belnap: 'B' }]);
});

it('does not prove a clause whose outcome or guard the code never reaches', async () => {
  const spec = SPEC.replace('REFUSED }', 'REFUSED, LATE }').replace(
    'post REFUSED',
    'post LATE { amount == 7 }\n post success { amount < 0 implies result == 9 }\n post REFUSED',
  );
  const { verdict, about } = await run({ spec });
  expect([verdict, about('== 7').status, about('== 9').status]).toEqual([
    'INCOMPLETE_PROOF',
    'not_proven',
    'not_proven',
  ]);
});

it('leaves state to the traces, which --require proved does not accept', async () => {
  const spec = SPEC.replace('post success {', 'post success { Account.count == 0\n');
  const calls = [{ ...call(5, 2, 3), before: { Account: [] }, after: { Account: [] } }];
  const [plain, strict] = [await run({ spec, calls }), await run({ spec, calls, require: 'proved' })];
  expect([plain.verdict, plain.about('Account').basis, plain.unproved]).toEqual(['PROVEN', 'observed', []]);
  expect([strict.verdict, strict.about('Account').status]).toEqual(['INCOMPLETE_PROOF', 'not_proven']);
});

it('lets the worst of two implementations speak', async () => {
  const other = CODE.replace('function withdraw', 'function other').replace('return balance', 'return 1 + balance');
  expect((await run({ code: `${CODE}\n${other}` })).about('result ==').status).toBe('violated');
});

it.each([
  ['a behavior that no spec declares', CODE.replace('Withdraw', 'Withdrew'), 'no spec declares Withdrew'],
  [
    'a function outside the subset',
    CODE.replace('return balance', 'return Math.random() * 0 + balance'),
    'does not model',
  ],
])('closes the gate on %s', async (_, code, words) => {
  const { verdict, about } = await run({ code });
  expect([verdict, about('implements').reason]).toEqual(['INCOMPLETE_PROOF', expect.stringContaining(words)]);
});

describe('a clause is read as on traces', () => {
  const statusOf = async (input, clause, signature, body, file = 'f.ts', result = 'Any') => {
    const spec = `enum Plan { FREE TEAM }\nbehavior Do {\n input { ${input} }\n output { success: ${result} }\n post success { ${clause} } }`;
    const code =
      file === 'f.py'
        ? `# @isl:implements Do\ndef f${signature}:\n    ${body}\n`
        : `// @isl:implements Do\nexport function f${signature} { ${body} }`;
    return (await run({ spec, code, file, calls: [] })).about(clause).status;
  };

  it.each([
    ['proven', 'n: Int', 'result <= n / 2', '(n: int) -> int', 'return n // 2', 'f.py'],
    ['violated', 'n: Int', 'result == n / 2', '(n: int) -> int', 'return n // 2', 'f.py'],
    ['violated', 'n: Int', 'result == n % 3', '(n: int) -> int', 'return n % 3', 'f.py'],
    ['violated', 'n: Int', 'result == n + n + 1', '(n: number)', 'return n + n + 1;'],
    ['violated', 'x: Decimal', 'result == x + 0.1', '(x: number)', 'return x + 0.1;'],
    ['proven', 'x: Decimal', 'result <= 0.3', '(x: number)', 'return Math.min(x, 0.3);'],
    ['proven', 'plan: Plan', 'plan == TEAM implies result == 10', '(plan: string)', "return plan === 'FREE' ? 1 : 10;"],
    ['proven', 'n: Int?', 'result == (n ?? 50)', '(n?: number)', 'return n ?? 50;'],
    ['violated', 'n: Int?', 'result == (n ?? 50)', '(n?: number)', 'return n || 50;'],
    ['proven', 'name: String', 'name.length > 0 implies result', '(name: string)', "return name !== '';"],
    ['not_proven', 'name: String', 'result implies name.length >= 40', '(name: string)', 'return name.length >= 40;'],
    ['proven', 'xs: List<Int>', 'result iff xs.all(x => x > 0)', '(xs: number[])', 'return xs.every((x) => x > 0);'],
  ])('%s: with %s, %s', async (status, ...parts) => {
    expect(await statusOf(...parts)).toBe(status);
  });

  it('takes a returned { ok: false } for a failure', async () => {
    const code = `type Result = { ok: true; left: number } | { ok: false; error: string };
// @isl:implements Withdraw
export function withdraw(balance: number, amount: number): Result {
  return amount < 1 || amount > balance ? { ok: false, error: 'REFUSED' } : { ok: true, left: balance - amount };
}`;
    const spec = SPEC.replace('success: Int', 'success: { left: Int }').replace('result ==', 'result.left ==');
    expect((await run({ spec, code, calls: [call(5, 2, { left: 3 })], require: 'proved' })).verdict).toBe('PROVEN');
  });
});

it('guesses the invariant of a loop from a clause of the spec', async () => {
  const spec = `domain Bank { behavior Peak {
    input { xs: List<Int> }
    output { success: Int }
    post success { xs.all(x => x <= result) }
  } }`;
  const code = `// @isl:implements Peak
export function peak(xs: number[]): number {
  let best = 0;
  for (const x of xs) if (x > best) best = x;
  return best;
}`;
  const { about } = await run({ spec, code, calls: [{ v: 1, behavior: 'Peak', input: { xs: [1] }, result: 1 }] });
  expect(about('xs.all')).toMatchObject({ status: 'proven', basis: 'proved' });
});
