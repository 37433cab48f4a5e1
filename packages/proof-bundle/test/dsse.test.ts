import { createHash, createHmac, createPublicKey, verify } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { decodeEnvelope, encodeEnvelope, preAuthenticationEncoding } from '../src/format/dsse.js';
import { bundleOf, keyPair, PROVEN, SECRET, textOf } from './support.js';

// The test vector in protocol.md of github.com/secure-systems-lab/dsse, version 1.0.0.
const VECTOR = {
  payload: 'aGVsbG8gd29ybGQ=',
  payloadType: 'http://example.com/HelloWorld',
  signatures: [{ sig: 'A3JqsQGtVsJ2O2xqrI5IcnXip5GToJ3F+FnZ+O88SjtR6rDAajabZKciJTfUiHqJPcIAriEGAHTVeCUjW2JIZA==' }],
};
const X = 46950820868899156662930047687818585632848591499744589407958293238635476079160n;
const Y = 5640078356564379163099075877009565129882514886557779369047442380624545832820n;

function coordinate(value: bigint): string {
  return Buffer.from(value.toString(16).padStart(64, '0'), 'hex').toString('base64url');
}

describe("the DSSE specification's test vector", () => {
  const envelope = decodeEnvelope(Buffer.from(JSON.stringify(VECTOR)));

  it('has the encoding that its signature covers', () => {
    const message = preAuthenticationEncoding(envelope);
    expect(message.toString()).toBe('DSSEv1 29 http://example.com/HelloWorld 11 hello world');
    const key = createPublicKey({
      format: 'jwk',
      key: { kty: 'EC', crv: 'P-256', x: coordinate(X), y: coordinate(Y) },
    });
    expect(verify('sha256', message, { key, dsaEncoding: 'ieee-p1363' }, envelope.signature)).toBe(true);
  });

  it('is written back as it was', () => {
    expect(JSON.parse(encodeEnvelope(envelope).toString())).toEqual(VECTOR);
  });

  it('decodes from the URL-safe alphabet too', () => {
    expect(decodeEnvelope(Buffer.from(JSON.stringify(VECTOR).replaceAll('+', '-')))).toEqual(envelope);
  });
});

it('counts lengths in bytes', () => {
  expect(preAuthenticationEncoding({ payloadType: 'ü', payload: Buffer.from('€') }).toString()).toBe('DSSEv1 2 ü 3 €');
});

describe('a tool that knows only DSSE and in-toto', () => {
  function open(folder: string): { body: Buffer; message: Buffer; signature: Buffer } {
    const { payload, payloadType, signatures } = JSON.parse(textOf(folder, 'manifest.dsse.json'));
    const body = Buffer.from(payload, 'base64');
    const message = Buffer.from(`DSSEv1 28 ${payloadType} ${body.length} ${body}`);
    expect(payloadType).toBe('application/vnd.in-toto+json');
    return { body, message, signature: Buffer.from(signatures[0].sig, 'base64') };
  }

  it('can check an Ed25519 signature, and finds the manifest as the subject', async () => {
    const { privateKey, publicKey } = keyPair();
    const folder = await bundleOf(PROVEN, { sign: { privateKey } });
    const { body, message, signature } = open(folder);
    const manifest = textOf(folder, 'manifest.json');
    expect(verify(null, message, publicKey, signature)).toBe(true);
    expect(JSON.parse(body.toString())).toEqual({
      _type: 'https://in-toto.io/Statement/v1',
      subject: [{ name: 'manifest.json', digest: { sha256: createHash('sha256').update(manifest).digest('hex') } }],
      predicateType: 'urn:isl:proof-bundle:v1',
      predicate: { bundleId: JSON.parse(manifest).bundleId, verdict: 'PROVEN' },
    });
  });

  it('can check an HMAC', async () => {
    const { message, signature } = open(await bundleOf(PROVEN, { sign: { secret: SECRET } }));
    expect(signature).toEqual(createHmac('sha256', SECRET).update(message).digest());
  });
});
