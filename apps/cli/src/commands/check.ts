import { type CheckedFile, type DiagnosticFormat, formatDiagnostics } from '@isl-lang/ci-output';
import type { PipelineError } from '@isl-lang/evidence';
import { findSpecFiles, loadSpec, type SpecReading } from '@isl-lang/isl-parser';
import { CONFIG_FILE, loadConfig, loadFunctions } from '@isl-lang/verify-pipeline';
import { publish } from '../emit.js';
import { noSpecError } from '../no-spec.js';

export interface CheckFlags {
  syntaxOnly?: boolean;
  format?: DiagnosticFormat;
  output?: string;
  config?: string;
}

function checkedSpec(path: string, { diagnostics, clauses }: SpecReading): CheckedFile {
  return {
    path,
    diagnostics: diagnostics.map(({ span: { file = path, line, column, start, end }, ...found }) => ({
      ...found,
      file,
      line,
      column,
      length: end - start,
    })),
    clauses: clauses.map(({ id, type, text, expression }) => ({
      clauseId: id,
      type,
      expression: text,
      informal: !expression,
    })),
  };
}

function checkedConfig(path: string, errors: PipelineError[]): CheckedFile {
  const diagnostics = errors.map(({ message, suggestion, location }): CheckedFile['diagnostics'][number] => ({
    severity: 'error',
    code: 'invalid-config',
    message: suggestion ? `${message}; ${suggestion}` : message,
    file: path,
    line: location?.line ?? 1,
    column: location?.column ?? 1,
    length: 1,
  }));
  return { path, diagnostics, clauses: [] };
}

export async function run(
  given: string[],
  { syntaxOnly, format = 'human', output, ...flags }: CheckFlags,
): Promise<void> {
  const cwd = process.cwd();
  const { config, errors } = await loadConfig(cwd, flags.config);
  const paths = given.length > 0 ? given : [config.spec ?? []].flat();
  if (errors.length === 0 && paths.length === 0) errors.push(noSpecError('name a file'));
  const { functions, errors: unloaded } = await loadFunctions(syntaxOnly ? undefined : config.functions, cwd);
  errors.push(...unloaded);
  const files = errors.length > 0 ? [checkedConfig(flags.config ?? CONFIG_FILE, errors)] : [];
  const sources = new Map<string, string>();
  for (const path of await findSpecFiles(paths, cwd)) {
    const reading = loadSpec(path, { syntaxOnly, functions: Object.keys(functions) });
    for (const { file, text } of reading.sources) sources.set(file, text);
    files.push(checkedSpec(path, reading));
  }
  const isWritten = publish((as, options) => formatDiagnostics(files, as, { ...options, sources }), { format, output });
  const hasErrors = files.some(({ diagnostics }) => diagnostics.some(({ severity }) => severity === 'error'));
  process.exitCode = isWritten && !hasErrors ? 0 : 1;
}
