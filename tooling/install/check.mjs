// Installs isl into new projects, from tarballs of the built checkout and from its last commit, and uses it there.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHECKOUT, createProject, install } from './project.mjs';
import { succeed } from './run.mjs';
import { USES } from './uses.mjs';

const scratch = mkdtempSync(path.join(tmpdir(), 'isl-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

let packed;
const pack = () => (packed ??= packAll());

async function packAll() {
  const { packageManager } = JSON.parse(readFileSync(path.join(CHECKOUT, 'package.json'), 'utf8'));
  const folder = path.join(scratch, 'packed');
  await succeed('npx', ['-y', packageManager, '-r', 'pack', '--pack-destination', folder], CHECKOUT);
  // The root package is packed too, and has an `isl` binary of its own.
  const tarballs = readdirSync(folder).filter((file) => file.startsWith('isl-lang-'));
  return tarballs.map((file) => path.join(folder, file));
}

const PATHS = {
  tarballs: {
    specifiers: pack,
    recorder: '@isl-lang/trace-collector/record',
    thirdPartyLicenses: '@isl-lang/cli/dist/THIRD-PARTY-NOTICES.txt',
  },
  git: {
    specifiers: () => [`git+${pathToFileURL(CHECKOUT)}`],
    recorder: 'isl/record',
    thirdPartyLicenses: 'isl/apps/cli/dist/THIRD-PARTY-NOTICES.txt',
  },
};

const count = { passed: 0, failed: 0 };

async function step(title, action) {
  const start = performance.now();
  try {
    await action();
  } catch (error) {
    console.log(`✗ ${title}\n${error.message.replace(/^/gm, '    ')}`);
    count.failed += 1;
    return false;
  }
  console.log(`✓ ${title} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
  count.passed += 1;
  return true;
}

await step('the packages pass publint and attw', async () => {
  const tool = (name) => path.join(CHECKOUT, 'tooling/node_modules/.bin', name);
  for (const tarball of await pack()) {
    await succeed(tool('publint'), ['run', tarball, '--strict'], scratch);
    // Only these are meant for require(), and the command has no types.
    const profile = /-(?:evidence|trace-collector)-/.test(path.basename(tarball)) ? 'strict' : 'esm-only';
    await succeed(tool('attw'), [tarball, '--profile', profile, '--no-definitely-typed'], scratch);
  }
});

for (const [name, { specifiers, ...installed }] of Object.entries(PATHS)) {
  const folder = path.join(scratch, name);
  createProject(folder, installed.recorder);
  if (!(await step(`${name}: installs`, async () => install(folder, await specifiers())))) continue;
  for (const [title, use] of Object.entries(USES)) await step(`${name}: ${title}`, () => use({ folder, ...installed }));
}
console.log(`${count.passed} passed, ${count.failed} failed`);
process.exitCode = count.failed > 0 ? 1 : 0;
