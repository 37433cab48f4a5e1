import { type Command, Option } from 'commander';
import type { ProveFlags } from '../commands/prove.js';
import { configOption, EXIT_CODES, milliseconds, withOutputOptions } from './shared.js';

export function addProve(program: Command): void {
  const command = program
    .command('prove')
    .summary('prove the contracts in comments for all inputs, or find the input that breaks one')
    .description(
      'Proves the @isl: directives above TypeScript, JavaScript and Python functions. ' +
        'A counterexample is run on the real function before it is reported. An .smt2 script is proven if it is unsat.',
    )
    .argument('<paths...>', 'source files, .smt2 files, or folders to search for them')
    .option('--emit-test <file>', 'write the counterexamples as failing Vitest or pytest tests')
    .option('--spec <paths...>', "where @isl:implements finds its behavior (default: 'spec' in the config)")
    .addOption(new Option('--solver <name>', 'the solver (default: z3, which is built in)').choices(['z3', 'cvc5']))
    .option('--solver-path <program>', "the solver's program")
    .option('--timeout <ms>', 'give up on a query after this long (default: 10000)', milliseconds)
    .addOption(
      new Option('--require <level>', 'accept only proofs whose every step was re-checked').choices(['checked']),
    )
    .option('--base <ref>', 'also hold the contracts to isl.lock.json as this git ref has it')
    .option('--no-cache', "neither read nor write the solver's answers in .isl/cache")
    .option('--recheck-cache', 'use a cached proof only if the kernel checks all of it again (default in CI)')
    .option('--fail-on-incomplete', 'turn INCOMPLETE_PROOF into FAILED')
    .option('--bundle <dir>', 'write a bundle of the queries and proofs, signed with ISL_SIGN_SECRET if that is set')
    .option('--sign-key <file>', 'sign the bundle with this Ed25519 private key, in PEM form')
    .addOption(configOption());
  withOutputOptions(command)
    .addHelpText(
      'after',
      `
A contract:
  # @isl:requires 0 <= percent <= 100 and cents >= 0
  # @isl:ensures 0 <= result <= cents
  def discount(cents: int, percent: int) -> int:
      return cents * percent // 100

Examples:
  isl prove src
  isl prove src/fees.ts --emit-test test/fees.regression.test.ts
  isl prove src --require checked --bundle proof-bundle
  isl prove no-overdraft.smt2 --solver cvc5 --format json
${EXIT_CODES}`,
    )
    .action(
      async (paths: string[], flags: ProveFlags): Promise<void> =>
        (await import('../commands/prove.js')).run(paths, flags),
    );
}
