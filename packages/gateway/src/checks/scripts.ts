import { belnapJoin, buildResult, type ClauseResult } from '@isl-lang/evidence';
import { clauseOfScript } from '@isl-lang/smt-bridge/internal';
import { type Answer, answerOf } from '../reply.js';
import type { RequestOf } from '../requests.js';
import type { Means } from './means.js';

async function decide(file: string, script: string, { solver }: Means): Promise<ClauseResult> {
  return clauseOfScript(file, await solver.checkScript(script.replace(/^\ufeff/, ''), { proof: true }));
}

export async function verify({ smt }: RequestOf<'verify'>, means: Means): Promise<Answer> {
  return answerOf(buildResult({ clauses: [await decide('contract.smt2', smt, means)] }));
}

export async function verifyMulti({ contracts }: RequestOf<'verify_multi'>, means: Means): Promise<Answer> {
  const clauses: ClauseResult[] = [];
  for (const [at, script] of contracts.entries()) clauses.push(await decide(`contract_${at + 1}.smt2`, script, means));
  const result = buildResult({ clauses });
  // The join alone would give T for a proved script beside an undecided one.
  const isConflict = clauses.map(({ belnap }) => belnap).reduce(belnapJoin) === 'B';
  return isConflict ? answerOf(result, 'B') : answerOf(result);
}
