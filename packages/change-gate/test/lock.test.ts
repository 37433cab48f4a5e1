import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { loadSpec } from '@isl-lang/isl-parser';
import { describe, expect, it } from 'vitest';
import { commitAll, git } from '../../../tooling/support/git.js';
import { folderWith } from '../../../tooling/support/projects.js';
import { checkLock, lockSpecs } from '../dist/index.js';

const TYPES = `domain Types {
  const LIMIT = 1000
  type Money = Int { min: 0, max: LIMIT }
  type Receipt { total: Money }
}`;
const SPEC = `domain Shop {
  import "./types.isl"
  enum Status { OPEN PAID }
  type Line { count: Int { min: 1 }, price: Money }
  type Gift extends Line { note: String }
  entity Order {
    id: String [unique, immutable]
    total: Money
    status: Status
    contact: Email [pii]
    invariants { total < 900 }
    lifecycle { OPEN -> PAID }
  }
  behavior Pay {
    input { id: String, amount: Int { min: 1 }, lines: List<Line> }
    output { success: Receipt  errors { REFUSED, LATE } }
    pre { amount > 0 }
    post success {
      result.total == amount
      lines.all(price <= amount)
      hash(id) != ""
    }
    post REFUSED { amount > 100 }
    invariants { it is quick enough }
  }
  behavior Cancel {
    input { id: String }
    post success { not Order.exists(id) }
  }
  invariants { Order.count < 50 }
}`;

async function sealed(waivers = []) {
  const cwd = folderWith({ 'shop.isl': SPEC, 'types.isl': TYPES });
  expect((await lockSpecs({ cwd, paths: ['shop.isl'], waivers })).errors).toEqual([]);
  return cwd;
}

function edit(cwd, from, to) {
  const file = path.join(cwd, SPEC.includes(from) ? 'shop.isl' : 'types.isl');
  const text = readFileSync(file, 'utf8');
  expect(text).toContain(from);
  writeFileSync(file, text.replace(from, to));
}

const put = (cwd, file, text) => writeFileSync(path.join(cwd, file), text);
const lockIn = (cwd) => readFileSync(path.join(cwd, 'isl.lock.json'), 'utf8');

async function broken(cwd, options = {}) {
  const { clauses } = await checkLock({ cwd, ...options });
  expect(clauses.length).toBeGreaterThan(0);
  return clauses
    .filter(({ status }) => status !== 'proven')
    .map(({ reason, expression }) => `${reason}: ${expression}`);
}

describe('a change to a sealed spec', () => {
  it.each([
    ['amount > 100', 'amount > 10', ': amount > 100  →  amount > 10'],
    ['result.total == amount', '', 'postcondition was removed: result.total == amount  →  (nothing)'],
    ['result.total == amount', '// result.total == amount', 'postcondition was removed'],
    ['result.total == amount', 'when amount > 5 { result.total == amount }', 'postcondition was edited'],
    ['post REFUSED', 'post LATE', 'now applies on LATE'],
    ['pre { amount > 0 }', 'pre { amount > 0\n amount < 5 }', 'precondition was added'],
    ['input { id: String }', 'input { id: String } pre { false }', 'precondition was added'],
    ['pre { amount > 0 }', '', 'precondition was removed'],
    ['amount: Int { min: 1 }', 'amount: Int { min: 1, max: 5 }', 'on an input it is a precondition'],
    ['count: Int { min: 1 }', 'count: Int { min: 1, max: 2 }', 'on an input it is a precondition'],
    ['min: 0, max', 'min: -5, max', 'weaker: it now accepts this = -1: { min: 0 }  →  { min: -5 }'],
    ['LIMIT = 1000', 'LIMIT = 9000', 'const LIMIT = 1000  →  const LIMIT = 9000'],
    ['[unique, immutable]', '[unique]', 'id { immutable }  →  (nothing)'],
    ['[pii]', '', 'contact { pii }'],
    ['[pii]', '[pii, optional]', 'contact: Email  →  contact: Email [optional]'],
    ['status: Status', 'status: Status?', 'field was edited'],
    ['status: Status', 'status: Status = OPEN', 'field was edited'],
    ['success: Receipt', 'success: Any', 'result: Receipt  →  result: Any'],
    ['OPEN PAID', 'OPEN PAID LOST', 'declaration was edited'],
    ['OPEN -> PAID', 'OPEN -> PAID\n PAID -> OPEN', 'lifecycle was edited'],
    ['REFUSED, LATE', 'REFUSED, LATE, OTHER', 'error list was edited'],
    ['total < 900', 'total < 901', 'invariant was edited'],
    ['invariants { Order.count < 50 }', '', 'invariant was removed'],
    ['it is quick enough', 'it is slow enough', 'invariant was edited'],
    ['behavior Cancel', 'behavior Abort', 'behavior was removed'],
    ['entity Order', 'type Order', 'declaration was edited'],
    ['enum Status', 'type Email = String\n enum Status', "changes what 'Email' means"],
    ['enum Status', 'type Receipt { }\n enum Status', 'total: Money'],
    ['{ note: String }', '{ note: String, count: Int }', "changes what 'count' means"],
    ['price: Money }', 'price: Money, amount: Int }', 'now stands for something else'],
    ['import "./types.isl"', '', 'was removed'],
    [
      'import "./types.isl"',
      'import { Money, Receipt, Money as Email } from "./types.isl"',
      "changes what 'Email' means",
    ],
    ['pre { amount > 0 }', 'pre { amount > 0 ', 'has an error, so its seals cannot be checked'],
  ])('breaks the seal: %s to %s', async (from, to, message) => {
    const cwd = await sealed();
    edit(cwd, from, to);
    expect((await broken(cwd)).join('\n')).toContain(message);
  });

  it.each([
    ['pre { amount > 0 }', 'preconditions {\n\n - ((amount)>0) // why\n}'],
    ['not Order.exists(id)', '!Order.exists( id )'],
    ['post REFUSED { amount > 100 }', 'postconditions { REFUSED implies { amount > 100 } }'],
    ['[unique, immutable]', '[immutable, unique, indexed]'],
    ['OPEN PAID', 'PAID, OPEN'],
    ['REFUSED, LATE', 'LATE { when: "late" } REFUSED'],
    ['result.total == amount', 'result.total > 0\n result.total == amount'],
    ['total < 900', 'total < 900\n total != 7'],
    ['status: Status', 'status: Status\n note: String { max_length: 5 }'],
    ['input { id: String }', 'input { id: String [secret], why: String? }'],
    ['behavior Cancel', 'behavior New { input { n: Int { min: 1 } } pre { n > 1 } }\n behavior Cancel'],
    ['domain Shop', 'domain Store'],
  ])('is free: %s to %s', async (from, to) => {
    const cwd = await sealed();
    edit(cwd, from, to);
    expect(await broken(cwd)).toEqual([]);
  });

  it('is free to be saved another way, and gives the same lock', async () => {
    const cwd = await sealed();
    const before = lockIn(cwd);
    put(cwd, 'shop.isl', `\ufeff\n\n${SPEC.replaceAll('  ', '\t').replaceAll('\n', '\r\n')}`);
    expect(await broken(cwd)).toEqual([]);
    await lockSpecs({ cwd });
    expect(lockIn(cwd)).toBe(before);
  });

  it('is free to move to other files and folders', async () => {
    const cwd = await sealed();
    const cancel = /behavior Cancel.*?\n {2}}/s.exec(SPEC)[0];
    const rest = SPEC.replace(cancel, '').replace('import "./types.isl"', TYPES.slice(14, -1));
    rmSync(path.join(cwd, 'types.isl'));
    put(cwd, 'shop.isl', `domain Shop { import "./rest.isl"\n ${cancel} }`);
    put(cwd, 'rest.isl', rest);
    expect(await broken(cwd)).toEqual([]);
    mkdirSync(path.join(cwd, 'specs'));
    for (const file of ['shop.isl', 'rest.isl']) renameSync(path.join(cwd, file), path.join(cwd, 'specs', file));
    expect(await broken(cwd)).toEqual([]);
  });

  it('cannot move a behavior away from the invariants that bind it', async () => {
    const cwd = await sealed();
    const cancel = /behavior Cancel.*?\n {2}}/s.exec(SPEC)[0];
    put(cwd, 'shop.isl', SPEC.replace(cancel, ''));
    put(cwd, 'cancel.isl', `domain Shop { entity Order { id: String }\n ${cancel} }`);
    expect((await broken(cwd, { paths: ['cancel.isl'] })).join('\n')).toContain('Order.count < 50  →  (nothing)');
  });

  it('is not excused by a faithful copy', async () => {
    const cwd = await sealed();
    put(cwd, 'weak.isl', SPEC.replace('amount > 100', 'true').replace('Shop', 'Other'));
    const verified = [loadSpec('weak.isl', { cwd }).spec];
    expect(await broken(cwd, { verified })).toHaveLength(1);
    put(cwd, 'copy.isl', SPEC);
    edit(cwd, 'amount > 100', 'true');
    expect(await broken(cwd, { paths: ['.'] })).toHaveLength(1);
  });

  it('means the same whether or not the functions are supplied', async () => {
    const cwd = await sealed();
    expect(await broken(cwd, { verified: [loadSpec('shop.isl', { cwd, functions: ['hash'] }).spec] })).toEqual([]);
  });

  it('is named when it is sealed again, and additions are named until then', async () => {
    const cwd = await sealed();
    edit(cwd, 'total < 900', 'total < 900\n total != 7');
    expect((await checkLock({ cwd })).warnings[0].message).toContain('1 term not sealed yet, such as: total != 7');
    edit(cwd, 'amount > 100', 'amount > 10');
    expect((await lockSpecs({ cwd })).warnings[0].message).toContain('amount > 100  →  amount > 10');
    expect(await broken(cwd)).toEqual([]);
  });
});

describe('waivers', () => {
  const quick = { clause: 'it is quick enough', reason: 'measured elsewhere' };
  it.each([
    ['added', [quick, { clause: 'amount > 100', reason: 'r' }]],
    ['added', [quick, { clause: 'no such clause', reason: 'r' }]],
    ['edited', [{ ...quick, reason: 'never mind' }]],
    ['removed', []],
  ])('break the seal when one is %s', async (what, waivers) => {
    expect(await broken(await sealed([quick]), { waivers })).toEqual([expect.stringContaining(`waiver was ${what}`)]);
  });

  it('are sealed as the clause that an id names, wherever it moves', async () => {
    const waiver = (line) => [{ clause: `Pay_post_success_${line}`, reason: 'r' }];
    const cwd = await sealed(waiver(20));
    expect(await broken(cwd, { waivers: waiver(20) })).toEqual([]);
    put(cwd, 'shop.isl', `\n${SPEC}`);
    expect(await broken(cwd, { waivers: waiver(20) })).toEqual([expect.stringContaining('→  result.total == amount')]);
    expect(await broken(cwd, { waivers: waiver(21) })).toEqual([]);
  });
});

describe('the lock file', () => {
  it.each([
    ['', 'is not JSON'],
    ['<<<<<<< HEAD\n{}', 'is not JSON'],
    ['null', 'is damaged'],
    ['{"version":1,"paths":["shop.isl"],"specs":[],"waivers":[]}', 'is damaged at specs'],
    ['{"version":2}', 'format version 2'],
  ])('is broken if it holds %j, and is not overwritten', async (text, message) => {
    const cwd = await sealed();
    put(cwd, 'isl.lock.json', text);
    expect(await broken(cwd)).toEqual([expect.stringContaining(message)]);
    expect((await lockSpecs({ cwd, paths: ['shop.isl'] })).errors).toHaveLength(1);
    expect(lockIn(cwd)).toBe(text);
  });

  it('is broken if it is missing, or if the spec is', async () => {
    expect(await broken(folderWith({}))).toEqual([expect.stringContaining('there is no isl.lock.json')]);
    const cwd = await sealed();
    rmSync(path.join(cwd, 'shop.isl'));
    expect((await broken(cwd)).join('\n')).toContain('behavior Pay  →  (nothing)');
  });

  it('keeps earlier paths, and is not written for a spec with an error or for none', async () => {
    const cwd = await sealed();
    put(cwd, 'more.isl', 'domain More { invariants { 1 < 2 } }');
    await lockSpecs({ cwd, paths: [path.join(cwd, 'more.isl')] });
    const before = lockIn(cwd);
    expect(JSON.parse(before).paths).toEqual(['more.isl', 'shop.isl']);
    expect((await lockSpecs({ cwd, paths: ['absent.isl'] })).errors[0].category).toBe('spec_error');
    expect(lockIn(cwd)).toBe(before);
    expect((await lockSpecs({ cwd: folderWith({}) })).errors[0].message).toBe('there is nothing to seal');
  });

  it('of format 1 still matches the spec that it was made from', async () => {
    const cwd = folderWith({ 'shop.isl': SPEC, 'types.isl': TYPES });
    put(cwd, 'isl.lock.json', readFileSync(path.join(import.meta.dirname, 'fixtures/lock-1.json')));
    const waivers = [{ clause: 'it is quick enough', reason: 'measured elsewhere' }];
    expect(await broken(cwd, { waivers })).toEqual([]);
    expect((await checkLock({ cwd, waivers })).warnings).toEqual([]);
  });
});

describe('with a base', () => {
  async function committed() {
    const cwd = await sealed();
    git(cwd, 'init');
    git(cwd, 'commit', '--message=empty', '--allow-empty');
    commitAll(cwd);
    return cwd;
  }

  it('sealing again does not help', async () => {
    const cwd = await committed();
    expect(await broken(cwd, { base: 'HEAD' })).toEqual([]);
    edit(cwd, 'amount > 100', 'true');
    await lockSpecs({ cwd });
    expect(await broken(cwd)).toEqual([]);
    expect(await broken(cwd, { base: 'HEAD' })).toEqual([expect.stringContaining('amount > 100  →  true')]);
  });

  it('the lock cannot be thinned or deleted first', async () => {
    const cwd = await committed();
    const lock = JSON.parse(lockIn(cwd));
    lock.specs[0].terms = lock.specs[0].terms.filter(({ text }) => text !== 'amount > 100');
    put(cwd, 'isl.lock.json', JSON.stringify(lock));
    expect(await broken(cwd, { base: 'HEAD' })).toEqual([expect.stringContaining('no longer seals 1 term')]);
    rmSync(path.join(cwd, 'isl.lock.json'));
    expect(await broken(cwd, { base: 'HEAD' })).toEqual([expect.stringContaining('there is no isl.lock.json')]);
  });

  it.each([
    ['HEAD~1', 'HEAD~1 has no isl.lock.json'],
    ['nowhere', 'git knows no commit'],
    ['--output=x', 'git knows no commit'],
    ['', 'git knows no commit'],
  ])('the ref %j is a broken seal', async (base, message) => {
    expect(await broken(await committed(), { base })).toEqual([expect.stringContaining(message)]);
  });
});

describe('the effect of an edit', () => {
  const edited = async (from, to) => {
    const cwd = await sealed();
    edit(cwd, from, to);
    const { clauses } = await checkLock({ cwd });
    expect(clauses.map(({ status }) => status)).toEqual(['not_proven']);
    return clauses[0];
  };

  it.each([
    ['amount > 100', 'amount >= 100', 'is weaker: it now accepts input = { amount: 100 }'],
    ['amount > 100', 'amount > 101', 'is stronger: it now rejects input = { amount: 101 }'],
    ['amount > 100', 'not (amount <= 100)', 'means the same'],
    ['amount > 0', 'amount >= 1', 'means the same'],
    ['amount > 100', 'amount < 100', 'is neither stronger nor weaker: it now accepts'],
    ['total < 900', 'total < 901', 'is weaker: it now accepts this = { total: 900 }'],
    ['lines.all(price <= amount)', 'lines.any(price <= amount)', 'is neither stronger nor weaker'],
    ['hash(id) != ""', 'hash(id) != "a"', 'could not be told'],
  ])('%s to %s %s', async (from, to, words) => {
    expect((await edited(from, to)).reason).toContain(words);
  });

  it('has a witness that the old clause rejects and the new one accepts', async () => {
    const { counterexample } = await edited('result.total == amount', 'result.total >= amount');
    expect(counterexample.result.total).toBeGreaterThan(counterexample.input.amount);
    expect(counterexample.confirmed).toBe(false);
  });
});
