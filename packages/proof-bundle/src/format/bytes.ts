import { createHash } from 'node:crypto';
import type * as z from 'zod';
import { BundleError } from '../error.js';

export function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function jsonBytes(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

/** Undefined for what is not JSON. */
export function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString().replace(/^\ufeff/, ''));
  } catch {
    return undefined;
  }
}

export function firstIssueOf({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
}

/** Gives back the JSON as written, since zod's copy drops unknown keys and reorders the rest. */
export function decode<Value>(schema: z.ZodType<Value>, file: string, bytes: Buffer): Value {
  const value = parseJson(bytes);
  const { error } = schema.safeParse(value);
  if (!error) return value as Value;
  const fault = value === undefined ? 'it is not JSON' : firstIssueOf(error);
  throw new BundleError(
    `${file} is malformed (${fault})`,
    'get an intact copy, or remove the bundle and write it again',
  );
}
