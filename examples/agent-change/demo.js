// Applies an agent's change to a scratch repository, and shows what the real commands say of it and of its fix.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const cwd = mkdtempSync(path.join(tmpdir(), 'isl-demo-'));
process.on('exit', () => rmSync(cwd, { recursive: true, force: true }));

const copy = (name, to = '.') => cpSync(here(name), path.join(cwd, to), { recursive: true });
const git = (...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=demo', '-c', 'user.email=demo@example.com', '-c', 'commit.gpgsign=false', ...args],
    {
      cwd,
      stdio: 'pipe',
    },
  );
const isl = (...args) => [here('../../apps/cli/dist/isl.js'), ...args];

function show(title, command, expectedStatus) {
  const [program, ...args] = command.split(' ');
  console.log(`\n## ${title}\n\n$ ${command}`);
  const { status } = spawnSync(process.execPath, program === 'isl' ? isl(...args) : args, { cwd, stdio: 'inherit' });
  if (status === expectedStatus) return;
  console.error(`This should have ended with ${expectedStatus}, and ended with ${status}.`);
  process.exitCode = 1;
}

copy('base');
for (const name of ['tools.json', 'policy.json', 'action.json']) copy(name, name);
writeFileSync(path.join(cwd, 'package.json'), '{ "type": "module" }\n');
execFileSync(process.execPath, isl('lock', 'withdraw.js', 'commission.js'), { cwd, stdio: 'pipe' });
git('init');
git('add', '--all');
git('commit', '--no-verify', '--message=base');

copy('agent');
show('The agent adds a fee, and its tests pass', 'node --test --test-reporter=spec', 0);
show('1. "I tested the overdraft"', 'isl audit', 1);
show('2. "The balance cannot go below zero"', 'isl prove withdraw.js', 1);
show('3. "The commission is fair"', 'isl prove commission.js', 1);
show('4. "Same behaviour, only shorter"', 'isl diff --base HEAD charge.js', 1);
show('5. "I found a handy tool"', 'isl scan-mcp tools.json', 1);
show('6. "The policy allows this transfer"', 'isl firewall action.json --policy policy.json', 1);
show('The gate on the change', 'isl gate --base HEAD --reward', 1);

copy('fixed');
show('The fix: the refactoring', 'isl diff --base HEAD charge.js', 0);
show('The fix: the gate', 'isl gate --base HEAD --reward', 0);
