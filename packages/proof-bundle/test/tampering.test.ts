import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { verifyBundle } from '../src/index.js';
import { edit, rehash } from './forge.js';
import { bundleOf, copyOf, EVERYTHING, filesOf, keyPair, PROVEN, reasonOf, SECRET, textOf } from './support.js';

const { privateKey, publicKey } = keyPair();

describe.each([
  ['an unsigned bundle', undefined, {}],
  ['a bundle with an HMAC', { secret: SECRET }, { secret: SECRET }],
  ['a bundle with an Ed25519 signature', { privateKey }, { publicKey }],
])('%s', async (_, sign, key) => {
  const original = await bundleOf(PROVEN, { ...EVERYTHING, sign });
  const files = Object.keys(filesOf(original));

  async function expectToFail(folder: string, file: string, change: (bytes: Buffer) => Buffer): Promise<void> {
    const target = path.join(folder, file);
    const bytes = readFileSync(target);
    writeFileSync(target, change(bytes));
    const { verdict, errors } = await verifyBundle(folder, key);
    writeFileSync(target, bytes);
    // An error would also fail it, but for the wrong reason.
    expect({ verdict, errors }).toEqual({ verdict: 'FAILED', errors: [] });
  }

  function flip(at: number, mask: number): (bytes: Buffer) => Buffer {
    return (bytes: Buffer): Buffer =>
      Buffer.from(bytes.map((byte, i) => (i === at % bytes.length ? byte ^ mask : byte)));
  }

  it('fails when any byte is changed, inserted or removed', async () => {
    const folder = copyOf(original);
    const kinds = fc.constantFrom('change', 'insert', 'remove');
    const [offsets, bytes] = [fc.noBias(fc.nat()), fc.integer({ min: 1, max: 255 })];
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...files), kinds, offsets, bytes, (file, kind, offset, byte) =>
        expectToFail(folder, file, (before: Buffer): Buffer => {
          if (kind === 'change') return flip(offset, byte)(before);
          const at = offset % before.length;
          const rest = kind === 'insert' ? [Buffer.of(byte), before.subarray(at)] : [before.subarray(at + 1)];
          return Buffer.concat([before.subarray(0, at), ...rest]);
        }),
      ),
    );
    expect((await verifyBundle(folder, key)).verdict).toBe('PROVEN');
  });

  // No hash in another file covers the last file of the chain, so each of its bytes is tried.
  it('fails on a flipped bit in every byte of the outermost file', async () => {
    const folder = await bundleOf(PROVEN, { sign });
    const file = sign ? 'manifest.dsse.json' : 'manifest.json';
    for (let at = 0; at < textOf(folder, file).length; at++) await expectToFail(folder, file, flip(at, 1));
  });

  it('fails on a change that leaves the JSON the same', async () => {
    const folder = copyOf(original);
    const respellings = [
      (text: string): string => `${text}\n`,
      (text: string): string => `\ufeff${text}`,
      (text: string): string => text.replaceAll('\n', '\r\n'),
      (text: string): string => text.replace(/\n {2}".*,\n/, (line) => line + line.slice(1)),
    ];
    for (const file of files.filter((name) => name.startsWith('manifest'))) {
      for (const respell of respellings) await expectToFail(folder, file, (bytes) => Buffer.from(respell(`${bytes}`)));
    }
  });

  it('fails when any file is missing, and names it', async () => {
    for (const file of files) {
      const folder = copyOf(original);
      rmSync(path.join(folder, file));
      const { verdict, clauseResults } = await verifyBundle(folder, key);
      expect(verdict).toBe('FAILED');
      expect(clauseResults.map(({ reason }) => reason)).toContain(`${file} is missing`);
    }
  });

  it('fails when any file is replaced by a link to the same bytes', async () => {
    for (const file of files) {
      const folder = copyOf(original);
      rmSync(path.join(folder, file));
      symlinkSync(path.join(original, file), path.join(folder, file));
      expect((await verifyBundle(folder, key)).verdict, file).toBe('FAILED');
    }
  });

  it('fails when a folder is replaced by a link to the same files', async () => {
    const folder = copyOf(original);
    renameSync(path.join(folder, 'spec'), `${folder}-spec`);
    symlinkSync(`${folder}-spec`, path.join(folder, 'spec'), 'junction');
    expect(reasonOf(await verifyBundle(folder, key), 'bundle_files')).toMatch(/index.json is missing, spec was added/);
  });

  it.each(['.hidden', 'traces/0003-more.json', 'a/b/manifest.json'])('fails when %s is added', async (file) => {
    const folder = copyOf(original);
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), '');
    const result = await verifyBundle(folder, key);
    expect([result.verdict, reasonOf(result, 'bundle_files')]).toEqual(['FAILED', `${file} was added`]);
  });
});

describe('a manifest whose hashes were computed anew', () => {
  it('cannot point outside the folder', async () => {
    const folder = await bundleOf(PROVEN);
    const { files } = JSON.parse(textOf(folder, 'manifest.json'));
    const outside = { ...files[0], path: `../bundle/${files[0].path}` };
    await rehash(folder, { files: [...files, outside] });
    expect(reasonOf(await verifyBundle(folder), 'bundle_files')).toBe(`${outside.path} is missing`);
  });

  it('cannot make an index point outside the folder', async () => {
    const folder = await bundleOf(PROVEN, EVERYTHING);
    writeFileSync(path.join(folder, '../outside.isl'), 'domain Outside {}');
    edit(folder, 'spec/index.json', (text) => text.replace('spec/0001-bank.isl', '../outside.isl'));
    await rehash(folder);
    const result = await verifyBundle(folder);
    expect(result.verdict).toBe('FAILED');
    expect(reasonOf(result, 'bundle_files')).toBe('manifest.json does not list ../outside.isl');
  });

  it('cannot stand for a result that is malformed', async () => {
    const folder = await bundleOf(PROVEN);
    edit(folder, 'results/verification.json', (text) => text.replace('"clauseResults"', '"clauses"'));
    await rehash(folder);
    const result = await verifyBundle(folder);
    expect(result.verdict).toBe('FAILED');
    expect(reasonOf(result, 'bundle_files')).toContain('results/verification.json is malformed (clauseResults');
  });
});
