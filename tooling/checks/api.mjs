// Writes a report of each public entry point, and of the command line, to api/. With --check, fails if one has changed.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const ROOT = path.join(import.meta.dirname, '../..');
const scratch = mkdtempSync(path.join(tmpdir(), 'isl-api-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const entries = readdirSync(path.join(ROOT, 'packages')).flatMap((name) => {
  const folder = path.join(ROOT, 'packages', name);
  const { exports } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  return Object.entries(exports)
    .filter(([entry]) => !entry.startsWith('./internal'))
    .map(([entry, target]) => ({
      folder,
      report: `${name}${entry.slice(1).replace('/', '.')}.api.md`,
      types: path.join(folder, target.types ?? target.import.types),
    }));
});

function configOf({ folder, report, types }) {
  const compilerOptions = { strict: true, skipLibCheck: true, target: 'ES2023', module: 'NodeNext' };
  const quiet = { default: { logLevel: 'none' } };
  return ExtractorConfig.prepare({
    packageJsonFullPath: path.join(folder, 'package.json'),
    configObject: {
      ...{ projectFolder: folder, mainEntryPointFilePath: types, newlineKind: 'lf' },
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        ...{ enabled: true, includeForgottenExports: true, tagsToReport: {} },
        ...{ reportFileName: report, reportFolder: scratch, reportTempFolder: scratch },
      },
      messages: { extractorMessageReporting: quiet, tsdocMessageReporting: quiet },
    },
  });
}

function helpOf(command = []) {
  const help = execFileSync(process.execPath, [path.join(ROOT, 'apps/cli/dist/isl.js'), ...command, '--help'], {
    encoding: 'utf8',
  });
  const flags = help.match(/(?<=^ {2})-\S+(?: \S+)*/gm);
  const below = /^Commands:\n([\s\S]*?)(?:\n\n|$(?![\s\S]))/m.exec(help)?.[1].match(/(?<=^ {2})(?!help)[\w-]+/gm) ?? [];
  return [
    /^Usage: (.*)/.exec(help)[1],
    ...flags.map((flag) => `  ${flag}`),
    ...below.flatMap((name) => helpOf([...command, name])),
  ];
}

const reports = new Map([['cli.txt', `${helpOf().join('\n')}\n`]]);
const compilerState = CompilerState.create(configOf(entries[0]), {
  additionalEntryPoints: entries.map(({ types }) => types),
});
for (const entry of entries) {
  Extractor.invoke(configOf(entry), {
    compilerState,
    localBuild: true,
    messageCallback: (message) => (message.handled = true),
  });
  const [, code] = /```ts\n\n([\s\S]*)```/.exec(readFileSync(path.join(scratch, entry.report), 'utf8'));
  reports.set(entry.report.replace('.api.md', '.txt'), `${code.replace(/^ *\/\/.*\n/gm, '').trim()}\n`);
}

const folder = path.join(ROOT, 'api');
if (process.argv.includes('--check')) {
  const stored = (name) => existsSync(path.join(folder, name)) && readFileSync(path.join(folder, name), 'utf8');
  for (const name of new Set([...reports.keys(), ...readdirSync(folder)])) {
    if (stored(name) === reports.get(name)) continue;
    console.error(`api/${name} is out of date; run 'pnpm api', and see that the change breaks no program`);
    process.exitCode = 1;
  }
} else {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const [name, text] of reports) writeFileSync(path.join(folder, name), text);
}
