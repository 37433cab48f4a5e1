import { isDeepStrictEqual } from 'node:util';
import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';

/** A broken seal for each setting that differs. `what` is a key of the config, or a file that it names. */
export function configSeal(what: string, file: string, ref: string): ClauseResult {
  return createClauseResult({
    ...{ clauseId: `config_seal_${what}`, type: 'seal', behavior: file, expression: `${what} is as in ${ref}` },
    ...{ status: 'not_proven', unknownCategory: 'missing_data', sourceLocation: { file, line: 1, column: 1 } },
    reason: `this change edits ${what}, which decides how the change is checked`,
    suggestion: 'undo that, or have a reviewer accept it in a change of its own',
  });
}

export function changedKeys(before: Record<string, unknown>, after: Record<string, unknown>): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !isDeepStrictEqual(before[key], after[key]));
}
