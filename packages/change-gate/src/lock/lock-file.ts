import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import type { SealedTerm } from './term.js';

export const LOCK_FILE = 'isl.lock.json';

const fingerprint = z.string().regex(/^[\da-f]{32}$/);
const term = z.strictObject({
  kind: z.string(),
  owner: z.string(),
  outcome: z.string().optional(),
  text: z.string(),
  fingerprint,
});
const terms = z.array(term);
const codeTerms = z.array(term.extend({ written: fingerprint.describe('The fingerprint for other releases of isl.') }));

export const lockSchema = z.strictObject({
  version: z.literal(1).describe('The version of this format.'),
  paths: z.array(z.string().min(1)).min(1).describe('The files, folders and globs that were sealed.'),
  specs: z
    .array(z.strictObject({ file: z.string(), domain: z.string(), terms }))
    .describe('Each spec, with what it imports.'),
  code: z
    .array(
      z.strictObject({ file: z.string(), isl: z.string().describe('The release that sealed it.'), terms: codeTerms }),
    )
    .min(1)
    .optional()
    .describe('Each source file that has directives.'),
  tools: z
    .array(z.strictObject({ file: z.string(), terms }))
    .min(1)
    .optional()
    .describe('Each saved list of MCP tools.'),
  waivers: terms,
});
export type Lock = z.infer<typeof lockSchema>;
export type SealedSpec = Lock['specs'][number];
export type SealedCode = NonNullable<Lock['code']>[number];

/** Why there is no lock to check against. */
export interface LockFault {
  fault: string;
  suggestion: string;
  isAbsent?: boolean;
}

export function decodeLock(bytes: Uint8Array, name: string): Lock | LockFault {
  const suggestion = 'restore it from version control, or delete it and run isl lock';
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    return { fault: `${name} is not JSON saved as UTF-8; a merge may have left its marks in it`, suggestion };
  }
  const { version } = Object(json) as { version?: unknown };
  if (typeof version === 'number' && version > 1)
    return { fault: `${name} has the format version ${version}`, suggestion: 'upgrade isl' };
  const { data, error } = lockSchema.safeParse(json);
  if (data?.specs.length === 0 && !data.code && !data.tools)
    return { fault: `${name} is damaged at specs: it seals nothing`, suggestion };
  const [issue] = error?.issues ?? [];
  return (
    data ?? { fault: `${name} is damaged at ${issue?.path.join('.') || 'its top'}: ${issue?.message}`, suggestion }
  );
}

export function readLock(cwd: string): Lock | LockFault {
  try {
    return decodeLock(readFileSync(path.join(cwd, LOCK_FILE)), LOCK_FILE);
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException;
    return code === 'ENOENT'
      ? { fault: `there is no ${LOCK_FILE}`, suggestion: 'seal the contracts with isl lock', isAbsent: true }
      : { fault: `cannot read ${LOCK_FILE}: ${code}`, suggestion: 'make it a readable file' };
  }
}

export function writeLock(cwd: string, lock: Lock): void {
  const file = path.join(cwd, LOCK_FILE);
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, `${JSON.stringify(lock, null, 2)}\n`, { flag: 'wx' });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function termsIn({ specs, code = [], tools = [], waivers }: Omit<Lock, 'version' | 'paths'>): SealedTerm[] {
  return [...[...specs, ...code, ...tools].flatMap(({ terms }) => terms), ...waivers];
}
