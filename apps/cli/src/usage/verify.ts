import type { ShardPosition } from '@isl-lang/evidence';
import { shardPositionSchema } from '@isl-lang/evidence/internal';
import { TEST_FRAMEWORKS } from '@isl-lang/test-runner';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { VerifyFlags } from '../commands/verify.js';
import { configOption, EXIT_CODES, milliseconds, wholeNumberFrom, withOutputOptions } from './shared.js';

function shardPosition(text: string): ShardPosition {
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  const { data } = shardPositionSchema.safeParse({ index: Number(index), total: Number(total) });
  if (!data) throw new InvalidArgumentError('Give I/N, such as 2/4, where I is from 1 to N and N is at most 1000.');
  return data;
}

export function addVerify(program: Command): void {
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
    .option(
      '--timeout <ms>',
      'end the test run (default: 60000), or one generated call (10000), after this long',
      milliseconds,
    )
    .option('--coverage', 'also measure coverage')
    .addOption(
      new Option('--strict-tests', 'fail if a test that ran cannot fail').conflicts(['traces', 'generate', 'audit']),
    )
    .option('--no-audit', 'do not read the tests for ones that cannot fail')
    .option('--smt', 'have a solver look for contradictions in the spec, and suggest inputs that the tests lack')
    .option(
      '--impl <paths...>',
      'prove the contracts in this code, and the clauses of the behaviors that it implements',
    )
    .addOption(
      new Option('--generate', 'execute the --impl file on inputs drawn from the spec, and run no tests').conflicts([
        'traces',
        'tests',
        'framework',
        'coverage',
        'shard',
      ]),
    )
    .option('--seed <n>', 'draw the same calls as the run that printed this seed', wholeNumberFrom(0))
    .option(
      '--runs <n>',
      'calls to draw for each behavior (default: 1000), or sequences with state (100)',
      wholeNumberFrom(1),
    )
    .addOption(
      new Option('--require <level>', 'accept only clauses proved for all inputs, or only re-checked proofs').choices([
        'proved',
        'checked',
      ]),
    )
    .addOption(new Option('--solver <name>', 'the solver (default: z3, which is built in)').choices(['z3', 'cvc5']))
    .option('--solver-path <program>', "the solver's program")
    .option('--fail-on-incomplete', 'turn INCOMPLETE_PROOF into FAILED')
    .option('--base <ref>', 'also hold the spec to isl.lock.json as this git ref has it')
    .option('--shard <i/n>', 'run only this part of the test files; isl merge joins the parts', shardPosition)
    .option('--bundle <dir>', 'write a proof bundle, signed with ISL_SIGN_SECRET if that is set')
    .option('--full-traces', 'store every call in the bundle, redacted, so that it can be checked again')
    .option('--sign-key <file>', 'sign the bundle with this Ed25519 private key, in PEM form')
    .addOption(configOption());
  withOutputOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  isl verify --spec bank.isl
  isl verify --spec specs --framework jest --tests 'test/**/*.test.js'
  isl verify --spec bank.isl --traces traces --format json
  isl verify --spec refund.isl --impl src/refund.js --generate
${EXIT_CODES}`,
    )
    .action(async (flags: VerifyFlags): Promise<void> => (await import('../commands/verify.js')).run(flags));
}
