import { type Command, Option } from 'commander';
import { configOption, milliseconds, wholeNumberFrom, withOutputOptions } from './shared.js';

/** Those that `isl prove` and `isl diff` share. */
export function withCodeOptions(command: Command): Command {
  command
    .option('--seed <n>', 'draw inputs with this seed (default: 1)', wholeNumberFrom(0))
    .option('--runs <n>', 'draw this many inputs for each function (default: 2000)', wholeNumberFrom(1))
    .addOption(new Option('--solver <name>', 'the solver (default: z3, which is built in)').choices(['z3', 'cvc5']))
    .option('--solver-path <program>', "the solver's program")
    .option('--timeout <ms>', 'give up on a query after this long (default: 10000)', milliseconds)
    .option('--no-cache', "neither read nor write the solver's answers in .isl/cache")
    .option('--recheck-cache', 'use a cached proof only if the kernel checks all of it again (default in CI)')
    .option('--fail-on-incomplete', 'turn INCOMPLETE_PROOF into FAILED')
    .option('--bundle <dir>', 'write a bundle of the queries and proofs, signed with ISL_SIGN_SECRET if that is set')
    .option('--sign-key <file>', 'sign the bundle with this Ed25519 private key, in PEM form')
    .addOption(configOption());
  return withOutputOptions(command);
}
