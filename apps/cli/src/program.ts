import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { addAudit } from './usage/audit.js';
import { addBundle } from './usage/bundle.js';
import { addCheck } from './usage/check.js';
import { addDiff } from './usage/diff.js';
import { addFirewall } from './usage/firewall.js';
import { addGate } from './usage/gate.js';
import { addGen } from './usage/gen.js';
import { addInit } from './usage/init.js';
import { addLock } from './usage/lock.js';
import { addMcp } from './usage/mcp.js';
import { addMerge } from './usage/merge.js';
import { addProve } from './usage/prove.js';
import { addScanMcp } from './usage/scan-mcp.js';
import { addServe } from './usage/serve.js';
import { EXIT_CODES } from './usage/shared.js';
import { addVerify } from './usage/verify.js';

/** Each command's code is loaded only when it runs. */
export function createProgram(): Command {
  const program = new Command('isl')
    .description('Checks code against stated intent, and answers PROVEN, FAILED or INCOMPLETE_PROOF with the evidence.')
    .version(manifest.version)
    .showHelpAfterError("(see 'isl --help')")
    .exitOverride();
  for (const add of [
    addInit,
    addCheck,
    addVerify,
    addGen,
    addProve,
    addDiff,
    addAudit,
    addGate,
    addFirewall,
    addScanMcp,
    addServe,
    addMcp,
    addLock,
    addMerge,
    addBundle,
  ])
    add(program);
  return program.addHelpText('after', EXIT_CODES);
}
