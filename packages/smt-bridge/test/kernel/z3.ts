import { engineFor } from '../../src/solver/engines.js';
import { type Family, query, seeded } from './queries.js';

export interface Proved {
  script: string;
  proof: string;
}

/** Z3 alone. The package's own solver would withhold any proof that the kernel rejects. */
export interface Z3 {
  decide(script: string): Promise<string>;
  /** Undefined unless the answer is `unsat`. */
  prove(script: string): Promise<string | undefined>;
  /** How many queries it has given up on. */
  unknowns(): number;
  close(): Promise<void>;
}

// A limit that is set when the scope opens would count the work of all later queries together.
const PREAMBLE = '(reset)(set-option :produce-proofs true)(set-option :rlimit 0)(push 1)(set-option :rlimit 10000000)';

export function startZ3(solverPath?: string): Z3 {
  let pending: { resolve(text: string): void; reject(fault: unknown): void } | undefined;
  const channel = engineFor({ solverPath }).open({
    reply: (text: string): void => pending?.resolve(text),
    end: (fault: unknown): void => pending?.reject(fault),
  });
  let unknowns = 0;
  const keepAlive = setInterval(() => {}, 60_000);
  const ask = (commands: string): Promise<string> =>
    new Promise((resolve, reject) => {
      pending = { resolve, reject };
      channel.send(commands);
    });

  async function decide(script: string): Promise<string> {
    const answer = (await ask(PREAMBLE + script)).trim();
    // Out of work, Z3 may print an error before its answer.
    if (answer.endsWith('unknown')) {
      unknowns++;
      return 'unknown';
    }
    if (answer !== 'sat' && answer !== 'unsat') throw new Error(`Z3 answered ${answer} to\n${script}`);
    return answer;
  }

  return {
    decide,
    unknowns: (): number => unknowns,
    prove: async (script: string): Promise<string | undefined> =>
      (await decide(script)) === 'unsat' ? ask('(get-proof)') : undefined,
    close: (): Promise<void> => {
      clearInterval(keepAlive);
      return channel.stop();
    },
  };
}

/** The first `count` unsatisfiable queries of a seed that take more than simplification to refute. */
export async function provedQueries(
  z3: Z3,
  family: Family,
  seed: number,
  count: number,
): Promise<(Proved & { ms: number })[]> {
  const random = seeded(seed);
  const found: (Proved & { ms: number })[] = [];
  while (found.length < count) {
    const script = query(family, random);
    const start = performance.now();
    const proof = await z3.prove(script);
    if (proof?.includes('th-lemma')) found.push({ script, proof, ms: performance.now() - start });
  }
  return found;
}
