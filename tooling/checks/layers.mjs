// Fails when a package imports against the architecture's table, or past another package's entry points.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const ABOVE = Symbol('every package listed above');
const LAYERS = {
  evidence: [],
  'isl-parser': [],
  'trace-collector': ['evidence'],
  'tristate-eval': ['evidence', 'isl-parser'],
  'test-runner': ['evidence'],
  'smt-bridge': ['evidence', 'isl-parser'],
  'input-gen': ABOVE,
  'source-syntax': [],
  'code-prover': ABOVE,
  'test-audit': ABOVE,
  'agent-guard': ['evidence', 'isl-parser', 'tristate-eval', 'smt-bridge'],
  'change-gate': ABOVE,
  'proof-bundle': ['evidence'],
  'ci-output': ['evidence'],
  'verify-pipeline': ABOVE,
  gateway: ABOVE,
  cli: ABOVE,
};
const WITHOUT_IO = ['evidence', 'tristate-eval', 'ci-output'];
const IO_MODULE = /^(node:)?(fs|child_process|net|https?|os|worker_threads)(\/|$)/;
const SCOPE = '@isl-lang/';

const root = path.resolve(process.argv[2] ?? '.');
const packages = new Map(
  ['packages', 'apps']
    .map((group) => path.join(root, group))
    .filter((group) => existsSync(group))
    .flatMap((group) => readdirSync(group).map((name) => [name, path.join(group, name)]))
    .filter(([, folder]) => existsSync(path.join(folder, 'package.json')))
    .map(([name, folder]) => [
      name,
      { folder, ...JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8')) },
    ]),
);

function mayImport(name, target) {
  const order = Object.keys(LAYERS);
  return (LAYERS[name] === ABOVE ? order.slice(0, order.indexOf(name)) : LAYERS[name]).includes(target);
}

function faultOf(name, file, specifier) {
  const { folder, dependencies = {} } = packages.get(name);
  if (specifier.startsWith('.')) {
    return path.relative(folder, path.resolve(path.dirname(file), specifier)).startsWith('..') && 'leaves the package';
  }
  if (WITHOUT_IO.includes(name) && IO_MODULE.test(specifier)) return `${name} does no I/O`;
  if (!specifier.startsWith(SCOPE)) return false;
  const [target, ...subpath] = specifier.slice(SCOPE.length).split('/');
  if (!mayImport(name, target)) return `${name} may not import ${target}`;
  if (!(SCOPE + target in dependencies)) return 'is not among the dependencies';
  return !(['.', ...subpath].join('/') in (packages.get(target)?.exports ?? {})) && 'is not an entry point';
}

const faults = [];
for (const [name, { folder, dependencies = {} }] of packages) {
  if (!(name in LAYERS)) {
    faults.push(`${name} has no row in the table of layers`);
    continue;
  }
  for (const dependency of Object.keys(dependencies).filter((key) => key.startsWith(SCOPE))) {
    if (!mayImport(name, dependency.slice(SCOPE.length))) faults.push(`${name} may not depend on ${dependency}`);
  }
  const sources = readdirSync(path.join(folder, 'src'), { recursive: true }).filter((file) => /\.[cm]?ts$/.test(file));
  for (const file of sources.map((source) => path.join(folder, 'src', source))) {
    for (const { fileName } of ts.preProcessFile(readFileSync(file, 'utf8'), true, true).importedFiles) {
      const fault = faultOf(name, file, fileName);
      if (fault) faults.push(`${path.relative(root, file)}: '${fileName}': ${fault}`);
    }
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
