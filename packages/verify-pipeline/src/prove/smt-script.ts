import { readFileSync, statSync } from 'node:fs';
import type { ScriptAnswer } from '@isl-lang/smt-bridge';
import { clauseOfScript, MAX_SCRIPT_SIZE } from '@isl-lang/smt-bridge/internal';
import type { Input, InputKind, InputReport, Provers } from './input-kind.js';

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

export const smtScript: InputKind = {
  extensions: ['.smt2'],
  // Enough to keep every solver busy, without holding all the files in memory.
  filesAtOnce: 8,
  async prove({ file, location }: Input, { solver }: Provers): Promise<InputReport> {
    const source = read(location);
    const answer = typeof source === 'string' ? await solver.checkScript(source, { proof: true }) : source;
    const clause = clauseOfScript(file, answer);
    if (answer.status === 'refused') return { findings: [{ clause }], errors: [] };
    const { status, script } = answer;
    const proof = answer.status === 'unsat' ? answer.proof : undefined;
    const queries = [{ question: `whether the assertions of ${file} can hold`, status, script, proof }];
    return { findings: [{ clause, queries }], errors: [] };
  },
};
