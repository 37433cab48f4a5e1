import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { detectFramework } from '@isl-lang/test-runner';
import { specifierFor } from './imports.js';
import { textLiteral } from './values.js';

/** As `import *` gives it: CommonJS is its own default export. */
const NAMESPACE = 'const namespaceOf = (module) => (module.__esModule ? module : { ...module, default: module });';

function packageAround(folder: string): string {
  const isHere = existsSync(path.join(folder, 'package.json')) || path.dirname(folder) === folder;
  return isHere ? folder : packageAround(path.dirname(folder));
}

/** The lines that give a test file `test`, `expect` and its modules by name: for Jest where the package uses it, else for Vitest. */
export function headerFor(location: string, modules: ReadonlyMap<string, string>): string[] {
  const root = packageAround(path.dirname(location));
  const lines = (line: (name: string, specifier: string) => string, strip = /$/): string[] =>
    [...modules].map(([target, name]) => line(name, textLiteral(specifierFor(location, target).replace(strip, ''))));
  const imported = (name: string, specifier: string): string => `import * as ${name} from ${specifier};`;
  if (detectFramework(root) !== 'jest') return [`import { expect, test } from 'vitest';`, ...lines(imported)];
  const isModule =
    /\.m[jt]s$/.test(location) || /"type"\s*:\s*"module"/.test(readFileSync(path.join(root, 'package.json'), 'utf8'));
  if (isModule && !location.endsWith('.cjs')) return lines(imported);
  // Jest does not take `a.js` to mean `a.ts`.
  if (/\.c?tsx?$/.test(location)) return lines(imported, /\.js$/);
  return [NAMESPACE, ...lines((name, specifier) => `const ${name} = namespaceOf(require(${specifier}));`)];
}
