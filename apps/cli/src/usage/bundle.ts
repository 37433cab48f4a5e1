import type { Command } from 'commander';
import type { BundleFlags } from '../commands/bundle.js';
import { withOutputOptions } from './shared.js';

export function addBundle(program: Command): void {
  const command = program
    .command('bundle')
    .summary('check a proof bundle')
    .command('verify')
    .description("Checks a bundle's files and signature, and evaluates its spec again if it holds the calls.")
    .argument('<dir>', 'the folder of the bundle')
    .option('--public-key <file>', 'the Ed25519 public key, in PEM form (default: the secret in ISL_SIGN_SECRET)')
    .option('--require-proven', 'also require that the recorded verdict is PROVEN');
  withOutputOptions(command).action(
    async (folder: string, flags: BundleFlags): Promise<void> =>
      (await import('../commands/bundle.js')).run(folder, flags),
  );
}
