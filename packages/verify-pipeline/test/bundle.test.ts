import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { BANK_SPEC, bankTests, jsonl, refusal, withdrawal } from '../../../tooling/support/bank.js';
import { folderWith, project } from '../../../tooling/support/projects.js';
import {
  createClauseResult,
  defaultStages,
  runVerification,
  updateManifest,
  verify,
  verifyBundle,
  writeToProofBundle,
} from '../dist/index.js';

afterEach(() => vi.unstubAllEnvs());

const GOOD = [withdrawal(30), refusal];
const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.join(entry.parentPath, entry.name))
      .map((file) => [path.relative(folder, file), readFileSync(file, 'utf8')]),
  );

async function bundled(calls, { spec = BANK_SPEC, stages, ...config } = {}) {
  const cwd = folderWith({
    'bank.isl': 'domain Bank { import "./parts/all.isl" }',
    'parts/all.isl': spec,
    't/a.jsonl': jsonl(...calls),
  });
  const proofBundle = { outputDir: 'out', includeFullTraces: true };
  const result = await verify({ spec: 'bank.isl', cwd, traces: { dir: 't' }, proofBundle, ...config }, {}, stages);
  return { result, cwd, folder: path.join(cwd, 'out') };
}

const recheckOf = ({ clauseResults }) =>
  clauseResults.filter(({ behavior }) => behavior === 'traces').map(({ reason }) => reason);

it.each([
  ['PROVEN', GOOD],
  ['FAILED', [withdrawal(30, 69), refusal]],
  ['INCOMPLETE_PROOF', [refusal]],
])('stores a run that ended %s, and evaluates it again to the same results', async (verdict, calls) => {
  const { result, folder } = await bundled(calls);
  expect(result).toMatchObject({
    verdict,
    proofBundle: { bundlePath: folder },
    stages: { proofBundle: { status: 'passed' } },
  });
  expect(JSON.parse(filesIn(folder)['results/verification.json']).runId).toBe(result.runId);
  const checked = await verifyBundle(folder);
  expect([checked.verdict, recheckOf(checked)]).toEqual([
    'PROVEN',
    [`the same for ${result.clauseResults.length} clauses`],
  ]);
});

it('catches a result that its own calls contradict, even in a well-made bundle', async () => {
  const { result: proven } = await bundled(GOOD);
  const forgeries = [
    [withdrawal(30, 69), refusal],
    [refusal],
    [withdrawal(30, 70, { before: undefined }), refusal],
    [...GOOD, refusal],
  ];
  for (const calls of forgeries) {
    const { folder } = await bundled(calls);
    await updateManifest(folder, proven);
    const checked = await verifyBundle(folder);
    expect([checked.verdict, recheckOf(checked)[0]]).toEqual([
      'FAILED',
      expect.stringContaining('the bundle records proven'),
    ]);
  }
});

it('catches a stored spec that is not the one that was checked', async () => {
  const { result, folder } = await bundled(GOOD);
  const specs = { roots: ['a.isl'], sources: [{ file: 'a.isl', text: BANK_SPEC.replace('> 0', '> 1') }] };
  await writeToProofBundle(result, { bundleDir: folder, specs });
  expect((await verifyBundle(folder)).clauseResults.at(-1)).toMatchObject({
    clauseId: 'bundle_spec',
    status: 'violated',
  });
});

it('lists what needs a redacted value or a function as not re-checkable, and stores no secret', async () => {
  const spec = BANK_SPEC.replace(
    'pre {',
    'post { passphrase.length > 3\n double(amount) > amount }\n post REFUSED { error.message.length == 13 } pre {',
  );
  const input = { id: 'a', passphrase: 'open-sesame', contact: 'ann@example.com' };
  const calls = [
    { v: 1, behavior: 'Other', input: { note: 'say open-sesame' }, logs: ['open-sesame'], test: 'tries open-sesame' },
    { v: 1, behavior: 'GET /ann@example.com', domain: 'ann@example.com', input: {}, before: { 'ann@example.com': [] } },
    withdrawal(30, 70, { input: { ...input, amount: 30 } }),
    { ...refusal, error: { code: 'REFUSED', message: 'x open-sesame' } },
  ];
  const { result, folder } = await bundled(calls, { spec, functions: { double: (n) => 2 * n } });
  expect(result.verdict).toBe('PROVEN');
  expect(JSON.stringify(filesIn(folder))).not.toMatch(/open-sesame|ann@example/);
  const { verdict, warnings } = await verifyBundle(folder);
  expect(verdict).toBe('PROVEN');
  const listed = warnings
    .filter(({ code }) => code === 'not-recheckable')
    .map(({ message }) => message.split('since ')[1]);
  expect(listed).toEqual([
    'it needs a value that was redacted: input.passphrase: String? [secret]',
    'it needs a value that was redacted: passphrase.length > 3',
    "it needs the project's function 'double': double(amount) > amount",
    'it needs a value that was redacted: error.message.length == 13',
  ]);
});

it('is written after a stage that was added behind it', async () => {
  const clause = createClauseResult({ clauseId: 'p', type: 'policy', expression: 'p', status: 'violated' });
  const { folder } = await bundled(GOOD, {
    stages: [...defaultStages, { name: 'policy', run: () => ({ clauses: [clause] }) }],
  });
  expect(JSON.parse(filesIn(folder)['manifest.json']).verdict).toBe('FAILED');
});

it('replaces a PROVEN bundle when the spec no longer reads, and never a folder of other things', async () => {
  const { cwd, folder } = await bundled(GOOD);
  const again = (outputDir) => verify({ spec: 'bank.isl', cwd, traces: { dir: 't' }, proofBundle: { outputDir } });
  const refused = await again('parts');
  expect([refused.verdict, existsSync(path.join(cwd, 'parts/manifest.json'))]).toEqual(['FAILED', false]);
  expect(JSON.stringify(refused.errors)).not.toContain(cwd);
  writeFileSync(path.join(cwd, 'bank.isl'), 'domain Bank {');
  await again('out');
  expect(JSON.parse(filesIn(folder)['manifest.json']).verdict).toBe('FAILED');
});

it('is the same to the byte in any folder when SOURCE_DATE_EPOCH is set', async () => {
  vi.stubEnv('SOURCE_DATE_EPOCH', '1700000000');
  vi.stubEnv('ISL_SIGN_SECRET', 'a long secret');
  const [first, second] = [await bundled(GOOD), await bundled(GOOD)];
  expect(filesIn(second.folder)).toEqual(filesIn(first.folder));
  expect((await verifyBundle(first.folder, { secret: 'a long secret' })).verdict).toBe('PROVEN');
  expect((await verifyBundle(first.folder, { secret: 'another' })).verdict).toBe('FAILED');
});

it('can be written after the run, with the calls of its tests, which never see the signing secret', async () => {
  vi.stubEnv('ISL_SIGN_SECRET', 'a long secret');
  const test = `${bankTests('node:test')} it('is blind', () => assert.equal(process.env.ISL_SIGN_SECRET, undefined));`;
  const cwd = project('node:test', { 'a.test.js': test }, { files: { 'bank.isl': BANK_SPEC } });
  const inMemory = await runVerification({ specContent: BANK_SPEC, traces: GOOD });
  for (const result of [await verify({ spec: 'bank.isl', cwd }), inMemory]) {
    const bundleDir = path.join(cwd, 'out');
    await writeToProofBundle(result, {
      bundleDir,
      domain: 'Bank',
      specVersion: '1.0.0',
      specContent: BANK_SPEC,
      includeFullTraces: true,
    });
    await updateManifest(bundleDir, result);
    const checked = await verifyBundle(bundleDir, { requireProven: true });
    expect([checked.verdict, recheckOf(checked)]).toEqual(['PROVEN', [expect.stringContaining('the same for')]]);
    expect(JSON.stringify(filesIn(bundleDir))).not.toContain('open-sesame');
  }
});

it('signs, updates and checks with ISL_SIGN_SECRET unless it is given a key', async () => {
  const { result: failed } = await bundled([withdrawal(30, 69), refusal]);
  const { result, folder } = await bundled(GOOD, { proofBundle: undefined });
  vi.stubEnv('ISL_SIGN_SECRET', 'a long secret');
  await writeToProofBundle(result, { bundleDir: folder });
  expect((await verifyBundle(folder, { secret: 'a long secret' })).verdict).toBe('PROVEN');
  expect((await updateManifest(folder, failed)).signed).toBe(true);
  expect((await verifyBundle(folder)).verdict).toBe('PROVEN');
  await writeToProofBundle(result, { bundleDir: folder, sign: { secret: 'another' } });
  expect((await verifyBundle(folder)).verdict).toBe('FAILED');
});

it.each([
  [{ basis: 'proved' }, 'does not rest on recorded calls'],
  [{ basis: undefined }, 'does not rest on recorded calls'],
  [{ clauseId: 'invented' }, 'no clause of the stored spec'],
])('does not vouch for a proven clause with %o', async (change, why) => {
  const { result, folder } = await bundled(GOOD);
  const [first, ...others] = result.clauseResults;
  const changed = { ...first, ...change };
  await updateManifest(folder, {
    ...result,
    clauseResults: [changed, ...('clauseId' in change ? [first] : []), ...others],
  });
  const checked = await verifyBundle(folder);
  expect(checked.warnings).toContainEqual(expect.objectContaining({ message: expect.stringContaining(why) }));
  expect(recheckOf(checked)).toEqual([expect.stringContaining('1 not re-checkable')]);
});

it('says so when it has no spec to evaluate, or cannot tell that it is the right one', async () => {
  const { result, folder } = await bundled(GOOD);
  for (const [copy, specContent] of [[{ ...result }], [{ ...result, specHash: undefined }, BANK_SPEC]]) {
    await writeToProofBundle(copy, { bundleDir: folder, specContent });
    expect((await verifyBundle(folder)).warnings.map(({ code }) => code)).toContain('no-spec');
  }
});

it('hides a person in the name of a trace file, and keeps the files apart', async () => {
  const cwd = folderWith({
    'bank.isl': BANK_SPEC,
    't/ann@example.com.jsonl': `${jsonl(withdrawal(30, 69))}\n{broken\n`,
    't/bob@example.com.jsonl': jsonl(refusal),
  });
  const proofBundle = { outputDir: 'out', includeFullTraces: true };
  const result = await verify({
    spec: 'bank.isl',
    cwd,
    traces: { dir: 't' },
    proofBundle,
    shard: { index: 1, total: 1 },
  });
  const files = filesIn(path.join(cwd, 'out'));
  expect(JSON.stringify([result, files])).not.toMatch(/(ann|bob).example/);
  const { cited, traces } = JSON.parse(files['traces/index.json']);
  expect(traces).toHaveLength(2);
  expect(cited.toSorted()).toEqual(traces.map(({ file }) => `${file}:1`).toSorted());
});
