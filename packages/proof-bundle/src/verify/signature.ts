import { isAbout, isSignedBy } from '../format/attestation.js';
import type { Algorithm, Verifier } from '../format/keys.js';
import { ENVELOPE, MANIFEST } from '../format/layout.js';
import { RESTORE, type StoredBundle } from '../stored-bundle.js';
import type { Outcome } from './seal-clause.js';

const KEYS: Record<Algorithm, { name: string; howToPass: string }> = {
  'hmac-sha256': { name: 'an HMAC secret', howToPass: 'set ISL_SIGN_SECRET, or pass `secret` to verifyBundle' },
  ed25519: { name: 'an Ed25519 key', howToPass: 'pass --public-key FILE, or `publicKey` to verifyBundle' },
};

function violated(reason: string, suggestion: string): Outcome {
  return { status: 'violated', reason, suggestion };
}

/** Undefined if the bundle is unsigned and no signature is expected. */
export async function checkSignature(
  bundle: StoredBundle,
  verifier: Verifier | undefined,
): Promise<Outcome | undefined> {
  const { manifest, manifestBytes, listing } = bundle;
  if (manifest.signature === null) {
    return (
      verifier &&
      violated(
        'a key was given, and the bundle is unsigned',
        'ask for a signed bundle: the signature may have been stripped',
      )
    );
  }
  const attestation = await bundle.readAttestation();
  if (!attestation) return violated(`${ENVELOPE} ${listing.has(ENVELOPE) ? 'was changed' : 'is missing'}`, RESTORE);
  if (!isAbout(attestation, manifestBytes, manifest))
    return violated(`the signed statement is not about this ${MANIFEST}`, RESTORE);

  const { name, howToPass } = KEYS[manifest.signature];
  if (!verifier)
    return {
      status: 'not_proven',
      reason: `the bundle is signed with ${name}, and none was given`,
      suggestion: howToPass,
    };
  if (verifier.algorithm !== manifest.signature) {
    const given = KEYS[verifier.algorithm].name;
    return violated(
      `the bundle is signed with ${name}, and ${given} was given`,
      'ask the signer which kind of key to expect',
    );
  }
  return isSignedBy(attestation, verifier)
    ? { status: 'proven', reason: `signed with ${name}` }
    : violated('the signature does not match the key', 'check the key; if it is the right one, the bundle is forged');
}
