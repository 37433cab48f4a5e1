import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { formatResult, type OutputFormat } from '@isl-lang/ci-output';
import { buildResult, type PipelineError, type VerificationResult } from '@isl-lang/evidence';
import { printable } from '@isl-lang/evidence/text';
import type { ConfigFile } from '@isl-lang/verify-pipeline';
import { usesColor } from './terminal.js';

export interface Destination {
  format: OutputFormat;
  output?: string;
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
  return { format, output: flags.output ?? configuredFile };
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

/** Prints or writes the result, and sets the exit code. With a file, the log still shows what happened. */
export function emit(result: VerificationResult, { format, output }: Destination): void {
  if (output === undefined) process.stdout.write(formatResult(result, format, { color: usesColor(process.stdout) }));
  else process.stderr.write(formatResult(result, 'human', { color: usesColor(process.stderr) }));
  process.exitCode = output === undefined || writeFile(output, formatResult(result, format)) ? result.exitCode : 1;
}

export function emitErrors(errors: PipelineError[], destination: Destination): void {
  emit(buildResult({ clauses: [], errors }), destination);
}
