import { createHmac, generateKeyPairSync } from 'node:crypto';
import { copyFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { attest } from '../src/format/attestation.js';
import { type SigningKey, type VerifyBundleOptions, verifyBundle, writeToProofBundle } from '../src/index.js';
import { edit, rehash } from './forge.js';
import { bundleOf, EVERYTHING, FAILED, filesOf, keyPair, newPath, PROVEN, reasonOf, SECRET } from './support.js';

const ENVELOPE = 'manifest.dsse.json';
const { privateKey, publicKey } = keyPair();

async function outcomeOf(folder: string, key: VerifyBundleOptions): Promise<string> {
  const result = await verifyBundle(folder, key);
  return `${result.verdict}: ${reasonOf(result, 'bundle_signature')}`;
}

describe.each([
  ['an HMAC secret', { secret: SECRET }, { secret: SECRET }, { secret: `${SECRET}!` }, 'ISL_SIGN_SECRET'],
  ['an Ed25519 key', { privateKey }, { publicKey }, { publicKey: keyPair().publicKey }, '--public-key'],
])('a bundle signed with %s', (name, sign, key, wrongKey, hint) => {
  it('passes with that key, and fails with another', async () => {
    const folder = await bundleOf(PROVEN, { sign });
    expect(await outcomeOf(folder, key)).toBe(`PROVEN: signed with ${name}`);
    expect(await outcomeOf(folder, wrongKey)).toBe('FAILED: the signature does not match the key');
  });

  it('is INCOMPLETE_PROOF without a key, and says how to give one', async () => {
    const { verdict, exitCode, unknownReasons } = await verifyBundle(await bundleOf(PROVEN, { sign }));
    expect([verdict, exitCode]).toEqual(['INCOMPLETE_PROOF', 2]);
    expect(unknownReasons).toMatchObject([{ details: { suggestion: expect.stringContaining(hint) } }]);
  });

  it('fails when the signature is stripped, however well', async () => {
    const folder = await bundleOf(PROVEN, { sign });
    rmSync(path.join(folder, ENVELOPE));
    expect(await outcomeOf(folder, {})).toBe(`FAILED: ${ENVELOPE} is missing`);
    await rehash(folder, { signature: null });
    expect(await outcomeOf(folder, key)).toBe('FAILED: a key was given, and the bundle is unsigned');
  });

  it.each([
    ['no signature', (): object[] => []],
    ['an empty signature', (): object[] => [{ sig: '' }]],
    ['a second signature', (signatures: object[]): object[] => [...signatures, { sig: 'AAAA' }]],
  ])('fails when its envelope holds %s', async (_, change) => {
    const folder = await bundleOf(PROVEN, { sign });
    edit(folder, ENVELOPE, (text) => {
      const envelope = JSON.parse(text);
      return `${JSON.stringify({ ...envelope, signatures: change(envelope.signatures) }, null, 2)}\n`;
    });
    expect(await outcomeOf(folder, key)).toMatch(/^FAILED/);
  });

  it('fails when a file is edited and the hashes are computed anew', async () => {
    const folder = await bundleOf(PROVEN, { ...EVERYTHING, sign });
    edit(folder, 'spec/0001-bank.isl', (text) => text.replace('amount > 0', 'true'));
    await rehash(folder);
    expect(await outcomeOf(folder, key)).toBe('FAILED: the signed statement is not about this manifest.json');
  });

  it("fails with another bundle's envelope", async () => {
    const [folder, other] = [await bundleOf(PROVEN, { sign }), await bundleOf(FAILED, { sign })];
    copyFileSync(path.join(other, ENVELOPE), path.join(folder, ENVELOPE));
    expect(await outcomeOf(folder, key)).toBe('FAILED: the signed statement is not about this manifest.json');
  });

  it('holds no key', async () => {
    const text = Object.values(filesOf(await bundleOf(PROVEN, { ...EVERYTHING, sign }))).join();
    expect(text).not.toContain(SECRET);
    expect(text).not.toContain(privateKey.split('\n')[1]);
  });
});

describe('one kind of key for the other', () => {
  it('fails either way', async () => {
    expect(await outcomeOf(await bundleOf(PROVEN, { sign: { secret: SECRET } }), { publicKey })).toBe(
      'FAILED: the bundle is signed with an HMAC secret, and an Ed25519 key was given',
    );
    expect(await outcomeOf(await bundleOf(PROVEN, { sign: { privateKey } }), { secret: SECRET })).toBe(
      'FAILED: the bundle is signed with an Ed25519 key, and an HMAC secret was given',
    );
  });

  it.each(['hmac-sha256', 'ed25519'] as const)(
    'fails for an HMAC by the public key, labelled %s',
    async (algorithm) => {
      const folder = await bundleOf(PROVEN);
      const manifest = await rehash(folder, { signature: algorithm });
      const sign = (message: Buffer): Buffer => createHmac('sha256', publicKey).update(message).digest();
      const signer = { algorithm, sign, accepts: (): boolean => true };
      writeFileSync(path.join(folder, ENVELOPE), attest(manifest, JSON.parse(manifest.toString()), signer));

      expect(await outcomeOf(folder, { publicKey })).toMatch(/^FAILED: the (bundle is signed|signature does not)/);
      expect(await verifyBundle(folder, { secret: publicKey })).toMatchObject({
        verdict: 'FAILED',
        errors: [{ message: 'the secret is a PEM key' }],
      });
    },
  );
});

describe('an unsigned bundle', () => {
  it('passes, and says that it is unsigned', async () => {
    expect(await verifyBundle(await bundleOf(PROVEN))).toMatchObject({
      verdict: 'PROVEN',
      verdictReason: 'the bundle is intact, and records PROVEN (1 clause held); it is unsigned',
      warnings: [{ code: 'unsigned-bundle', message: expect.stringContaining('the bundle is unsigned') }],
    });
  });

  it('fails when an envelope is put beside it', async () => {
    const [folder, signed] = [await bundleOf(PROVEN), await bundleOf(PROVEN, { sign: { secret: SECRET } })];
    copyFileSync(path.join(signed, ENVELOPE), path.join(folder, ENVELOPE));
    expect(reasonOf(await verifyBundle(folder), 'bundle_files')).toBe(`${ENVELOPE} was added`);
  });
});

describe('a key that cannot be used', () => {
  const pem = { type: 'pkcs8', format: 'pem' } as const;
  const p256 = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export(pem);
  const encrypted = generateKeyPairSync('ed25519').privateKey.export({
    ...pem,
    cipher: 'aes-256-cbc',
    passphrase: 'abcd',
  });

  it.each([
    ['the secret is empty', { secret: '' }],
    ['the secret is empty', {}],
    ['the secret is a PEM key', { secret: privateKey }],
    ['is not an unencrypted private key', { privateKey: publicKey }],
    ['is not an unencrypted private key', { privateKey: encrypted }],
    ['is of type ec, not Ed25519', { privateKey: p256 }],
    ['both a secret and a private key', { secret: SECRET, privateKey }],
  ])('writes no bundle: %s', async (message, sign) => {
    const bundleDir = newPath();
    await expect(writeToProofBundle(PROVEN, { bundleDir, sign: sign as SigningKey })).rejects.toThrow(message);
    expect(existsSync(bundleDir)).toBe(false);
  });

  it.each([{ secret: '' }, { publicKey: '' }, { publicKey: 'key.pub.pem' }, { secret: SECRET, publicKey }])(
    'is not taken for no key (%#)',
    async (key) => {
      expect(await verifyBundle(await bundleOf(PROVEN), key)).toMatchObject({
        verdict: 'FAILED',
        errors: [{ category: 'config_error', suggestion: expect.any(String) }],
      });
    },
  );
});
