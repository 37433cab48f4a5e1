import { type Command, Option } from 'commander';
import type { ProveFlags } from '../commands/prove.js';
import { withCodeOptions } from './code-options.js';
import { EXIT_CODES } from './shared.js';

export function addProve(program: Command): void {
  const command = program
    .command('prove')
    .summary('prove the contracts in comments for all inputs, or find the input that breaks one')
    .description(
      'Proves the @isl: directives above functions in seven languages. ' +
        'A counterexample is run on the real function before it is reported. An .smt2 script is proven if it is unsat.',
    )
    .argument('<paths...>', 'source files, .smt2 files, or folders to search for them')
    .option('--emit-test <file>', 'write the counterexamples as failing Vitest or pytest tests')
    .option('--spec <paths...>', "where @isl:implements finds its behavior (default: 'spec' in the config)")
    .addOption(
      new Option('--require <level>', 'accept only proofs whose every step was re-checked').choices(['checked']),
    )
    .option('--base <ref>', 'also hold the contracts to isl.lock.json as this git ref has it')
    .option('--no-search', 'do not run a function on drawn inputs when the solver leaves it open');
  withCodeOptions(command)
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
