import { type ClauseResult, createClauseResult, type Warning } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';

/** A `.txt` file may be a list of dependencies, a build script or data, so only the usual names count. */
const PROSE =
  /\.(?:md|rst|adoc|png|jpe?g|gif|svg)$|(?:^|\/)(?:(?:LICEN[CS]E|README|NOTICE|AUTHORS|CHANGELOG|CHANGES)(?:\.txt)?|\.gitignore)$/i;

export const isProse = (file: string): boolean => PROSE.test(file);

/** Intact seals and tests that can fail say nothing of the code, so they alone must not open the gate. */
export function coverageClause(
  code: readonly string[],
  evidence: readonly ClauseResult[],
  ref: string,
): ClauseResult[] {
  const heading = {
    clauseId: 'change_checked',
    type: 'property',
    behavior: 'the change',
    expression: 'something checks it',
  } as const;
  if (evidence.some(({ derived, status }) => !derived && status !== 'skipped')) return [];
  if (code.length === 0)
    return [
      createClauseResult({
        ...heading,
        status: 'proven',
        basis: 'inspected',
        reason: `at most tests and prose differ from ${ref}`,
      }),
    ];
  return [
    createClauseResult({
      ...{ ...heading, status: 'not_proven', unknownCategory: 'missing_data' },
      reason: `no contract or spec checks ${code[0]}${code.length > 1 ? ` and ${plural(code.length - 1, 'other file')}` : ''}`,
      suggestion: "write a contract, name a 'spec' in the config, or pass --refactor",
    }),
  ];
}

export function warnOfBare([first, ...others]: readonly string[]): Warning[] {
  if (first === undefined) return [];
  const more = others.length > 0 ? ` and ${plural(others.length, 'other changed file')}` : '';
  return [{ code: 'no-contract', message: `no contract was found in ${first}${more}` }];
}
