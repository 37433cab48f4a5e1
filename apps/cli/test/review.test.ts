import { generateKeyPairSync } from 'node:crypto';
import { appendFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { BANK_SPEC, jsonl, refusal, withdrawal } from '../../../tooling/support/bank.js';
import { commitAll } from '../../../tooling/support/git.js';
import { folderWith } from '../../../tooling/support/projects.js';
import { isl } from './isl.js';

const FILES = { 'bank.isl': BANK_SPEC, 't/1/a.jsonl': jsonl(withdrawal(30)), 't/2/b.jsonl': jsonl(refusal) };
const VERIFY = ['verify', '--spec', 'bank.isl', '--traces', 't'];

it('a broken seal keeps verify from PROVEN, and a waiver cannot excuse it', () => {
  const cwd = folderWith(FILES);
  expect(isl(cwd, ['lock', '--check']).status).toBe(2);
  expect(isl(cwd, ['lock', 'bank.isl']).status).toBe(0);
  expect([isl(cwd, ['lock', '--check']).status, isl(cwd, VERIFY).status]).toEqual([0, 0]);
  commitAll(cwd);

  writeFileSync(path.join(cwd, 'bank.isl'), BANK_SPEC.replace('balance >= 0', 'balance >= -9'));
  const check = isl(cwd, ['lock', '--check']);
  expect([check.status, check.stdout]).toEqual([2, expect.stringContaining('balance >= 0  →  balance >= -9')]);
  const seal = isl(cwd, [...VERIFY, '--format', 'json']).json.clauseResults.find(({ type }) => type === 'seal');
  writeFileSync(path.join(cwd, 'w.json'), JSON.stringify({ waivers: [{ clause: seal.clauseId, reason: 'r' }] }));
  expect(isl(cwd, [...VERIFY, '--config', 'w.json', '--format', 'json']).json.summary).toMatchObject({
    skipped: 0,
    unknown: 2,
  });

  expect([isl(cwd, ['lock']).status, isl(cwd, VERIFY).status]).toEqual([0, 0]);
  expect(isl(cwd, [...VERIFY, '--base', 'HEAD']).status).toBe(2);
  expect(isl(cwd, ['lock', '--check', '--base', 'HEAD']).status).toBe(2);
  expect(isl(cwd, ['lock', '--base', 'HEAD']).status).toBe(1);
  writeFileSync(path.join(cwd, 'isl.lock.json'), '{');
  expect(isl(cwd, VERIFY).status).toBe(2);
});

it('merges shard files, and names a file that cannot be merged', () => {
  const cwd = folderWith(FILES);
  const shard = (index, ...more) =>
    isl(cwd, ['verify', '--spec', 'bank.isl', '--traces', `t/${index}`, '--shard', `${index}/2`, ...more]);
  for (const index of [1, 2]) expect(shard(index, '--format', 'json', '--output', `r/${index}.json`).status).toBe(2);
  expect(isl(cwd, ['merge', 'r/*.json', '--format', 'json']).json.verdict).toBe('PROVEN');
  shard(2, '--ci', '--output', 'ci.json');
  const faults = {
    'ci.json': 'is in the CI format',
    'bank.isl': 'is not JSON',
    absent: 'cannot read absent: there is no such file',
    r: 'it is a folder',
    'r/1.json': '2 is missing',
  };
  for (const [file, message] of Object.entries(faults)) {
    const { status, stdout } = isl(cwd, ['merge', 'r/1.json', file]);
    expect([status, stdout]).toEqual([1, expect.stringContaining(message)]);
  }
  for (const place of ['0/2', '3/2', '1', 'a/b'])
    expect(isl(cwd, [...VERIFY, '--shard', place]).stderr).toContain('Give I/N');
});

it('signs and checks a bundle with either kind of key', () => {
  const keys = () =>
    generateKeyPairSync('ed25519', {
      privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
      publicKeyEncoding: { type: 'spki', format: 'pem' },
    });
  const { privateKey, publicKey } = keys();
  const cwd = folderWith({ ...FILES, 'key.pem': privateKey, 'key.pub': publicKey, 'other.pub': keys().publicKey });
  const check = (args, env) => isl(cwd, ['bundle', 'verify', 'out', ...args], env).status;
  expect(isl(cwd, [...VERIFY, '--bundle', 'out']).status).toBe(0);
  expect(isl(cwd, ['bundle', 'verify', 'out']).stdout).toContain('the bundle is unsigned');
  expect(check(['--public-key', 'key.pub'])).toBe(1);

  isl(cwd, [...VERIFY, '--bundle', 'out'], { ISL_SIGN_SECRET: 'one secret' });
  expect([check([], { ISL_SIGN_SECRET: 'one secret' }), check([], { ISL_SIGN_SECRET: 'another' }), check([])]).toEqual([
    0, 1, 2,
  ]);

  isl(cwd, [...VERIFY, '--bundle', 'out', '--full-traces', '--sign-key', 'key.pem']);
  expect(['key.pub', 'other.pub', 'absent'].map((key) => check(['--public-key', key]))).toEqual([0, 1, 1]);
  appendFileSync(path.join(cwd, 'out/reports/evaluation-table.html'), ' ');
  expect(check(['--public-key', 'key.pub'])).toBe(1);
  expect(isl(cwd, [...VERIFY, '--full-traces']).stdout).toContain('add --bundle DIR');
});

it('writes no output into a bundle, which would damage it', () => {
  const cwd = folderWith(FILES);
  isl(cwd, [...VERIFY, '--bundle', 'out']);
  for (const args of [
    [...VERIFY, '--bundle', 'out', '--output', 'out/result.txt'],
    ['bundle', 'verify', './out/', '--report', 'junit=out/check.xml'],
  ]) {
    expect(isl(cwd, args)).toMatchObject({ status: 1, stdout: expect.stringContaining('is inside the bundle') });
  }
  expect(isl(cwd, ['bundle', 'verify', 'out', '--output', 'out.txt']).status).toBe(0);
});
