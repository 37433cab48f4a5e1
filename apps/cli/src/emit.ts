import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type FormatOptions, formatResult, type OutputFormat } from '@isl-lang/ci-output';
import { buildResult, type PipelineError, type VerificationResult } from '@isl-lang/evidence';
import { printable } from '@isl-lang/evidence/internal/text';
import type { ConfigFile } from '@isl-lang/verify-pipeline';
import { appendStepSummary, repositoryPaths } from './github.js';
import { usesColor } from './terminal.js';

export interface Destination<Format = OutputFormat> {
  format: Format;
  output?: string;
  /** More files to write, each in its own format. */
  report?: { format: Format; output: string }[];
}

export interface OutputFlags extends Partial<Destination> {
  ci?: boolean;
  config?: string;
}

/** Flags win over the config file. A file that the config names is for the format that the config names. */
export function destinationOf(flags: OutputFlags, config: ConfigFile): Destination {
  const configured = config.format ?? (config.ci.enabled ? 'ci' : 'human');
  const format = flags.format ?? (flags.ci ? 'ci' : configured);
  const configuredFile =
    format === 'ci' && config.ci.outputPath ? config.ci.outputPath : format === configured ? config.output : undefined;
  return { format, output: flags.output ?? configuredFile, report: flags.report };
}

/** For a result that is not a run's, and so must not land in the file that the config names for that. */
export function ownDestination({ format, ci, output, report }: OutputFlags): Destination {
  return { format: format ?? (ci ? 'ci' : 'human'), output, report };
}

/** Says why on stderr if the file cannot be written. */
export function writeFile(file: string, text: string): boolean {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
    return true;
  } catch (thrown) {
    process.stderr.write(`config_error: cannot write ${printable(file)}: ${(thrown as NodeJS.ErrnoException).code}\n`);
    return false;
  }
}

/** Prints or writes every format asked for. With a file, the log still shows what happened. False if a file failed. */
export function publish<Format extends OutputFormat>(
  render: (format: Format | 'human' | 'markdown', options: FormatOptions) => string,
  { format, output, report = [] }: Destination<Format>,
): boolean {
  const repositoryPath = repositoryPaths();
  const log = output === undefined ? process.stdout : process.stderr;
  log.write(render(output === undefined ? format : 'human', { repositoryPath, color: usesColor(log) }));
  if (format === 'github') appendStepSummary((maxBytes: number): string => render('markdown', { maxBytes }));
  const files = output === undefined ? report : [{ format, output }, ...report];
  const named = new Set<string>();
  const written = files.map((file): boolean => {
    if (!named.has(path.resolve(file.output))) {
      named.add(path.resolve(file.output));
      return writeFile(file.output, render(file.format, { repositoryPath }));
    }
    process.stderr.write(`error: ${printable(file.output)} is named twice; give each format its own file\n`);
    return false;
  });
  return written.every(Boolean);
}

/** Publishes the result, and sets the exit code. */
export function emit(result: VerificationResult, destination: Destination): void {
  const isWritten = publish((format, options) => formatResult(result, format, options), destination);
  process.exitCode = isWritten ? result.exitCode : 1;
}

export function emitErrors(errors: PipelineError[], destination: Destination): void {
  emit(buildResult({ clauses: [], errors }), destination);
}
