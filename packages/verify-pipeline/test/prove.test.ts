import path from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { prove, verifyBundle, writeToProofBundle } from '../src/index.js';

const HOLDS = '(declare-const x Int)\n(assert (< x 0))\n(assert (> x 0))\n(check-sat)\n';

it('searches folders as git does, and takes a named file even if it is ignored', async () => {
  const scripts = ['a', 'old', 'sub/a', 'sub/old', 'sub/draft', 'build/b', 'build/c', 'node_modules/d'];
  const cwd = folderWith({
    ...Object.fromEntries(scripts.map((name) => [`${name}.smt2`, HOLDS])),
    '.gitignore': 'build/\r\nold.smt2\r\n',
    'sub/.gitignore': 'draft.*\n!old.smt2\n',
    'notes.txt': '',
  });
  const { verdict, clauseResults } = await prove({ paths: ['.', 'a.smt2', 'build/b.smt2'], cwd });
  expect(verdict).toBe('PROVEN');
  expect(Object.fromEntries(clauseResults.map((one) => [one.clauseId, one.sourceLocation?.file]))).toEqual({
    a_unsat: 'a.smt2',
    a_unsat_2: 'sub/a.smt2',
    old_unsat: 'sub/old.smt2',
    b_unsat: 'build/b.smt2',
  });
});

it.each([
  ['empty', 'INCOMPLETE_PROOF', 'no file to prove'],
  ['empty/notes.txt', 'INCOMPLETE_PROOF', 'this kind of file cannot be proved'],
  ['missing.smt2', 'FAILED', 'cannot read missing.smt2'],
])('does not pass over %s', async (given, verdict, words) => {
  const result = await prove({ paths: ['a.smt2', given], cwd: folderWith({ 'a.smt2': HOLDS, 'empty/notes.txt': '' }) });
  expect(result.verdict).toBe(verdict);
  expect(JSON.stringify(result)).toContain(words);
});

it('reports a bad config as an error', async () => {
  const result = await prove({ paths: 'a.smt2', require: 'all' as 'checked' });
  expect(result).toMatchObject({ verdict: 'FAILED', errors: [{ category: 'config_error' }] });
});

it('gives one result whatever the line ends', async () => {
  const clausesOf = async (text: string): Promise<unknown> =>
    (await prove({ paths: '.', cwd: folderWith({ 'a.smt2': text }) })).clauseResults;
  const text = '(declare-const x Int)\n(assert (= x (str.len "two\nlines")))\n(check-sat)\n';
  expect(await clausesOf(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(await clausesOf(text));
});

it('fails a bundle whose proof is not of its query, even with the right hashes', async () => {
  const cwd = folderWith({ 'a.smt2': HOLDS });
  const result = await prove({ paths: '.', cwd });
  const bundleDir = path.join(cwd, 'bundle');
  await writeToProofBundle(result, { bundleDir });
  expect((await verifyBundle(bundleDir)).verdict).toBe('PROVEN');
  const attachments = { 'proofs/0001.smt2': HOLDS.replace('(> x 0)', '(< x 5)') };
  await writeToProofBundle(result, { bundleDir, attachments });
  const violated = (await verifyBundle(bundleDir)).clauseResults.filter(({ status }) => status === 'violated');
  expect(violated.map(({ reason }) => reason)).toContainEqual(expect.stringContaining('no assertion of the script'));
});
