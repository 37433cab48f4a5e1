import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { isl } from '../../apps/cli/test/isl.js';
import { folderWith } from '../support/projects.js';

const STORED = path.join(import.meta.dirname, 'stored');

describe.each(readdirSync(STORED))('what users stored with %s', (release) => {
  const cwd = folderWith({});
  cpSync(path.join(STORED, release), cwd, { recursive: true });
  // What each command found, in that release.
  const expected = JSON.parse(readFileSync(path.join(cwd, 'expected.json'), 'utf8'));

  it.each(Object.entries(expected))('opens whole in isl %s', (command, { verdict, clauses }) => {
    const { json } = isl(cwd, [...command.split(' '), '--format', 'json']);
    expect(json).toMatchObject({ verdict, errors: [] });
    const found = json.clauseResults.map(({ clauseId, status, calls }) => [clauseId, status, calls?.held ?? null]);
    expect(found).toEqual(expect.arrayContaining(clauses));
  });

  it('keeps the seals on code whatever becomes of the model', () => {
    const copy = folderWith({});
    cpSync(cwd, copy, { recursive: true });
    const location = path.join(copy, 'isl.lock.json');
    const lock = JSON.parse(readFileSync(location, 'utf8'));
    for (const file of lock.code) {
      file.isl = '0.0.1';
      for (const term of file.terms) term.fingerprint = '0'.repeat(32);
    }
    writeFileSync(location, JSON.stringify(lock));
    expect(isl(copy, ['lock', '--check', '--format', 'json']).json.verdict).toBe('PROVEN');
  });
});

it('gives the root package, which a git install gets, the version of the others', () => {
  const root = path.join(import.meta.dirname, '../..');
  expect(isl(root, ['--version']).stdout.trim()).toBe(
    JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8')).version,
  );
});
