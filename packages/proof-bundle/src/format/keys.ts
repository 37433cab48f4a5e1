import {
  createHmac,
  createPrivateKey,
  createPublicKey,
  type KeyObject,
  sign,
  timingSafeEqual,
  verify,
} from 'node:crypto';
import { BundleError } from '../error.js';

export const ALGORITHMS = ['hmac-sha256', 'ed25519'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

/** An HMAC secret, or the PEM text of an Ed25519 private key. */
export type SigningKey = { secret: string } | { privateKey: string };

/** The key alone decides the algorithm: nothing in a bundle can. */
export interface Verifier {
  algorithm: Algorithm;
  accepts(message: Buffer, signature: Buffer): boolean;
}

export interface Signer extends Verifier {
  sign(message: Buffer): Buffer;
}

function hmac(secret: unknown): Signer {
  if (typeof secret !== 'string' || secret.trim() === '') {
    throw new BundleError('the secret is empty', 'set it to a long random text, such as `openssl rand -hex 32` prints');
  }
  // Anyone could sign with a public key that was taken for a secret.
  if (secret.includes('-----BEGIN')) {
    throw new BundleError('the secret is a PEM key', 'pass it as a private or a public key instead');
  }
  const mac = (message: Buffer): Buffer => createHmac('sha256', secret).update(message).digest();
  return {
    algorithm: 'hmac-sha256',
    sign: mac,
    accepts(message: Buffer, signature: Buffer): boolean {
      const expected = mac(message);
      return signature.length === expected.length && timingSafeEqual(signature, expected);
    },
  };
}

const KEY_KINDS = {
  private: { create: createPrivateKey, command: 'openssl genpkey -algorithm ed25519 -out key.pem' },
  public: { create: createPublicKey, command: 'openssl pkey -in key.pem -pubout -out key.pub.pem' },
};

function readKey(kind: keyof typeof KEY_KINDS, pem: string): KeyObject {
  const { create, command } = KEY_KINDS[kind];
  const suggestion = `make one with \`${command}\``;
  let key: KeyObject;
  try {
    // With no passphrase at all, OpenSSL may ask the terminal for one.
    key = create({ key: pem, passphrase: '' } as { key: string });
  } catch {
    throw new BundleError(`the ${kind} key is not an unencrypted ${kind} key in PEM form`, suggestion);
  }
  if (key.asymmetricKeyType === 'ed25519') return key;
  throw new BundleError(`the ${kind} key is of type ${key.asymmetricKeyType}, not Ed25519`, suggestion);
}

function ed25519(key: KeyObject): Verifier {
  return {
    algorithm: 'ed25519',
    accepts: (message: Buffer, signature: Buffer): boolean => verify(null, message, key, signature),
  };
}

function twoKeys(kind: string): BundleError {
  return new BundleError(`both a secret and a ${kind} key are given`, 'give only one of them');
}

export function signerOf(signingKey: SigningKey | undefined): Signer | undefined {
  if (signingKey === undefined) return undefined;
  const { secret, privateKey }: { secret?: string; privateKey?: string } = { ...signingKey };
  if (privateKey === undefined) return hmac(secret);
  if (secret !== undefined) throw twoKeys('private');
  const key = readKey('private', privateKey);
  return { ...ed25519(createPublicKey(key)), sign: (message: Buffer): Buffer => sign(null, message, key) };
}

export function verifierOf({ secret, publicKey }: { secret?: string; publicKey?: string }): Verifier | undefined {
  if (publicKey === undefined) return secret === undefined ? undefined : hmac(secret);
  if (secret !== undefined) throw twoKeys('public');
  return ed25519(readKey('public', publicKey));
}
