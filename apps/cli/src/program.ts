import { DIAGNOSTIC_FORMATS, OUTPUT_FORMATS } from '@isl-lang/ci-output';
import { TEST_FRAMEWORKS } from '@isl-lang/test-runner';
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import type { CheckFlags } from './commands/check.js';
import type { VerifyFlags } from './commands/verify.js';
import { parseReport } from './report-flag.js';

const EXIT_CODES = `
Exit codes:
  0  PROVEN            every clause held, and none went unexercised
  1  FAILED            a clause was violated, a test failed, or the spec or config has an error
  2  INCOMPLETE_PROOF  evidence is missing; the output says what to add`;

function milliseconds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number of milliseconds.');
  return Number(text);
}

function withOutputOptions(command: Command): Command {
  const addReport = (text: string, earlier: object[] = []): object[] => {
    const report = parseReport(text);
    if (report) return [...earlier, report];
    throw new InvalidArgumentError(`Give FORMAT=FILE, where FORMAT is one of ${OUTPUT_FORMATS.join(', ')}.`);
  };
  return command
    .addOption(new Option('--format <format>', 'how to print the result (default: human)').choices(OUTPUT_FORMATS))
    .addOption(new Option('--ci', 'the same as --format ci').conflicts('format'))
    .option('--output <file>', 'write the result to this file, whatever the verdict')
    .option('--report <format=file>', 'also write the result in this format to this file; repeatable', addReport)
    .option('--config <file>', 'read options from this file (default: isl.config.json, if there is one)');
}

function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .summary('run the tests and check their recorded calls against a spec')
    .description('Runs your tests, and checks every call of a function wrapped in record() against the spec.')
    .option('--spec <paths...>', 'spec files, folders or globs')
    .addOption(
      new Option('--traces <dir>', 'check the traces in this folder, and run no tests').conflicts([
        'tests',
        'framework',
        'coverage',
        'timeout',
      ]),
    )
    .addOption(
      new Option('--framework <name>', 'the test framework (default: from package.json)').choices(TEST_FRAMEWORKS),
    )
    .option('--tests <globs...>', "the test files to run (default: the framework's own choice)")
    .option('--timeout <ms>', 'end the test run after this long (default: 60000)', milliseconds)
    .option('--coverage', 'also measure coverage')
    .option('--fail-on-incomplete', 'turn INCOMPLETE_PROOF into FAILED');
  withOutputOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  isl verify --spec bank.isl
  isl verify --spec specs --framework jest --tests 'test/**/*.test.js'
  isl verify --spec bank.isl --traces traces --format json
${EXIT_CODES}`,
    )
    .action(async (flags: VerifyFlags): Promise<void> => (await import('./commands/verify.js')).run(flags));
}

function addCheck(program: Command): void {
  program
    .command('check')
    .summary('report the errors and warnings in specs')
    .description('Reads specs and reports all their errors and warnings. Runs no test. Exits with 1 on an error.')
    .argument('[paths...]', "spec files, folders or globs (default: 'spec' in the config)")
    .option('--syntax-only', 'follow no imports and resolve no names')
    .addOption(
      new Option('--format <format>', 'how to print the diagnostics (default: human)').choices(DIAGNOSTIC_FORMATS),
    )
    .option('--output <file>', 'write the diagnostics to this file')
    .option('--config <file>', 'read options from this file (default: isl.config.json, if there is one)')
    .action(
      async (paths: string[], flags: CheckFlags): Promise<void> =>
        (await import('./commands/check.js')).run(paths, flags),
    );
}

function addInit(program: Command): void {
  program
    .command('init')
    .summary('write a starter spec and config')
    .description('Writes a starter spec and isl.config.json for the project in this folder. Overwrites nothing.')
    .action(async (): Promise<void> => (await import('./commands/init.js')).run());
}

/** Each command's code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command('isl')
    .description('Checks code against stated intent, and answers PROVEN, FAILED or INCOMPLETE_PROOF with the evidence.')
    .version(manifest.version)
    .showHelpAfterError("(see 'isl --help')")
    .exitOverride();
  for (const add of [addInit, addCheck, addVerify]) add(program);
  return program.addHelpText('after', EXIT_CODES);
}
