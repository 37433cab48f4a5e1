// The script of action.yml. It runs from a bare checkout of this repository, so it imports only Node's modules.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';

// Not npx, nor the PATH: the name `isl` on a registry is not this project's.
const ENTRY_POINTS = ['isl/apps/cli/dist/isl.js', '@isl-lang/cli/dist/isl.js'];
const EXIT_CODES = { PROVEN: 0, FAILED: 1, INCOMPLETE_PROOF: 2 };

const input = (name) => (process.env[`ISL_ACTION_${name}`] ?? '').trim();
const lines = (name) =>
  input(name)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

const workspace = path.resolve(process.env.GITHUB_WORKSPACE || '.');
const project = path.resolve(workspace, input('DIRECTORY'));
const resultFile = path.resolve(project, input('RESULT_FILE') || 'verify-results.json');
const sarifFile = input('SARIF_FILE') && path.resolve(project, input('SARIF_FILE'));

function installedIsl(folder) {
  const found = ENTRY_POINTS.map((entry) => path.join(folder, 'node_modules', entry)).find(existsSync);
  if (found) return found;
  if (folder !== workspace && folder !== path.dirname(folder)) return installedIsl(path.dirname(folder));
  throw new Error(
    "isl is not in the project's node_modules; add it to devDependencies and install them before this step",
  );
}

function verify() {
  if (!existsSync(project)) throw new Error(`the working-directory ${project} does not exist`);
  const reports = [['json', resultFile], ...(sarifFile ? [['sarif', sarifFile]] : [])];
  // A file from an earlier run, or from the repository, must not pass for this run's.
  for (const [, file] of reports) rmSync(file, { force: true });
  if (input('BASE') && input('SPEC'))
    throw new Error('with base, name the spec in isl.config.json and not in the spec input');
  const args = [
    ...(input('BASE') ? ['gate', `--base=${input('BASE')}`] : ['verify']),
    ...reports.map(([format, file]) => `--report=${format}=${file}`),
    '--format=github',
    ...lines('SPEC').map((spec) => `--spec=${spec}`),
    ...lines('ARGS'),
  ];
  const { status } = spawnSync(process.execPath, [installedIsl(project), ...args], {
    cwd: project,
    stdio: 'inherit',
  });
  if (!existsSync(resultFile)) throw new Error('isl ended without a result; see the log above');
  const { verdict, score } = JSON.parse(readFileSync(resultFile, 'utf8'));
  if (EXIT_CODES[verdict] !== status)
    throw new Error(`isl did not finish cleanly after its verdict ${verdict}; see the log above`);
  return { verdict, score, file: resultFile, 'sarif-file': existsSync(sarifFile) ? sarifFile : '' };
}

let outputs = { verdict: 'FAILED', score: 0, file: '', 'sarif-file': '' };
try {
  outputs = verify();
} catch (error) {
  console.log(`::error title=isl::${error.message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}
const end = randomUUID();
for (const [name, value] of Object.entries(outputs)) {
  appendFileSync(process.env.GITHUB_OUTPUT, `${name}<<${end}\n${value}\n${end}\n`);
}
process.exitCode = EXIT_CODES[outputs.verdict];
