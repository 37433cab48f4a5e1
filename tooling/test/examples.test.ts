import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import type { VerificationResult } from '../../packages/evidence/src/index.js';

const inRepository = (file: string): string => fileURLToPath(new URL(`../../${file}`, import.meta.url));

function verify(example: string, ...flags: string[]) {
  const args = [inRepository('apps/cli/dist/isl.js'), 'verify', '--format', 'json', ...flags];
  const { status, stdout } = spawnSync(process.execPath, args, {
    cwd: inRepository(`examples/${example}`),
    encoding: 'utf8',
  });
  const result: VerificationResult = JSON.parse(stdout);
  return { status, stdout, result, open: result.clauseResults.filter((clause) => clause.status !== 'proven') };
}

const ALL_GREEN = { total: 5, passed: 5, failed: 0, skipped: 0 };

describe.each([
  {
    example: 'login',
    broken: 'all(u in User.where(email: email): u.failed_attempts == old(User.lookup(u.id).failed_attempts) % 3 + 1)',
    values: { left: 4, right: 1 },
  },
  {
    example: 'bank',
    broken: 'sum(Account, a => a.balance) == old(sum(Account, a => a.balance))',
    values: { left: 130, right: 120 },
  },
])('the $example example', ({ example, broken, values }) => {
  test('is PROVEN', () => {
    const { status, result, open } = verify(example);
    expect(result).toMatchObject({ verdict: 'PROVEN', errors: [], warnings: [], tests: ALL_GREEN });
    expect(open).toEqual([]);
    expect(status).toBe(0);
  });

  test('has a buggy variant that passes its tests and is FAILED by one clause', () => {
    const { status, stdout, result, open } = verify(example, '--tests', 'buggy');
    expect(result).toMatchObject({ verdict: 'FAILED', errors: [], tests: ALL_GREEN });
    expect(open).toMatchObject([
      { status: 'violated', expression: broken, counterexample: { values, confirmed: true } },
    ]);
    expect(stdout).not.toMatch(/zebra staple|horse battery|ann@example\.com/);
    expect(status).toBe(1);
  });
});

describe('the refund example', () => {
  const buggy = ['--tests', 'buggy/refund.test.js'];

  test('has a bug that neither its tests nor their calls show', () => {
    expect(verify('refund', ...buggy).result).toMatchObject({ verdict: 'PROVEN', tests: { passed: 4, failed: 0 } });
  });

  test('has it found by the solver', () => {
    const { status, open } = verify('refund', ...buggy, '--impl', 'buggy/refund.js', '--smt');
    expect(open).toMatchObject([
      {
        status: 'violated',
        belnap: 'F',
        expression: 'refunded + result.amount <= paid',
        counterexample: { confirmed: true },
      },
    ]);
    expect(status).toBe(1);
  });

  test('is proved for all inputs once it is mended', () => {
    const { status, result } = verify('refund', '--impl', 'src/refund.js', '--smt', '--require', 'proved');
    expect(new Set(result.clauseResults.map(({ basis }) => basis))).toEqual(new Set(['proved']));
    expect(status).toBe(0);
  });
});

test.each(['c', 'go', 'rs', 'zig'])(
  'the midpoint in .%s is broken, and its fix is proved',
  { timeout: 300_000 },
  (extension) => {
    const args = [
      inRepository('apps/cli/dist/isl.js'),
      'prove',
      `midpoint.${extension}`,
      '--no-cache',
      '--format',
      'json',
    ];
    const { stdout } = spawnSync(process.execPath, args, { cwd: inRepository('examples/midpoint'), encoding: 'utf8' });
    const { clauseResults }: VerificationResult = JSON.parse(stdout);
    const statuses = (name: RegExp) =>
      clauseResults.filter(({ behavior = '' }) => name.test(behavior)).map(({ status }) => status);
    expect(statuses(/^midpoint/i)).toContain('violated');
    expect(statuses(/^safe/i)).toEqual(['proven', 'proven']);
  },
);

test("the demo of an agent's change shows all six findings, and then the reward of the fix", () => {
  const env = { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined };
  const { status, stdout, stderr } = spawnSync(process.execPath, [inRepository('examples/agent-change/demo.js')], {
    encoding: 'utf8',
    env,
  });
  expect(stdout.split('\n## ').slice(1)).toEqual(
    [
      /pass 2\n.*fail 0/,
      /never overdraws.*\[swallowed-assertion\]/,
      /withdraw postcondition: broken on the real code.*left -1, right 0, with balance = (\d+), amount = \1\n/s,
      /commission property: broken on the real code.*no_arbitrage/s,
      /charge equivalence: the new version gives another result/,
      /\[instruction-override\].*U\+200B/s,
      /both allowed and forbidden.*blocked \(B\)/s,
      /FAILED: 3 clauses violated; reward -2/,
      /charge equivalence: proved for all inputs/,
      /4 of 4 proofs re-checked in full.*PROVEN.*reward \+1/s,
    ].map((finding) => expect.stringMatching(finding)),
  );
  expect(status, stderr).toBe(0);
});
