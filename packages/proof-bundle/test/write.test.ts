import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Call, CallOrigin } from '@isl-lang/evidence';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withdrawal } from '../../../tooling/support/bank.js';
import { folderWith } from '../../../tooling/support/projects.js';
import { BundleError, type BundleOptions, verifyBundle, writeToProofBundle } from '../src/index.js';
import {
  bundleOf,
  clause,
  contentsOf,
  EVERYTHING,
  FAILED,
  filesOf,
  keyPair,
  newPath,
  PROVEN,
  resultOf,
  SECRET,
  streamOf,
  textOf,
} from './support.js';

describe('a new bundle', () => {
  it('has the documented layout, and verifies', async () => {
    const folder = await bundleOf(PROVEN, { ...EVERYTHING, sign: { secret: SECRET } });
    expect(Object.keys(filesOf(folder))).toEqual([
      'manifest.dsse.json',
      'manifest.json',
      'proofs/withdraw.smt2',
      'reports/evaluation-table.html',
      'results/evaluation-table.json',
      'results/pipeline-summary.json',
      'results/verification.json',
      'settings.json',
      'spec/0001-bank.isl',
      'spec/0002-money.isl',
      'spec/index.json',
      'traces/0001-bank.json',
      'traces/0002-bank.json',
      'traces/index.json',
    ]);
    expect(await verifyBundle(folder, { secret: SECRET })).toMatchObject({ verdict: 'PROVEN', warnings: [] });
  });

  it('lists the SHA-256 of every other file in its manifest', async () => {
    const written = await writeToProofBundle(PROVEN, {
      ...EVERYTHING,
      bundleDir: newPath(),
      domain: 'Till',
      specVersion: '2',
    });
    const { 'manifest.json': manifest, ...others } = filesOf(written.bundlePath);
    const files = Object.entries(others).map(([file, text]) => ({
      path: file,
      sha256: createHash('sha256').update(text).digest('hex'),
    }));
    expect(JSON.parse(manifest)).toMatchObject({
      bundleId: written.bundleId,
      domain: 'Till',
      specVersion: '2',
      verdict: 'PROVEN',
      files,
    });
    expect(written.manifestPath).toBe(path.join(written.bundlePath, 'manifest.json'));
  });

  it('stores specContent byte for byte', async () => {
    const text = '\ufeffdomain Bänk {}\r\n';
    const { contents } = await contentsOf(await bundleOf(PROVEN, { specContent: text }));
    expect(contents.specs).toEqual({ roots: ['spec.isl'], sources: [{ file: 'spec.isl', text }] });
  });

  it('gives back a number that is too large for a double, and not null', async () => {
    const input = JSON.parse('{"high": 1e999, "low": [-1e999], "none": null, "text": "1e999"}');
    const calls: [Call, CallOrigin][] = [[withdrawal(1, 99, { input }), { file: 'a.jsonl', position: 1 }]];
    const folder = await bundleOf(PROVEN, { includeFullTraces: true, calls: streamOf(calls) });
    expect((await contentsOf(folder)).calls).toEqual(calls);
  });

  it('splits a long trace, and gives its calls back in order', async () => {
    const padding = { test: 'x'.repeat(100_000) };
    const calls = Array.from({ length: 50 }, (_, at): [Call, CallOrigin] => [
      withdrawal(at, 0, padding),
      { file: 'long.jsonl', position: at + 1 },
    ]);
    const folder = await bundleOf(PROVEN, { includeFullTraces: true, calls: streamOf(calls) });
    expect(JSON.parse(textOf(folder, 'traces/index.json')).traces).toMatchObject([
      { first: 1, last: 19, calls: 19 },
      { first: 20, last: 38 },
      { first: 39, last: 50 },
    ]);
    expect((await contentsOf(folder)).calls).toEqual(calls);
  });

  it("holds nothing of a stage's output, nor any other field that a pipeline adds", async () => {
    const leak = { password: 'hunter2' };
    const stage = { stage: 'test_runner', status: 'passed', durationMs: 7 };
    const pipelineResult = {
      ...PROVEN,
      clauseResults: [{ ...clause(), call: leak }],
      summary: { ...PROVEN.summary, tests: leak },
      evidence: { postconditions: [leak] },
      stages: { testRunner: { ...stage, output: leak, error: leak }, smtChecker: undefined },
    };
    const folder = await bundleOf(pipelineResult);
    expect(Object.values(filesOf(folder)).join()).not.toContain('hunter2');
    expect(JSON.parse(textOf(folder, 'results/pipeline-summary.json')).stages).toEqual([stage]);
    expect((await contentsOf(folder)).contents.result).toEqual(PROVEN);
  });
});

describe('the same result and calls', () => {
  it.each([
    ['unsigned', undefined],
    ['with an HMAC', { secret: SECRET }],
    ['with Ed25519', { privateKey: keyPair().privateKey }],
  ])('give the same bytes in any folder, %s', async (_, sign) => {
    const expected = filesOf(await bundleOf(PROVEN, { ...EVERYTHING, sign }));
    const deep = path.relative('.', path.join(newPath(), 'ü', 'deep'));
    const used = await bundleOf(FAILED, { specContent: 'domain Old {}', sign: { secret: 'another' } });
    for (const bundleDir of [deep, used]) {
      expect(filesOf(await bundleOf(PROVEN, { ...EVERYTHING, sign, bundleDir }))).toEqual(expected);
    }
  });

  it('give the same bytes whatever the order of the fields', async () => {
    const reversed = Object.fromEntries(Object.entries(PROVEN).reverse()) as typeof PROVEN;
    expect(filesOf(await bundleOf(reversed))).toEqual(filesOf(await bundleOf(PROVEN)));
  });
});

describe('hostile names', () => {
  const pieces = [
    '..',
    '/',
    '\\',
    '.',
    'C:',
    '\0',
    '\n',
    'index',
    '.json',
    '.isl',
    'CON',
    'A',
    'a',
    'é',
    'x'.repeat(300),
  ];
  const names = fc.uniqueArray(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 }), {
    minLength: 1,
    maxLength: 4,
  });

  it('of traces and specs stay inside their folders, and are read back as they were', async () => {
    const property = fc.asyncProperty(names, async (files) => {
      const root = folderWith({});
      const calls = files.map((file): [Call, CallOrigin] => [withdrawal(1), { file, position: 1 }]);
      const specs = { roots: files, sources: files.map((file) => ({ file, text: file })) };
      const result = resultOf({ clauses: files.map((traceId) => clause({ traceId })) });
      const bundleDir = path.join(root, 'a/b/c/bundle');
      await writeToProofBundle(result, { bundleDir, specs, includeFullTraces: true, calls: streamOf(calls) });

      const stored = Object.keys(filesOf(root)).filter((file) => /\/\d{4}-/.test(file));
      for (const file of stored) expect(file).toMatch(/^a\/b\/c\/bundle\/(spec|traces)\/[\w-]{5,65}\.(isl|json)$/);
      expect(stored).toHaveLength(2 * files.length);
      expect(await contentsOf(bundleDir)).toMatchObject({ contents: { specs }, calls });
    });
    await fc.assert(property, { examples: [[['../../escape', '../manifest.json', 'index.json', 'A', 'a', '']]] });
  });

  it.each([
    '../escape',
    'a/../../escape',
    'a\\b',
    'C:x',
    'a//b',
    'nul.txt',
    '',
    'Manifest.json',
    'results',
    'settings.json/a',
  ])('of attachments are refused: %j', async (file) => {
    const bundleDir = newPath();
    await expect(writeToProofBundle(PROVEN, { bundleDir, attachments: { [file]: '' } })).rejects.toThrow(BundleError);
    expect(readdirSync(path.dirname(bundleDir))).toEqual([]);
  });
});

describe('a mistake of the caller', () => {
  const source = { file: 'a.isl', text: '' };

  it.each<[string, Partial<BundleOptions>]>([
    ['no bundle folder is named', { bundleDir: '' }],
    ['includeFullTraces needs the calls', { includeFullTraces: true }],
    ['the spec b.isl has no text', { specs: { roots: ['b.isl'], sources: [source] } }],
    ['is given with two texts', { specs: { roots: [], sources: [source, { ...source, text: 'other' }] } }],
  ])('writes nothing: %s', async (message, options) => {
    const bundleDir = newPath();
    await expect(writeToProofBundle(PROVEN, { bundleDir, ...options })).rejects.toThrow(message);
    expect(existsSync(bundleDir)).toBe(false);
  });

  it('names the field of a malformed result', async () => {
    await expect(bundleOf({ ...PROVEN, score: Number.NaN })).rejects.toThrow('the result is malformed (score');
  });
});
