import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { printable } from '@isl-lang/evidence/internal/text';
import { findSpecFiles, loadSpec } from '@isl-lang/isl-parser';
import { detectFramework, TEST_FRAMEWORKS } from '@isl-lang/test-runner';
import { CONFIG_FILE } from '@isl-lang/verify-pipeline';
import { writeFile } from '../emit.js';
import { domainNameFor, starterSpec, wrapperSnippet } from '../starter.js';

const RECORDERS = ['@isl-lang/trace-collector/record', 'isl/record'] as const;

/** A missing or broken package.json only costs the starter its name. */
function readManifest(): { name?: unknown; type?: unknown } {
  try {
    return { ...JSON.parse(new TextDecoder().decode(readFileSync('package.json'))) };
  } catch {
    return {};
  }
}

function isInstalled(entry: string): boolean {
  try {
    return createRequire(path.resolve('package.json')).resolve(entry) !== '';
  } catch {
    return false;
  }
}

function nextSteps(spec: string, isNew: boolean, isModule: boolean, hasFramework: boolean): string[] {
  const recorder = RECORDERS.find(isInstalled);
  const behavior = loadSpec(spec).spec?.behaviors[0]?.name ?? 'Behavior';
  const snippet = wrapperSnippet(behavior, recorder ?? RECORDERS[0], isModule).map((line) => `\n       ${line}`);
  return [
    isNew ? `Describe one of your functions in ${printable(spec)}.` : "Run 'isl check' to see how your specs are read.",
    ...(recorder ? [] : ["Add the recorder to this project, as isl's README shows under Install."]),
    `Wrap the function, and call it from a test:${snippet.join('')}`,
    ...(hasFramework
      ? []
      : [`Name your test framework as 'tests.framework' in ${CONFIG_FILE}: ${TEST_FRAMEWORKS.join(', ')}.`]),
    "Run 'isl verify'.",
  ];
}

export async function run(): Promise<void> {
  const cwd = process.cwd();
  if (existsSync(CONFIG_FILE)) {
    process.stderr.write(`${CONFIG_FILE} exists already, so nothing was written. Run 'isl verify'.\n`);
    return;
  }
  const { name, type } = readManifest();
  const domain = domainNameFor(typeof name === 'string' ? name : path.basename(cwd));
  const found = (await findSpecFiles(['.'], cwd)).filter((file) => existsSync(file));
  const starter = `specs/${domain.replace(/(?<=\p{Ll})\p{Lu}/gu, '-$&').toLowerCase()}.isl`;
  const framework = detectFramework(cwd);
  // A folder takes in the specs that are added to it later.
  const spec =
    found.length > 0 ? found.map((file) => (file.includes('/') ? path.posix.dirname(file) : file)) : ['specs'];
  const config = { version: 1, spec: [...new Set(spec)], ...(framework && { tests: { framework } }) };
  const files: [string, string][] = [[CONFIG_FILE, `${JSON.stringify(config, null, 2)}\n`]];
  if (found.length === 0) files.unshift([starter, starterSpec(domain)]);
  if (!files.every(([file, text]) => writeFile(file, text))) return;
  const isModule = type === 'module' || existsSync('tsconfig.json');
  const steps = nextSteps(found[0] ?? starter, found.length === 0, isModule, framework !== undefined);
  const wrote = `Wrote ${files.map(([file]) => file).join(' and ')}${framework ? `, for ${framework}` : ''}.`;
  process.stdout.write(`${wrote}\n\nNext:\n${steps.map((step, index) => `  ${index + 1}. ${step}\n`).join('')}`);
  process.exitCode = 0;
}
