import { type Answer, type Formula, type Solver, smt, type Term } from '@isl-lang/smt-bridge';
import type { QueryRecord } from '@isl-lang/smt-bridge/internal';
import { withFacts } from '../symbolic/query.js';
import type { Run } from './goal.js';

/** A query that was answered `unsat`. */
export interface Lemma {
  question: string;
  answer: Answer & { status: 'unsat' };
}

export type Silence = Answer & { status: 'unknown' };
export type Query = Omit<QueryRecord, 'clauseIds'>;

/** After so many queries without an answer, only those that could finish a proof are still asked. */
const PATIENCE = 3;

/** Most functions have a clause that simplifies to nothing, and one proof of that serves them all. */
const plainRefutations = new WeakMap<Solver, Answer>();

/** The questions about one function. */
export class Inquiry {
  readonly silences: Silence[] = [];

  constructor(private readonly solver: Solver) {}

  get isTired(): boolean {
    return this.silences.length >= PATIENCE;
  }

  private async check(
    { machine }: Run,
    assertions: readonly Formula[],
    values: readonly Term[],
    proof: boolean,
  ): Promise<Answer> {
    const answer = await this.solver.check({
      assertions: withFacts(machine.context, assertions, values),
      values,
      proof,
    });
    if (answer.status === 'unknown') this.silences.push(answer);
    return answer;
  }

  /** No proof rests on the answer. */
  async explore(run: Run, assertions: readonly Formula[], values: readonly Term[] = []): Promise<Answer> {
    return assertions.includes(smt.FALSE)
      ? { status: 'unsat', script: '' }
      : this.check(run, assertions, values, false);
  }

  /** Asks for a proof that the assertions cannot all hold. */
  async refute(run: Run, assertions: readonly Formula[], values: readonly Term[] = []): Promise<Answer> {
    if (!assertions.includes(smt.FALSE)) return this.check(run, assertions, values, true);
    const answer = plainRefutations.get(this.solver) ?? (await this.check(run, [smt.FALSE], [], true));
    if (answer.status === 'unsat') plainRefutations.set(this.solver, answer);
    return answer;
  }
}
