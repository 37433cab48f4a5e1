import { type ClauseResult, createClauseResult, type Warning } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import type * as z from 'zod';
import { checkProof, type ProofCheck } from '../kernel/check-proof.js';
import { INDEX_FILE, proofIndexSchema } from './files.js';

type Entry = z.infer<typeof proofIndexSchema>['queries'][number];
type Read = (file: string) => Promise<string | undefined>;
type Checked = Entry & { check: ProofCheck };

const SEAL = { type: 'seal', behavior: 'proofs', basis: 'inspected' } as const;
const NO_PROOF: ProofCheck = { status: 'unchecked', reason: 'the solver gave no proof' };

function fault(id: string, expression: string, reason: string): ClauseResult {
  return createClauseResult({ ...SEAL, clauseId: `bundle_proof_${id}`, expression, reason, status: 'violated' });
}

function parseIndex(text: string): Entry[] | undefined {
  try {
    return proofIndexSchema.parse(JSON.parse(text)).queries;
  } catch {
    return undefined;
  }
}

async function checkEntry({ script, proof }: Entry, read: Read): Promise<ProofCheck> {
  const [query, steps] = [await read(script), proof === undefined ? undefined : await read(proof)];
  if (query === undefined || (proof !== undefined && steps === undefined))
    return { status: 'rejected', reason: 'a file that the index names is missing' };
  return steps === undefined ? NO_PROOF : checkProof(query, steps);
}

const isWhole = ({ check }: Checked): boolean => check.status === 'accepted' && check.trusted === 0;

/** Why the stored queries do not bear out what the result says of a proved clause. */
function objectionTo({ clauseId, proofCheck }: ClauseResult, entries: readonly Checked[]): string | undefined {
  const own = entries.filter(({ clauseIds }) => clauseIds.includes(clauseId));
  if (own.length === 0) return 'it is recorded as proved, but no stored query proves it';
  return proofCheck?.trusted === 0 && !own.every(isWhole)
    ? 'it is recorded with no trusted step, but the kernel cannot check all of its proof'
    : undefined;
}

function doubtAbout({ question, check }: Checked): Warning[] {
  if (check.status === 'rejected' || (check.status === 'accepted' && check.trusted === 0)) return [];
  const why = check.status === 'unchecked' ? check.reason : `${check.trusted} of ${check.steps} steps are trusted`;
  return [{ code: 'proof-trusted', message: `the answer on ${question} rests on the solver's word: ${why}` }];
}

/** Checks the proofs that a bundle keeps, without a solver. `read` gives nothing for a file that is not there. */
export async function recheckRecords(
  results: readonly ClauseResult[],
  read: Read,
): Promise<{ clauses: ClauseResult[]; warnings: Warning[] }> {
  const proved = results.filter(({ status, basis }) => status === 'proven' && basis === 'proved');
  const index = await read(INDEX_FILE);
  if (index === undefined) {
    const message = `the bundle keeps no query for ${plural(proved.length, 'proved clause')}, so no proof was checked`;
    return { clauses: [], warnings: proved.length > 0 ? [{ code: 'no-proofs', message }] : [] };
  }
  const listed = parseIndex(index);
  if (!listed) {
    const reason = 'it is damaged, or in a format that a later version of isl wrote';
    return { clauses: [fault('index', `${INDEX_FILE} can be read`, reason)], warnings: [] };
  }
  const entries: Checked[] = [];
  for (const entry of listed)
    if (entry.status === 'unsat') entries.push({ ...entry, check: await checkEntry(entry, read) });
  const faults = [
    ...entries.flatMap(({ question, check }, at) =>
      check.status === 'rejected' ? [fault(String(at + 1), `the proof on ${question}`, check.reason)] : [],
    ),
    ...proved.flatMap((clause) => {
      const objection = objectionTo(clause, entries);
      return objection ? [fault(clause.clauseId, clause.expression, objection)] : [];
    }),
  ];
  const warnings = entries.flatMap(doubtAbout);
  const accepted = entries.flatMap(({ check }) => (check.status === 'accepted' ? [check] : []));
  if (faults.length > 0 || accepted.length === 0) return { clauses: faults, warnings };
  const sum = (part: 'steps' | 'trusted'): number => accepted.reduce((total, check) => total + check[part], 0);
  const clause = createClauseResult({
    ...{ ...SEAL, clauseId: 'bundle_proofs', status: 'proven' },
    expression: 'the kernel accepts the stored proofs of the stored queries',
    reason: `${plural(accepted.length, 'proof')}, ${entries.filter(isWhole).length} with every step checked`,
    proofCheck: { steps: sum('steps'), trusted: sum('trusted') },
  });
  return { clauses: [clause], warnings };
}
