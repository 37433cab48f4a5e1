import { generateKeyPairSync } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { lacks } from '../../../tooling/support/tools.js';
import { isl } from './isl.js';

const FILES = {
  'holds.smt2': '(declare-const x Int)\n(assert (< x 0 x))\n(check-sat)\n',
  'breaks.smt2': '(declare-const x Int)\n(assert (< 2 x 4))\n(check-sat)\n',
  'fakes.smt2': '(declare-const x Int)\n(echo "unsat")\n(check-sat)\n',
  'square.smt2': '(declare-const x (_ BitVec 4))\n(assert (= (bvmul x x) #x2))\n(check-sat)\n',
};
const folder = folderWith(FILES);

it.each([
  ['holds', 0, /proved for all inputs +holds\.smt2:3.*1 of 1 proof re-checked in full/s],
  ['breaks', 1, /with x = 3/],
  ['fakes', 2, /'echo' is not allowed +fakes\.smt2:2/],
])('judges %s.smt2', (name, status, printed) => {
  expect(isl(folder, ['prove', `${name}.smt2`])).toMatchObject({ status, stdout: expect.stringMatching(printed) });
});

it('with --require checked, accepts only what the kernel checked in full', () => {
  expect(isl(folder, ['prove', 'square.smt2']).status).toBe(0);
  const { status, json } = isl(folder, ['prove', 'holds.smt2', 'square.smt2', '--require', 'checked', '--ci']);
  expect(status).toBe(2);
  expect(JSON.stringify(json)).toMatch(/"square_unsat".*?a checked proof is required/);
  expect(JSON.stringify(json)).toMatch(/"holds_unsat"[^}]*"proofCheck":\{"steps":\d+,"trusted":0\}/);
});

it.each(['github', 'sarif', 'junit', 'markdown'])('says in %s how much was re-checked', (format) => {
  expect(isl(folder, ['prove', 'holds.smt2', '--format', format]).stdout).toContain('re-checked');
});

it.skipIf(lacks('cvc5'))("takes cvc5's word unless a checked proof is required", () => {
  const args = ['prove', 'holds.smt2', '--solver', 'cvc5'];
  expect(isl(folder, args)).toMatchObject({ status: 0, stdout: expect.stringContaining("on the solver's word") });
  expect(isl(folder, [...args, '--require', 'checked']).status).toBe(2);
});

it("uses the config's solver, unless a flag names another", () => {
  const smt = { solver: 'cvc5', solverPath: 'no-such-solver' };
  const project = folderWith({ ...FILES, 'isl.config.json': JSON.stringify({ smt }) });
  const stdout = expect.stringContaining('the solver no-such-solver was not found');
  expect(isl(project, ['prove', 'holds.smt2'])).toMatchObject({ status: 2, stdout });
  expect(isl(project, ['prove', 'holds.smt2', '--fail-on-incomplete']).status).toBe(1);
  expect(isl(project, ['prove', 'holds.smt2', '--solver', 'z3']).status).toBe(0);
});

it('writes a signed bundle whose proofs are checked again', () => {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519', {
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  });
  const project = folderWith({ ...FILES, 'key.pem': privateKey, 'key.pub': publicKey });
  expect(isl(project, ['prove', 'holds.smt2', '--bundle', 'out', '--sign-key', 'key.pem']).status).toBe(0);
  const { json } = isl(project, ['bundle', 'verify', 'out', '--public-key', 'key.pub', '--format', 'json']);
  expect(json).toMatchObject({ verdict: 'PROVEN', warnings: [] });
  const proofCheck = { steps: expect.any(Number), trusted: 0 };
  expect(json.clauseResults).toContainEqual(expect.objectContaining({ clauseId: 'bundle_proofs', proofCheck }));
});

it('leaves the bundle of isl verify alone', () => {
  const project = folderWith({ ...FILES, 'isl.config.json': '{ "proofBundle": { "outputDir": "out" } }' });
  expect(isl(project, ['prove', 'holds.smt2']).status).toBe(0);
  expect(existsSync(path.join(project, 'out'))).toBe(false);
});

it.each([
  [['--sign-key', 'key.pem'], '--sign-key is about a bundle'],
  [['--bundle', '.'], 'no bundle was written'],
  [['--bundle', 'out', '--output', 'out/result.txt'], 'is inside the bundle'],
  [['--timeout', 'soon'], '--timeout'],
  [['--solver', 'yices'], 'z3, cvc5'],
])('refuses %j', (flags, words) => {
  const { status, stdout, stderr } = isl(folder, ['prove', 'holds.smt2', ...flags]);
  expect(status).toBe(1);
  expect(stdout + stderr).toContain(words);
  expect(stderr).not.toMatch(/^\s+at /m);
});
