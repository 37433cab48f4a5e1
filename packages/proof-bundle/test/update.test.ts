import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderWith } from '../../../tooling/support/projects.js';
import { updateManifest, verifyBundle } from '../src/index.js';
import { edit, rehash } from './forge.js';
import { bundleOf, EVERYTHING, FAILED, filesOf, PROVEN, resultOf, SECRET, textOf, warningsOf } from './support.js';

const sign = { secret: SECRET };
const SPEC = 'spec/0001-bank.isl';

function weakenSpec(folder: string): void {
  edit(folder, SPEC, (text) => text.replace('amount > 0', 'true'));
}

describe('updateManifest', () => {
  it('leaves a bundle that is up to date alone, signature and all', async () => {
    const folder = await bundleOf(PROVEN, { ...EVERYTHING, sign });
    const before = filesOf(folder);
    expect(await updateManifest(folder, PROVEN)).toMatchObject({ bundlePath: folder, signed: true });
    expect(filesOf(folder)).toEqual(before);
  });

  it('gives the bundle that writing the new result would', async () => {
    const options = { ...EVERYTHING, domain: 'Chosen', sign };
    const folder = await bundleOf(PROVEN, options);
    await updateManifest(folder, FAILED, { sign });
    expect(filesOf(folder)).toEqual(filesOf(await bundleOf(FAILED, options)));
  });

  it('drops a signature that it cannot renew', async () => {
    const folder = await bundleOf(FAILED, { sign });
    expect((await updateManifest(folder, PROVEN)).signed).toBe(false);
    expect((await verifyBundle(folder, sign)).verdict).toBe('FAILED');
    expect(warningsOf(await verifyBundle(folder))).toEqual(['unsigned-bundle']);
  });

  it('takes in the fields and files that a user added', async () => {
    const folder = await bundleOf(PROVEN, { sign });
    edit(folder, 'manifest.json', (text) => JSON.stringify({ ...JSON.parse(text), ticket: 'PAY-7' }));
    writeFileSync(path.join(folder, 'review.md'), 'fine');
    await updateManifest(folder, PROVEN, { sign });
    expect(JSON.parse(textOf(folder, 'manifest.json')).ticket).toBe('PAY-7');
    expect(await verifyBundle(folder, sign)).toMatchObject({ verdict: 'PROVEN', warnings: [{ code: 'kept-content' }] });
  });

  it("makes a bundle around another tool's manifest", async () => {
    const folder = folderWith({ 'manifest.json': '{"project": "pay"}' });
    await updateManifest(folder, PROVEN);
    expect(JSON.parse(textOf(folder, 'manifest.json'))).toMatchObject({ project: 'pay', verdict: 'PROVEN' });
    expect((await verifyBundle(folder)).verdict).toBe('PROVEN');
  });

  it('says for good that evidence lay unsigned before it was signed', async () => {
    const folder = await bundleOf(PROVEN, { ...EVERYTHING, sign });
    weakenSpec(folder);
    rmSync(path.join(folder, 'manifest.dsse.json'));
    await rehash(folder, { signature: null });
    for (const result of [FAILED, PROVEN]) await updateManifest(folder, result, { sign });
    expect(warningsOf(await verifyBundle(folder, sign))).toEqual(['signed-later']);
  });

  it.each<[string, (folder: string) => unknown]>([
    [`${SPEC} was changed`, weakenSpec],
    [`${SPEC} is missing`, (folder) => rmSync(path.join(folder, SPEC))],
    ['manifest.json was changed', (folder) => edit(folder, 'manifest.json', (text) => text.replace('Bank', 'Tank'))],
    ['manifest.dsse.json is missing', (folder) => rmSync(path.join(folder, 'manifest.dsse.json'))],
    [
      'or from another bundle',
      (folder) => {
        weakenSpec(folder);
        return rehash(folder);
      },
    ],
    ['not made with this key', (bundleDir) => bundleOf(PROVEN, { bundleDir, sign: { secret: 'another' } })],
    ['that of another spec', (bundleDir) => bundleOf(resultOf({ specHash: 'other' }), { bundleDir, sign })],
  ])('does not sign over damage: %s', async (message, damage) => {
    const folder = await bundleOf(PROVEN, { ...EVERYTHING, sign });
    await damage(folder);
    const before = filesOf(folder);
    await expect(updateManifest(folder, PROVEN, { sign })).rejects.toThrow(message);
    expect(filesOf(folder)).toEqual(before);
  });
});
