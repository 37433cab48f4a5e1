import { type Command, Option } from 'commander';
import type { ProveFlags } from '../commands/prove.js';
import { configOption, EXIT_CODES, milliseconds, withOutputOptions } from './shared.js';

export function addProve(program: Command): void {
  const command = program
    .command('prove')
    .summary('prove SMT-LIB scripts with a solver')
    .description('Asks a solver about each .smt2 file: unsat is proven, and sat is violated, with the values.')
    .argument('<paths...>', '.smt2 files, or folders to search for them')
    .addOption(new Option('--solver <name>', 'the solver (default: z3, which is built in)').choices(['z3', 'cvc5']))
    .option('--solver-path <program>', "the solver's program")
    .option('--timeout <ms>', 'give up on a query after this long (default: 10000)', milliseconds)
    .addOption(
      new Option('--require <level>', 'accept only proofs whose every step was re-checked').choices(['checked']),
    )
    .option('--fail-on-incomplete', 'turn INCOMPLETE_PROOF into FAILED')
    .option('--bundle <dir>', 'write a bundle of the queries and proofs, signed with ISL_SIGN_SECRET if that is set')
    .option('--sign-key <file>', 'sign the bundle with this Ed25519 private key, in PEM form')
    .addOption(configOption());
  withOutputOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  isl prove no-overdraft.smt2
  isl prove proofs --require checked
  isl prove proofs --solver cvc5 --format json
${EXIT_CODES}`,
    )
    .action(
      async (paths: string[], flags: ProveFlags): Promise<void> =>
        (await import('../commands/prove.js')).run(paths, flags),
    );
}
