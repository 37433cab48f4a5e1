import { lstatSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Call } from '@isl-lang/evidence';
import { describe, expect, it, onTestFinished } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { type OnCall, updateManifest, verifyBundle, writeToProofBundle } from '../src/index.js';
import {
  bundleOf,
  CALLS,
  contentsOf,
  EVERYTHING,
  FAILED,
  filesOf,
  newPath,
  PROVEN,
  SECRET,
  textOf,
  warningsOf,
} from './support.js';

describe('a write', () => {
  const breaking = async (onCall: OnCall): Promise<void> => {
    await EVERYTHING.calls(onCall);
    throw new Error('the traces went away');
  };

  it('leaves the old bundle whole until the new one is', async () => {
    const bundleDir = await bundleOf(FAILED, EVERYTHING);
    const before = filesOf(bundleDir);
    let meanwhile = {};
    const calls = async (onCall: OnCall): Promise<void> => {
      await EVERYTHING.calls(onCall);
      meanwhile = filesOf(bundleDir);
    };
    await writeToProofBundle(PROVEN, { ...EVERYTHING, bundleDir, calls });
    expect(meanwhile).toEqual(before);
    expect((await verifyBundle(bundleDir, { requireProven: true })).verdict).toBe('PROVEN');
    expect(readdirSync(path.dirname(bundleDir))).toEqual(['bundle']);
  });

  it('that fails leaves the old bundle, and nothing beside it', async () => {
    const bundleDir = await bundleOf(FAILED, EVERYTHING);
    const before = filesOf(bundleDir);
    await expect(bundleOf(PROVEN, { ...EVERYTHING, bundleDir, calls: breaking })).rejects.toThrow('went away');
    expect(filesOf(bundleDir)).toEqual(before);
    expect(readdirSync(path.dirname(bundleDir))).toEqual(['bundle']);
  });

  it('that fails removes the folders that it made', async () => {
    const root = folderWith({});
    const bundleDir = path.join(root, 'a/b/bundle');
    await expect(bundleOf(PROVEN, { ...EVERYTHING, bundleDir, calls: breaking })).rejects.toThrow('went away');
    expect(readdirSync(root)).toEqual([]);
  });

  it('fails if a call cannot be stored, even when the reader swallows that', async () => {
    const [[call, origin]] = CALLS;
    const calls = async (onCall: OnCall): Promise<void> => {
      try {
        onCall({ ...call, result: 1n } as unknown as Call, origin);
      } catch {}
    };
    await expect(bundleOf(PROVEN, { includeFullTraces: true, calls })).rejects.toThrow('BigInt');
  });

  it('leaves one whole bundle when several race', { repeats: 30 }, async () => {
    const bundleDir = await bundleOf(FAILED);
    const writes = await Promise.allSettled(
      ['a', 'b', 'c', 'd'].map((specContent) => writeToProofBundle(PROVEN, { bundleDir, specContent })),
    );
    const written = writes.flatMap((write) => (write.status === 'fulfilled' ? write.value.bundleId : []));
    expect(written).toContain(JSON.parse(textOf(bundleDir, 'manifest.json')).bundleId);
    expect(warningsOf(await verifyBundle(bundleDir))).toEqual(['unsigned-bundle']);
    expect((await verifyBundle(bundleDir)).verdict).toBe('PROVEN');
  });

  it('goes through a link to the folder, which stays a link', async () => {
    const [target, link] = [await bundleOf(FAILED), newPath()];
    symlinkSync(target, link, 'junction');
    await writeToProofBundle(PROVEN, { bundleDir: link });
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect((await verifyBundle(target, { requireProven: true })).verdict).toBe('PROVEN');
  });

  it('explains a failure of the disk', async () => {
    const bundleDir = path.join(folderWith({ file: '' }), 'file/bundle');
    await expect(bundleOf(PROVEN, { bundleDir })).rejects.toMatchObject({
      name: 'BundleError',
      message: expect.stringContaining(`cannot write the bundle ${bundleDir} (E`),
    });
  });
});

describe('what was in the folder', () => {
  it("is kept: another tool's manifest fields, and that manifest itself", async () => {
    const original = '{"bundleId": "theirs", "project": {"team": "pay"}, "__proto__": 1, "2": "two", "verdict": "old"}';
    const bundleDir = folderWith({ 'manifest.json': original, 'notes/review.md': 'fine' });
    for (const result of [FAILED, PROVEN]) await writeToProofBundle(result, { bundleDir, sign: { secret: SECRET } });

    const manifest = JSON.parse(textOf(bundleDir, 'manifest.json'));
    expect(manifest).toMatchObject({ project: { team: 'pay' }, 2: 'two', verdict: 'PROVEN' });
    expect(Object.keys(manifest)).toContain('__proto__');
    expect(filesOf(bundleDir)).toMatchObject({ 'manifest.original.json': original, 'notes/review.md': 'fine' });
    expect(await verifyBundle(bundleDir, { secret: SECRET })).toMatchObject({
      verdict: 'PROVEN',
      warnings: [{ code: 'kept-content', message: expect.stringMatching(/notes\/review.md.*"project"/) }],
    });
  });

  it('is never taken for evidence', async () => {
    const bundleDir = await bundleOf(PROVEN);
    writeFileSync(path.join(bundleDir, 'proof.smt2'), 'planted');
    await writeToProofBundle(PROVEN, { bundleDir });
    const { contents } = await contentsOf(bundleDir);
    expect(await contents.readAttachment('proof.smt2')).toBeUndefined();
    expect(textOf(bundleDir, 'proof.smt2')).toBe('planted');
  });

  it('stops the write if it is a link', async () => {
    const bundleDir = await bundleOf(FAILED);
    symlinkSync(folderWith({ private: 'text' }), path.join(bundleDir, 'link'), 'junction');
    await expect(bundleOf(PROVEN, { bundleDir })).rejects.toThrow('is a link or device');
    expect(textOf(bundleDir, 'link/private')).toBe('text');
  });
});

describe('a folder that is not a bundle', () => {
  it.each<[string, Record<string, string>]>([
    ['sources', { 'src/index.js': 'code' }],
    ['a hidden file', { '.env': 'KEY=1' }],
    ['a web app', { 'manifest.json': '{"name": "app"}', 'index.html': 'page' }],
    ['a manifest that is no JSON', { 'manifest.json': '{' }],
    ['a manifest that is a list', { 'manifest.json': '[]' }],
    ['a bundle further down', { 'last/manifest.json': '{"bundleId": "x"}' }],
  ])('is never replaced: %s', async (_, files) => {
    const bundleDir = folderWith(files);
    await expect(writeToProofBundle(PROVEN, { bundleDir })).rejects.toThrow('is not a proof bundle');
    await expect(updateManifest(bundleDir, PROVEN)).rejects.toThrow('is not a proof bundle');
    expect(filesOf(bundleDir)).toEqual(files);
  });

  it('is never replaced if it is a file', async () => {
    const folder = folderWith({ file: 'text' });
    await expect(bundleOf(PROVEN, { bundleDir: path.join(folder, 'file') })).rejects.toThrow('it is a file');
    expect(filesOf(folder)).toEqual({ file: 'text' });
  });

  it('is never replaced if it fills up during the write', async () => {
    const bundleDir = folderWith({});
    const calls = async (): Promise<void> => writeFileSync(path.join(bundleDir, 'late'), 'text');
    await expect(bundleOf(PROVEN, { bundleDir, includeFullTraces: true, calls })).rejects.toThrow('not a proof bundle');
    expect(filesOf(bundleDir)).toEqual({ late: 'text' });
  });

  it('is never replaced if it is the working directory, though empty', async () => {
    const before = process.cwd();
    onTestFinished(() => process.chdir(before));
    process.chdir(folderWith({}));
    await expect(bundleOf(PROVEN, { bundleDir: '.' })).rejects.toThrow('cannot replace the working directory');
  });
});
