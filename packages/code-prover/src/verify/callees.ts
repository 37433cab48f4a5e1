import { type Contract, contractOf } from '../contract/contract.js';
import type { Expr, Unit } from '../ir/program.js';
import { calleesOf, statementsUnder } from '../ir/walk.js';
import type { Promises } from '../symbolic/machine.js';
import { limitsOf } from './goal.js';
import type { Lemma } from './inquiry.js';

/** The proofs of all of a function's contract, if it has them. */
export type ProofsOf = (unit: Unit) => Promise<Lemma[] | undefined>;

export interface Proven {
  promises: Promises;
  lemmas: Lemma[];
}

export const isRecursive = (unit: Unit): boolean => calleesOf(unit).has(unit);
export const hasUnder = (unit: Unit, kind: 'loop' | 'throw'): boolean =>
  statementsUnder(unit).some((statement) => statement.kind === kind);

export function promisesOf({ unit, result, dialect }: Contract, ensures: readonly Expr[]): Promises {
  return {
    result,
    ensures,
    limits: limitsOf(ensures, dialect).get(result) ?? new Map(),
    mayReject: hasUnder(unit, 'throw'),
  };
}

/** Those that call the caller back are left out, so that no two proofs wait for each other. */
export async function provenCallees(
  { unit, dialect }: Contract,
  proofsOf: ProofsOf,
  isWanted: (callee: Contract) => boolean,
): Promise<Map<Unit, Proven>> {
  const proven = new Map<Unit, Proven>();
  for (const callee of calleesOf(unit)) {
    const contract = contractOf(callee, dialect);
    const lemmas = callee !== unit && !calleesOf(callee).has(unit) && isWanted(contract) && (await proofsOf(callee));
    if (lemmas)
      proven.set(callee, {
        lemmas,
        promises: promisesOf(
          contract,
          contract.ensures.map(({ expr }) => expr),
        ),
      });
  }
  return proven;
}
