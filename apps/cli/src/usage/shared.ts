import { OUTPUT_FORMATS } from '@isl-lang/ci-output';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseReport } from '../report-flag.js';

export const EXIT_CODES = `
Exit codes:
  0  PROVEN            every clause held, and none went unexercised
  1  FAILED            a clause was violated, a test failed, or the spec or config has an error
  2  INCOMPLETE_PROOF  evidence is missing; the output says what to add`;

export function milliseconds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number of milliseconds.');
  return Number(text);
}

export function wholeNumberFrom(least: number): (text: string) => number {
  return (text: string): number => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to 999999999.`);
  };
}

export function withOutputOptions(command: Command): Command {
  const addReport = (text: string, earlier: object[] = []): object[] => {
    const report = parseReport(text);
    if (report) return [...earlier, report];
    throw new InvalidArgumentError(`Give FORMAT=FILE, where FORMAT is one of ${OUTPUT_FORMATS.join(', ')}.`);
  };
  return command
    .addOption(new Option('--format <format>', 'how to print the result (default: human)').choices(OUTPUT_FORMATS))
    .addOption(new Option('--ci', 'the same as --format ci').conflicts('format'))
    .option('--output <file>', 'write the result to this file, whatever the verdict')
    .option('--report <format=file>', 'also write the result in this format to this file; repeatable', addReport);
}

export function configOption(): Option {
  return new Option('--config <file>', 'read options from this file (default: isl.config.json, if there is one)');
}
