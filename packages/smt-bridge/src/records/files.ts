import * as z from 'zod';
import type { QueryRecord } from './record.js';

export const INDEX_FILE = 'proofs/index.json';

export const proofIndexSchema = z.object({
  version: z.literal(1),
  queries: z.array(
    z.object({
      question: z.string(),
      clauseIds: z.array(z.string()),
      status: z.enum(['sat', 'unsat', 'unknown']),
      script: z.string().describe('The file of the query, from the root of the bundle.'),
      proof: z.string().optional().describe("The file of Z3's proof, from the root of the bundle."),
    }),
  ),
});

/** The files that keep these queries in a bundle, by path. */
export function filesOfRecords(records: readonly QueryRecord[]): Record<string, string> {
  const files: Record<string, string> = {};
  const store = (at: number, extension: string, text: string): string => {
    const file = `proofs/${String(at + 1).padStart(4, '0')}.${extension}`;
    files[file] = text;
    return file;
  };
  const queries = records.map(({ script, proof, ...rest }, at) => ({
    ...rest,
    script: store(at, 'smt2', script),
    proof: proof === undefined ? undefined : store(at, 'proof', proof),
  }));
  if (queries.length > 0) files[INDEX_FILE] = `${JSON.stringify({ version: 1, queries }, null, 2)}\n`;
  return files;
}
