import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { jsonl } from '../../../tooling/support/bank.js';
import { folderWith } from '../../../tooling/support/projects.js';
import { checkWithSMT, parseSpec, runVerification, verify, verifyBundle, writeToProofBundle } from '../dist/index.js';

const specWith = (blocks, declarations = '') => `domain Shop {
  ${declarations}
  behavior Pay {
    input { amount: Int, tip: Int { min: 0 }, note: String, lines: List<Int> }
    output { success: Int  errors { REFUSED } }
    ${blocks}
  }
}`;
const payment = (input = {}, result = 5) => ({
  ...{ v: 1, behavior: 'Pay', result },
  input: { amount: 5, tip: 0, note: '', lines: [], ...input },
});
const run = (spec, calls = [payment()], config = {}) =>
  verify({ spec, traces: { calls }, smt: { enabled: true }, ...config });
const said = ({ warnings }, wanted) => warnings.filter(({ code }) => code === wanted).map(({ message }) => message);
const written = ({ clauseResults }) => clauseResults.filter(({ derived }) => !derived);
const examine = (spec) => checkWithSMT({ domain: parseSpec(spec) });

describe('a contradiction', () => {
  it.each([
    ['pre { amount > 10\n tip < 50\n amount < 5 }', ['amount > 10', 'amount < 5']],
    ['pre { amount > 1\n amount < 2 }', ['amount > 1', 'amount < 2', 'input.amount: Int']],
    ['pre { tip < 0\n amount > 0 }', ['tip < 0', 'input.tip: Int { min: 0 }']],
    ['pre { note == "a"\n note.length > 1 }', ['note == "a"', 'note.length > 1']],
    ['pre { lines.any(x => x > 9)\n lines.is_empty }', ['lines.any(x => x > 9)', 'lines.is_empty']],
    [
      'pre { amount > 0 } post success { result > amount\n result < 0\n result != 7 }',
      ['amount > 0', 'result > amount', 'result < 0'],
    ],
    ['pre { amount > tip\n tip > 9\n amount < 3\n note == "a"\n note == "b" }', ['note == "a"', 'note == "b"']],
  ])('in %s names the smallest set', async (blocks, conflict) => {
    const { evidence, warnings } = await examine(specWith(blocks));
    const [message] = said({ warnings }, 'contradiction');
    expect(
      message
        .replace(/.* can meet /, '')
        .replace(/ \(line \d+\)/g, '')
        .split(' together with '),
    ).toEqual(conflict);
    expect(evidence.length).toBeGreaterThan(1);
    for (const clause of evidence) expect(clause).toMatchObject({ status: 'not_proven', reason: message });
  });

  it('closes a gate that the traces alone would open', async () => {
    const spec = specWith('post success { result == amount } post REFUSED { amount > 9\n amount < 0 }');
    const result = await run(spec);
    expect(result.verdict).toBe('INCOMPLETE_PROOF');
    expect(written(result).map(({ status, basis }) => [status, basis])).toEqual(
      Array(3).fill(['not_proven', undefined]),
    );
    expect(result.summary.smt.contradictions).toBe(1);
  });

  it('leaves a violation a violation, and other behaviors alone', async () => {
    const other = 'behavior Ping { post success { result == 1 } }';
    const calls = [payment(), { v: 1, behavior: 'Ping', input: {}, result: 1 }];
    const result = await run(specWith('pre { amount > 10\n amount < 7 }', other), calls);
    expect(written(result).map(({ status }) => status)).toEqual(['proven', 'violated', 'not_proven']);
  });

  it('ends when one of its clauses is waived', async () => {
    const waivers = [{ clause: 'amount > 10', reason: 'it is being rewritten' }];
    const result = await run(specWith('pre { amount > 10\n amount < 7 }'), [payment()], { waivers });
    expect([result.verdict, said(result, 'contradiction')]).toEqual(['PROVEN', []]);
  });

  it('is found in the invariants of an entity', async () => {
    const entity = 'entity Order { id: String, total: Int  invariants { total > 5\n total < 5 } }';
    expect(said(await examine(specWith('', entity)), 'contradiction')).toEqual([
      expect.stringContaining('the invariants of Order are contradictory'),
    ]);
  });

  it.each([
    'pre { amount > 1\n amount < 3 }',
    'pre { amount > 0 } post REFUSED { amount <= 0 }',
    'post success { result > 0 } post REFUSED { tip < 0 }',
    'pre { lines.length > 2\n lines[0] == 1\n lines[1] == 1\n lines.any(x => x == 2) }',
    'pre { lines == true }',
    'pre { note.contains(/[A-Z]/)\n note.contains(/[0-9]/)\n note.length >= 8 }',
    'pre { note.length >= 5000\n note != "" }',
    'pre { note.length >= 5000\n note != "a" }',
    'pre { unheard_of(amount) > 0\n unheard_of(tip) < 0 }',
  ])('is not seen in %s', async (blocks) => {
    const { summary, errors } = await examine(specWith(blocks));
    expect([summary.contradictions, errors]).toEqual([0, []]);
  });
});

describe('a clause that cannot fail', () => {
  it.each([
    ['result == result', true],
    ['amount > 0 or amount <= 0', true],
    ['note.length >= 0', true],
    ['amount > 9 implies amount > 0', true],
    ['result >= 0', false],
    ['tip >= 0', false],
    ['lines.all(x => x > 0)', false],
  ])('%s: %s', async (clause, warns) => {
    const result = await run(specWith(`post success { ${clause}\n result == 5 }`), [
      payment({ amount: 10, lines: [1] }),
    ]);
    expect([result.verdict, said(result, 'cannot-fail').length]).toEqual(['PROVEN', Number(warns)]);
  });

  it('is not proven without a call', async () => {
    const result = await run(specWith('post success { result == result }'), []);
    expect([result.verdict, written(result)[0].status]).toEqual(['INCOMPLETE_PROOF', 'not_proven']);
  });
});

describe('a guard that no call met', () => {
  it.each([
    'amount * 3 == tip + 100 implies result == 5',
    'note.starts_with("vip") and amount > 7 implies result == 5',
    'lines.all(x => x != amount)',
  ])('%s gets an input that meets it', async (clause) => {
    const spec = specWith(`pre { amount != 34 } post success { ${clause} }`);
    const { status, suggestion } = written(await run(spec))[1];
    expect(status).toBe('not_proven');
    const input = JSON.parse(
      /try input = (\{.*?\})/
        .exec(suggestion)[1]
        .replace(/(\w+): /g, '"$1": ')
        .replaceAll('<any item>', '77'),
    );
    expect((await run(spec, [payment(input)])).verdict).toBe('PROVEN');
  });

  it('is called out if nothing can meet it', async () => {
    const result = await run(specWith('pre { amount > 0 } post success { amount < 0 implies result == 0 }'));
    expect(written(result)[1].reason).toContain('its guard can never be true');
  });
});

it('closes the gate if the solver is missing, and says so once', async () => {
  const smt = { enabled: true, solverPath: './no-such-solver' };
  const result = await run(specWith('post success { result == amount }'), [payment()], { smt });
  expect([result.verdict, result.errors.map(({ category }) => category)]).toEqual([
    'INCOMPLETE_PROOF',
    ['smt_unknown'],
  ]);
});

it('runs only when asked', async () => {
  const options = { specContent: specWith('post success { result == result }'), traces: [payment()] };
  expect(said(await runVerification(options), 'cannot-fail')).toEqual([]);
  expect(said(await runVerification({ ...options, smt: true }), 'cannot-fail')).toHaveLength(1);
});

describe('the proofs in a bundle', () => {
  const bundled = async () => {
    const spec = specWith('post success { result == amount } post REFUSED { amount > 9\n amount < 0 }');
    const cwd = folderWith({ 'shop.isl': spec, 't/a.jsonl': jsonl(payment()) });
    const proofBundle = { outputDir: 'out', includeFullTraces: true };
    const result = await verify({ spec: 'shop.isl', cwd, traces: { dir: 't' }, smt: { enabled: true }, proofBundle });
    const folder = path.join(cwd, 'out');
    const { queries } = JSON.parse(readFileSync(path.join(folder, 'proofs/index.json'), 'utf8'));
    return { folder, result, query: queries.find(({ proof }) => proof) };
  };

  it('are checked again, beside the calls', async () => {
    const checked = await verifyBundle((await bundled()).folder);
    expect(checked.verdict).toBe('PROVEN');
    expect(checked.clauseResults.find(({ clauseId }) => clauseId === 'bundle_proofs').proofCheck.trusted).toBe(0);
  });

  it('are rejected for another query, even in a well-made bundle', async () => {
    const { folder, result, query } = await bundled();
    const weaker = readFileSync(path.join(folder, query.script), 'utf8').replace(/\b9\.0\b/, '(- 9.0)');
    await writeToProofBundle(result, { bundleDir: folder, attachments: { [query.script]: weaker } });
    const { verdict, clauseResults } = await verifyBundle(folder);
    expect([verdict, clauseResults.find(({ status }) => status === 'violated').behavior]).toEqual(['FAILED', 'proofs']);
  });
});
