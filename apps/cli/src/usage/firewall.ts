import type { Command } from 'commander';
import type { FirewallFlags } from '../commands/firewall.js';
import { withOutputOptions } from './shared.js';

export function addFirewall(program: Command): void {
  const command = program
    .command('firewall')
    .summary("decide an agent's tool call by a policy")
    .description('Decides one tool call. Without one, reports the calls that the policy both allows and forbids.')
    .argument('[action]', '{"tool": …, "args": {…}}: the JSON itself, a file, or - for standard input')
    .requiredOption('--policy <file>', 'a JSON policy, or an ISL spec whose preconditions are the rule');
  withOutputOptions(command)
    .addHelpText(
      'after',
      `
A policy:
  { "tools": { "pay": { "allow": "amount > 0 and amount <= 500", "forbid": ["to == 'self'"] } } }

Exit codes:
  0  T     allowed, and not forbidden; nothing else may pass
  1  F, B  forbidden or not allowed, or both allowed and forbidden, or the policy has an error
  2  N     an unknown tool, or a missing or mistyped argument`,
    )
    .action(
      async (action: string | undefined, flags: FirewallFlags): Promise<void> =>
        (await import('../commands/firewall.js')).run(action, flags),
    );
}
