import { parseArgs } from 'node:util';
import { OUTPUT_FORMATS } from '@isl-lang/ci-output';
import { createError } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import { CommanderError } from 'commander';
import { emitErrors } from './emit.js';
import { parseReport } from './report-flag.js';

/** A program that asked for JSON gets it even when the command line is wrong, or isl itself is. */
export function reportFailure(thrown: unknown, args: string[]): void {
  const options = {
    format: { type: 'string' },
    output: { type: 'string' },
    ci: { type: 'boolean' },
    report: { type: 'string', multiple: true },
  } as const;
  const { values } = parseArgs({ args, options, strict: false });
  const format = OUTPUT_FORMATS.find((known) => known === values.format) ?? (values.ci ? 'ci' : 'human');
  const output = typeof values.output === 'string' ? values.output : undefined;
  const report = (values.report ?? []).flatMap((text) => parseReport(String(text)) ?? []);
  const isUsage = thrown instanceof CommanderError;
  // Commander has already told a person. A file is still written, or one from an earlier run would pass for this run's.
  if (isUsage && format === 'human' && output === undefined && report.length === 0) return;
  const error = isUsage
    ? createError('config_error', thrown.message.replace(/^error: /, ''), { suggestion: "see 'isl --help'" })
    : createError('internal_error', messageOf(thrown), { suggestion: 'this is a bug in isl; please report it' });
  emitErrors([error], { format, output, report });
}
