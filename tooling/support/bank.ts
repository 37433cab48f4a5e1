export const BANK_SPEC = `domain Bank {
  version: "1.0.0"
  entity Account {
    id: String [unique]
    balance: Int
    invariants { balance >= 0 }
  }
  behavior Withdraw {
    input { id: String, amount: Int, passphrase: String? [secret] }
    output { success: Int  errors { REFUSED } }
    pre { amount > 0 }
    post success { result == old(Account.lookup(id).balance) - amount }
    post REFUSED { amount > Account.lookup(id).balance }
  }
}
`;

const state = (balance) => ({ Account: [{ id: 'a', balance }] });

export const withdrawal = (amount, left = 100 - amount, more = {}) => ({
  v: 1,
  behavior: 'Withdraw',
  input: { id: 'a', amount },
  result: left,
  before: state(100),
  after: state(left),
  ...more,
});

export const refusal = {
  v: 1,
  behavior: 'Withdraw',
  input: { id: 'a', amount: 500 },
  error: { code: 'REFUSED' },
  before: state(100),
  after: state(100),
};

export const jsonl = (...calls) => calls.map((call) => `${JSON.stringify(call)}\n`).join('');

/** The body of a test file whose tests are green whatever the fee. */
export const bankTests = (framework, fee = 0) => `
${framework === 'vitest' ? "import { record } from '@isl-lang/trace-collector/record';" : "const { record } = require('@isl-lang/trace-collector/record');"}
const account = { id: 'a', balance: 100 };
const withdraw = record('Withdraw', ({ amount }) => {
  if (amount > account.balance) throw Object.assign(new Error('no'), { code: 'REFUSED' });
  return (account.balance -= amount + ${fee});
}, { state: () => ({ Account: [account] }) });
it('pays out', () => { assert.ok(withdraw({ id: 'a', amount: 30, passphrase: 'open-sesame' }) < 100); });
it('refuses', () => { assert.throws(() => withdraw({ id: 'a', amount: 500 })); });
`;
