import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** Ten written clauses, and the eight that follow from its declarations. */
export const BANK = `domain Bank {
  entity Account {
    id: String [unique]
    balance: Int
    invariants { balance >= 0 }
  }
  behavior Transfer {
    input { source: String, target: String, amount: Int }
    output { success: { moved: Int }  errors { REFUSED } }
    pre {
      amount > 0
      source != target
      Account.exists(source)
    }
    post success {
      result.moved == amount
      Account.lookup(source).balance == old(Account.lookup(source).balance) - amount
      Account.lookup(target).balance == old(Account.lookup(target).balance) + amount
      sum(Account, a => a.balance) == old(sum(Account, a => a.balance))
    }
    post REFUSED {
      Account.lookup(source).balance < amount
      Account.lookup(source).balance == old(Account.lookup(source).balance)
    }
  }
}
`;

/** Ten written clauses of the costlier kinds: secrets, formats, decimals and times. */
export const CHECKOUT = `domain Shop {
  behavior Checkout {
    input { email: Email, card: String [secret], prices: List<Decimal> }
    output { success: { id: UUID, total: Decimal, status: String, placed_at: Timestamp, expires_at: Timestamp } }
    pre {
      prices.length > 0
      all(p in prices: p > 0)
      card.length == 16
    }
    post success {
      result.total == sum(prices, p => p)
      result.total >= 0.01
      result.status in ["PAID", "HELD"]
      result.placed_at == now()
      result.expires_at == result.placed_at + 30d
      email.ends_with(".test")
    }
    invariants { card never_logged }
  }
}
`;

export const TABLE = `domain Staff {
  entity Person {
    id: String [unique]
    name: String [immutable]
    manager: String
    level: Int
    invariants {
      level >= 0
      Person.lookup(manager).level <= level
    }
  }
  behavior Promote {
    input { id: String }
    post success { all(p in Person: p.level >= old(Person.lookup(p.id).level)) }
  }
}
`;

const START = Date.UTC(2026, 2, 1);
const instant = (ms) => new Date(START + ms).toISOString();
const timed = (n) => ({ startedAt: instant(n * 3), endedAt: instant(n * 3 + 2), test: `case ${n % 50}` });

export function transfer(n) {
  const [source, target, funds] = [`acct-${n % 997}`, `acct-${1000 + (n % 89)}`, 1000 + (n % 5000)];
  const amount = n % 10 === 9 ? funds + 1 : 1 + (n % 900);
  const state = (moved) => ({
    Account: [
      { id: source, balance: funds - moved },
      { id: target, balance: 50 + moved },
    ],
  });
  const ending = amount > funds ? { error: { code: 'REFUSED' } } : { result: { moved: amount } };
  const states = { before: state(0), after: state(ending.error ? 0 : amount) };
  return { v: 1, behavior: 'Transfer', input: { source, target, amount }, ...ending, ...states, ...timed(n) };
}

export function checkout(n) {
  const cents = [199 + (n % 700), 2550, 1 + (n % 13)];
  const id = `${n.toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;
  return {
    v: 1,
    behavior: 'Checkout',
    input: { email: `user${n}@shop.test`, card: `C${String(n).padStart(15, '7')}`, prices: cents.map((c) => c / 100) },
    result: {
      id,
      total: cents.reduce((a, b) => a + b) / 100,
      status: 'PAID',
      placed_at: instant(n * 3 + 1),
      expires_at: instant(n * 3 + 1 + 30 * 86_400_000),
    },
    logs: [`placed order ${id}`],
    ...timed(n),
  };
}

export function promotion(rows) {
  const person = (_, n) => ({ id: `p${n}`, name: `Name ${n}`, manager: `p${n >> 1}`, level: n });
  const state = { Person: Array.from({ length: rows }, person) };
  return { v: 1, behavior: 'Promote', input: { id: 'p0' }, result: null, before: state, after: state };
}

export function writeCalls(folder, count, callAt) {
  mkdirSync(folder);
  for (let first = 0; first < count; first += 5000) {
    const lines = Array.from({ length: Math.min(5000, count - first) }, (_, n) => JSON.stringify(callAt(first + n)));
    appendFileSync(path.join(folder, 'calls.jsonl'), `${lines.join('\n')}\n`);
  }
}

export function writeEventFiles(folder, count) {
  mkdirSync(folder);
  for (let n = 0; n < count; n++) {
    const { behavior, input, result, error, before, after, startedAt, endedAt } = transfer(n);
    const id = `trace-${n}`;
    const event = (kind, time, inputs, outputs) => ({
      time,
      kind,
      correlationId: id,
      handler: behavior,
      inputs,
      outputs,
      events: [],
    });
    const events = [
      event('handler_call', startedAt, input, {}),
      event('state_change', startedAt, { path: ['Account'], oldValue: before.Account }, { newValue: after.Account }),
      error ? event('handler_error', endedAt, input, { error }) : event('handler_return', endedAt, input, { result }),
    ];
    const trace = { id, name: id, domain: 'Bank', startTime: startedAt, endTime: endedAt, events };
    writeFileSync(path.join(folder, `${id}.json`), JSON.stringify(trace, null, 2));
  }
}

/** One domain of at least this many characters. */
export function specOfSize(characters) {
  const body = BANK.slice(BANK.indexOf('{') + 1, BANK.lastIndexOf('}'));
  const copies = Array.from({ length: Math.ceil(characters / body.length) }, (_, n) =>
    body.replaceAll('Account', `Account${n}`).replaceAll('Transfer', `Transfer${n}`),
  );
  return `domain Large {${copies.join('')}}\n`;
}
