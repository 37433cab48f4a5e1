import * as z from 'zod';
import { jsonBytes, parseJson } from './bytes.js';

export interface Envelope {
  payloadType: string;
  payload: Buffer;
  signature: Buffer;
}

const envelopeSchema = z.object({
  payload: z.string(),
  payloadType: z.string(),
  signatures: z.tuple([z.object({ sig: z.string() })]),
});

/** What DSSE signs. The lengths count bytes. */
export function preAuthenticationEncoding({ payloadType, payload }: Omit<Envelope, 'signature'>): Buffer {
  const head = `DSSEv1 ${Buffer.byteLength(payloadType)} ${payloadType} ${payload.length} `;
  return Buffer.concat([Buffer.from(head), payload]);
}

/** There is no `keyid`: no signature would cover it. */
export function encodeEnvelope({ payloadType, payload, signature }: Envelope): Buffer {
  return jsonBytes({
    payload: payload.toString('base64'),
    payloadType,
    signatures: [{ sig: signature.toString('base64') }],
  });
}

export function decodeEnvelope(bytes: Buffer): Envelope | undefined {
  const { data } = envelopeSchema.safeParse(parseJson(bytes));
  return (
    data && {
      payloadType: data.payloadType,
      payload: Buffer.from(data.payload, 'base64'),
      signature: Buffer.from(data.signatures[0].sig, 'base64'),
    }
  );
}
