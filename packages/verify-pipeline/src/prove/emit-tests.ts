import path from 'node:path';
import { type CodeProver, SOURCE_EXTENSIONS } from '@isl-lang/code-prover';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import { writeStamped } from '../stamped-file.js';

export function faultsOfTestFile(file: string): PipelineError[] {
  if (SOURCE_EXTENSIONS.includes(path.extname(file).toLowerCase())) return [];
  const suggestion = `name a file that ends in one of ${SOURCE_EXTENSIONS.join(', ')}`;
  return [createError('config_error', `isl writes no tests in the language of ${file}`, { suggestion })];
}

/** Writes the counterexamples that are in the language of `file` as tests. */
export async function emitTests(
  prover: Pick<CodeProver, 'testsFor' | 'counterexamplesFor'>,
  command: 'prove' | 'diff',
  file: string,
  cwd: string,
  onNote?: (note: string) => void,
): Promise<PipelineError[]> {
  const [tests, { count, elsewhere }] = [await prover.testsFor(file), prover.counterexamplesFor(file)];
  const fault = tests && writeStamped(path.resolve(cwd, file), tests, command);
  if (fault)
    return [
      createError('config_error', `no test was written to ${file}: ${fault}`, { suggestion: 'name another file' }),
    ];
  const lack =
    elsewhere.length > 0 ? 'no counterexample is in its language' : 'there is no counterexample that a test could hold';
  onNote?.(tests ? `Wrote ${plural(count, 'failing test')} to ${file}.` : `Wrote nothing to ${file}: ${lack}.`);
  for (const source of elsewhere)
    onNote?.(`The counterexamples of ${source} need a test file that ends in ${path.extname(source)}.`);
  return [];
}
