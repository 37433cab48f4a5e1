import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';
import { MAX_SCRIPT_SIZE, type ScriptAnswer } from '@isl-lang/smt-bridge';
import type { Input, InputKind, InputReport, Provers } from './input-kind.js';

type Outcome = Pick<ClauseResult, 'status'> & Partial<ClauseResult>;

function refusal(reason: string, suggestion: string): ScriptAnswer {
  return { status: 'refused', reason, suggestion, place: { line: 1, column: 1 } };
}

function read(location: string): string | ScriptAnswer {
  try {
    const stats = statSync(location);
    // A pipe or a device might never end.
    if (!stats.isFile()) return refusal('it is not a regular file', 'save the script in a file');
    if (stats.size > MAX_SCRIPT_SIZE) return refusal('it is larger than 8 MiB', 'split it into smaller scripts');
    return new TextDecoder().decode(readFileSync(location));
  } catch (thrown) {
    return refusal(
      `it cannot be read (${(thrown as NodeJS.ErrnoException).code})`,
      'check the file and its permissions',
    );
  }
}

function outcomeOf(answer: ScriptAnswer): Outcome {
  switch (answer.status) {
    case 'unsat': {
      const { proofCheck, unchecked } = answer;
      if (proofCheck) return { status: 'proven', basis: 'proved', reason: 'proved for all inputs', proofCheck };
      return { status: 'proven', basis: 'proved', reason: `proved for all inputs, on the solver's word: ${unchecked}` };
    }
    case 'sat':
      return {
        status: 'violated',
        reason: 'the solver found values that satisfy every assertion',
        counterexample: { input: answer.model, confirmed: false },
      };
    case 'unknown': {
      const { category, reason, suggestion } = answer;
      return { status: 'not_proven', unknownCategory: category, reason, suggestion };
    }
    case 'refused': {
      const reason = `the script was refused: ${answer.reason}`;
      return { status: 'not_proven', unknownCategory: 'unsupported_expr', reason, suggestion: answer.suggestion };
    }
  }
}

/** An SMT-LIB script is one clause, which claims that its assertions cannot all hold. */
export const smtScript: InputKind = {
  extensions: ['.smt2'],
  // Enough to keep every solver busy, without holding all the files in memory.
  filesAtOnce: 8,
  async prove({ file, location }: Input, { solver }: Provers): Promise<InputReport> {
    const source = read(location);
    const answer = typeof source === 'string' ? await solver.checkScript(source, { proof: true }) : source;
    const behavior = path.parse(file).name;
    const clause = createClauseResult({
      clauseId: `${behavior}_unsat`,
      type: 'property',
      behavior,
      expression: 'the assertions are unsatisfiable',
      ...outcomeOf(answer),
      sourceLocation: { file, ...answer.place },
    });
    if (answer.status === 'refused') return { findings: [{ clause }], errors: [] };
    const { status, script } = answer;
    const proof = answer.status === 'unsat' ? answer.proof : undefined;
    const queries = [{ question: `whether the assertions of ${file} can hold`, status, script, proof }];
    return { findings: [{ clause, queries }], errors: [] };
  },
};
