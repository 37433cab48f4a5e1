import * as z from 'zod';
import { jsonBytes, parseJson, sha256 } from './bytes.js';
import { decodeEnvelope, type Envelope, encodeEnvelope, preAuthenticationEncoding } from './dsse.js';
import type { Signer, Verifier } from './keys.js';
import { MANIFEST } from './layout.js';

const PAYLOAD_TYPE = 'application/vnd.in-toto+json';
const STATEMENT_TYPE = 'https://in-toto.io/Statement/v1';
const PREDICATE_TYPE = 'urn:isl:proof-bundle:v1';

const statementSchema = z.object({
  _type: z.literal(STATEMENT_TYPE),
  subject: z.tuple([z.object({ name: z.literal(MANIFEST), digest: z.object({ sha256: z.string() }) })]),
  predicateType: z.literal(PREDICATE_TYPE),
  predicate: z.object({ bundleId: z.string(), verdict: z.string() }),
});
type Statement = z.infer<typeof statementSchema>;

export interface Attestation {
  envelope: Envelope;
  statement: Statement;
}

function statementOf(manifestBytes: Buffer, { bundleId, verdict }: Statement['predicate']): Buffer {
  return jsonBytes({
    _type: STATEMENT_TYPE,
    subject: [{ name: MANIFEST, digest: { sha256: sha256(manifestBytes) } }],
    predicateType: PREDICATE_TYPE,
    predicate: { bundleId, verdict },
  } satisfies Statement);
}

export function attest(manifestBytes: Buffer, predicate: Statement['predicate'], signer: Signer): Buffer {
  const message = { payloadType: PAYLOAD_TYPE, payload: statementOf(manifestBytes, predicate) };
  return encodeEnvelope({ ...message, signature: signer.sign(preAuthenticationEncoding(message)) });
}

/** Takes only the spelling that `attest` writes: no signature covers an envelope's whitespace or spare base64 bits. */
export function readAttestation(bytes: Buffer): Attestation | undefined {
  const envelope = decodeEnvelope(bytes);
  if (envelope?.payloadType !== PAYLOAD_TYPE || !encodeEnvelope(envelope).equals(bytes)) return undefined;
  const { data: statement } = statementSchema.safeParse(parseJson(envelope.payload));
  return statement && { envelope, statement };
}

export function isAbout({ envelope }: Attestation, manifestBytes: Buffer, predicate: Statement['predicate']): boolean {
  return envelope.payload.equals(statementOf(manifestBytes, predicate));
}

export function isSignedBy({ envelope }: Attestation, verifier: Verifier): boolean {
  return verifier.accepts(preAuthenticationEncoding(envelope), envelope.signature);
}
