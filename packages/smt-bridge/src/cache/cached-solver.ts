import { createHash } from 'node:crypto';
import * as z from 'zod';
import { checkProof } from '../kernel/check-proof.js';
import { type PrintedQuery, printQuery } from '../smtlib/print.js';
import type { Value } from '../smtlib/values.js';
import { scriptOf } from '../solver/decide.js';
import { LOGIC, modelOf } from '../solver/query.js';
import type { Answer, Query, Solver, SolverOptions } from '../solver/types.js';
import { identityOf } from './identity.js';
import { Store } from './store.js';
import { decodeValue, encodeValue } from './stored-values.js';

export interface CacheOptions {
  folder: string;
  /** The options that the solver was created with. */
  of: SolverOptions;
  /** Believes no stored proof unless the kernel now checks every step of it. */
  recheck: boolean;
  /** Default: 128 MiB. */
  maxBytes?: number;
}

/** Raise it also after mending a bug that may have stored a wrong answer. */
const VERSION = 1;
const MAX_BYTES = 128 * 2 ** 20;

const count = z.int().nonnegative();
const entrySchema = z.object({
  version: z.literal(VERSION),
  /** So that a file under another's name is a miss. */
  hash: z.string(),
  status: z.enum(['sat', 'unsat']),
  values: z.array(z.unknown()).optional(),
  proof: z.string().optional(),
  proofCheck: z.object({ steps: count, trusted: count }).optional(),
  unchecked: z.string().optional(),
});
type Entry = z.infer<typeof entrySchema>;

interface Question {
  hash: string;
  script: string;
  printed: PrintedQuery;
  wantsProof: boolean;
}

/** Nothing for a query that is not valid, which the solver then reports. */
function questionOf({ assertions, values, proof = false }: Query, identity: string): Question | undefined {
  try {
    const printed = printQuery(assertions, values);
    const script = scriptOf({ logic: LOGIC, commands: printed.commands });
    const key = JSON.stringify([VERSION, identity, proof, script, [...printed.values.values()]]);
    return { hash: createHash('sha256').update(key).digest('hex'), script, printed, wantsProof: proof };
  } catch {
    return undefined;
  }
}

function entryOf(answer: Exclude<Answer, { status: 'unknown' }>, { hash, printed }: Question): Entry {
  const entry: Entry = { version: VERSION, hash, status: answer.status };
  if (answer.status === 'unsat')
    return { ...entry, proof: answer.proof, proofCheck: answer.proofCheck, unchecked: answer.unchecked };
  return {
    ...entry,
    values: [...printed.values.keys()].map(({ term }) => encodeValue(answer.model.get(term) as Value)),
  };
}

function satisfied({ values = [] }: Entry, { script, printed }: Question): Answer | undefined {
  try {
    const found = [...printed.values.keys()].map(
      (node, at) => [node, decodeValue(values[at], node.term.sort)] as const,
    );
    return { status: 'sat', script, model: modelOf(printed.graph, new Map(found)) };
  } catch {
    return undefined;
  }
}

function refuted({ proof, proofCheck, unchecked }: Entry, question: Question, recheck: boolean): Answer | undefined {
  const unsat = { status: 'unsat', script: question.script } as const;
  if (!question.wantsProof) return unsat;
  if (!recheck) {
    if (proofCheck && proof !== undefined) return { ...unsat, proof, proofCheck };
    return unchecked === undefined ? undefined : { ...unsat, ...(proof !== undefined && { proof }), unchecked };
  }
  if (proof === undefined || proofCheck?.trusted !== 0) return undefined;
  // The script is that of today's query, never one that the entry brings along.
  const check = checkProof(question.script, proof);
  const isWhole = check.status === 'accepted' && check.trusted === 0;
  return isWhole ? { ...unsat, proof, proofCheck: { steps: check.steps, trusted: 0 } } : undefined;
}

/**
 * Answers from a folder what `solver` has answered before. Even with `recheck`, only the `unsat` of a query that asks
 * for a proof is vouched for: the caller must take every other answer as a hint.
 */
export function withCache(solver: Solver, { folder, of, recheck, maxBytes = MAX_BYTES }: CacheOptions): Solver {
  const [store, identity] = [new Store(folder), identityOf(of)];
  if (identity === undefined) return solver;
  const recall = (question: Question): Answer | undefined => {
    const stored = store.read(question.hash);
    const entry = stored === undefined ? undefined : entrySchema.safeParse(stored).data;
    if (entry?.hash !== question.hash) return undefined;
    return entry.status === 'sat' ? satisfied(entry, question) : refuted(entry, question, recheck);
  };
  return {
    async check(query: Query): Promise<Answer> {
      const question = questionOf(query, identity);
      const known = question && recall(question);
      if (known) return known;
      const answer = await solver.check(query);
      if (question && answer.status !== 'unknown') store.write(question.hash, entryOf(answer, question));
      return answer;
    },
    async close(): Promise<void> {
      await solver.close();
      store.prune(maxBytes);
    },
  };
}
