// Runs Stryker on the code that decides verdicts: node tooling/mutation/run.mjs [TARGET [FILE...]]
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Stryker } from '@stryker-mutator/core';

const MIN_SCORE = 90;
const TARGETS = {
  evidence: { source: 'packages/evidence/src', tests: 'packages/evidence/test' },
  'tristate-eval': { source: 'packages/tristate-eval/src', tests: 'packages/tristate-eval/test' },
  kernel: { source: 'packages/smt-bridge/src/kernel', tests: 'packages/smt-bridge/test/kernel' },
};
const HARMLESS = /^(?:equivalent|wording|cautious|speed|unreachable) +(.*)$/gm;

process.chdir(path.join(import.meta.dirname, '../..'));
process.env.FC_RUNS ??= '25';

/** The same for a mutant wherever its line moves. */
function nameOf({ fileName, location: { start, end }, replacement }, source) {
  const lines = readFileSync(fileName, 'utf8')
    .split('\n')
    .slice(start.line - 1, end.line);
  const [first, last] = [lines[0], lines.at(-1)];
  const original = lines.join('\n').slice(start.column - 1, end.column - 1 - last.length || undefined);
  const flat = (text) => text.replace(/\s+/g, ' ');
  const before = flat(first.slice(0, start.column - 1).trimStart()).slice(-24);
  return `${path.relative(source, fileName)}: ${before}«${flat(original).slice(0, 60)}» → ${flat(replacement).slice(0, 60)}`.trim();
}

async function mutate(target, files) {
  const { source, tests } = TARGETS[target];
  // Those that start Z3 would take seconds for each mutant.
  const testFiles = readdirSync(tests)
    .map((file) => `${tests}/${file}`)
    .filter((file) => file.endsWith('.test.ts') && !readFileSync(file, 'utf8').includes("'./z3.js'"));
  const mutants = await new Stryker({
    ...{
      plugins: [path.join(import.meta.dirname, 'runner.mjs')],
      testRunner: 'inProcess',
      inProcess: { files: testFiles },
    },
    mutate: (files.length > 0 ? files : ['**/*.ts']).map((file) => `${source}/${file}`),
    ignorePatterns: ['**', `!${source.replace(/\/src.*/, '')}/{src,test}/**`, '!tooling/support/**'],
    ...{
      reporters: [],
      logLevel: 'warn',
      disableTypeChecks: false,
      symlinkNodeModules: false,
      tempDirName: `.stryker-tmp/${target}`,
    },
    ...{
      concurrency: Number(process.env.JOBS ?? 2),
      maxTestRunnerReuse: 1000,
      timeoutMS: 10_000,
      cleanTempDir: 'always',
    },
  }).runMutationTest();

  const list = readFileSync(path.join(import.meta.dirname, `survivors/${target}.txt`), 'utf8');
  const reviewed = new Set([...list.matchAll(HARMLESS)].map(([, name]) => name));
  const survivors = mutants.filter(({ status }) => status === 'Survived' || status === 'NoCoverage');
  const unreviewed = survivors.filter((mutant) => !reviewed.has(nameOf(mutant, source)));
  const stale =
    files.length > 0 ? [] : [...reviewed].filter((name) => !survivors.some((each) => nameOf(each, source) === name));
  const count = (wanted) => mutants.filter(({ status }) => status === wanted).length;
  const score = (100 * (count('Killed') + count('Timeout'))) / mutants.length;
  unreviewed.sort((a, b) => a.fileName.localeCompare(b.fileName) || a.location.start.line - b.location.start.line);
  for (const mutant of unreviewed) console.log(`L${mutant.location.start.line} ${nameOf(mutant, source)}`);
  for (const name of stale) console.log(`no longer survives: ${name}`);
  console.log(
    `${target}: ${score.toFixed(1)}% of ${mutants.length} mutants killed (${count('Timeout')} by not ending); ${survivors.length} survive, ${unreviewed.length} of them not reviewed`,
  );
  return score >= MIN_SCORE && unreviewed.length === 0;
}

const [only, ...files] = process.argv.slice(2);
for (const target of only ? [only] : Object.keys(TARGETS)) if (!(await mutate(target, files))) process.exitCode = 1;
