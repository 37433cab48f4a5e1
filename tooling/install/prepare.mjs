// Builds the root package when npm installs it from git. In a checkout, `pnpm build` does the building.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';

const { npm_execpath: installer = '', ISL_PREPARING } = process.env;
if (ISL_PREPARING || path.basename(installer) !== 'npm-cli.js') process.exit(0);

// Under `npm install --global`, these would send the build's own installs to the global folder.
const GLOBAL_SETTING = /^npm_config_(global|location|(global_|local_)?prefix)$/i;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !GLOBAL_SETTING.test(name))),
  ISL_PREPARING: '1',
  TURBO_TELEMETRY_DISABLED: '1',
};
const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));

function pnpm(...args) {
  const command = [installer, 'exec', '--yes', '--', packageManager, ...args];
  const { status, error } = spawnSync(process.execPath, command, { env, stdio: ['ignore', 2, 2] });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

// The build tools are development dependencies, whatever NODE_ENV says.
pnpm('install', '--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false');
pnpm('run', 'build');
