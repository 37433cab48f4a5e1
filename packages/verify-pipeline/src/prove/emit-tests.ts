import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type CodeProver, SOURCE_EXTENSIONS } from '@isl-lang/code-prover';
import { createError, type PipelineError, plural } from '@isl-lang/evidence';

const STAMP = /^\S+ Written by isl \w+, which replaces this file unless you edit it \(([\da-f]+)\)\.\r?\n/;

/** Git may change the line ends of a checkout. */
function digestOf(tests: string): string {
  return createHash('sha256').update(tests.replaceAll('\r\n', '\n')).digest('hex').slice(0, 12);
}

function stamped(command: string, file: string, tests: string): string {
  const marker = path.extname(file).toLowerCase() === '.py' ? '#' : '//';
  return `${marker} Written by isl ${command}, which replaces this file unless you edit it (${digestOf(tests)}).\n${tests}`;
}

function isAsWritten(location: string): boolean {
  const text = lstatSync(location).isFile() ? readFileSync(location, 'utf8') : '';
  const [stamp = '', digest] = STAMP.exec(text) ?? [];
  return digest === digestOf(text.slice(stamp.length));
}

/** Returns why it did not write. */
function write(location: string, text: string): string | undefined {
  try {
    const exists = lstatSync(location, { throwIfNoEntry: false }) !== undefined;
    if (exists && !isAsWritten(location)) return 'it exists, and isl did not write what it holds';
    mkdirSync(path.dirname(location), { recursive: true });
    writeFileSync(location, text, { flag: exists ? 'w' : 'wx' });
    return undefined;
  } catch (thrown) {
    return `it cannot be written (${(thrown as NodeJS.ErrnoException).code})`;
  }
}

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
  const fault = tests && write(path.resolve(cwd, file), stamped(command, file, tests));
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
