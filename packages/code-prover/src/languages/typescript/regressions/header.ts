import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { detectFramework, type TestFramework } from '@isl-lang/test-runner';
import { specifierFor } from './imports.js';
import { textLiteral } from './values.js';

/** As `import *` gives it: CommonJS is its own default export. */
const NAMESPACE = 'const namespaceOf = (module) => (module.__esModule ? module : { ...module, default: module });';

/** What each framework does not make global. */
const IMPORTS: Record<TestFramework, [binding: string, specifier: string][]> = {
  vitest: [['{ expect, test }', 'vitest']],
  jest: [],
  mocha: [['assert', 'node:assert']],
  'node:test': [
    ['assert', 'node:assert'],
    ['{ test }', 'node:test'],
  ],
};

function packageAround(folder: string): string {
  const isHere = existsSync(path.join(folder, 'package.json')) || path.dirname(folder) === folder;
  return isHere ? folder : packageAround(path.dirname(folder));
}

export function frameworkAt(location: string): TestFramework {
  return detectFramework(packageAround(path.dirname(location))) ?? 'vitest';
}

function isModule(location: string): boolean {
  if (/\.[cm][jt]s$/.test(location)) return /\.m[jt]s$/.test(location);
  return /"type"\s*:\s*"module"/.test(
    readFileSync(path.join(packageAround(path.dirname(location)), 'package.json'), 'utf8'),
  );
}

/** The lines that give a test file `test`, its assertions, and its modules by name. */
export function headerFor(location: string, framework: TestFramework, modules: ReadonlyMap<string, string>): string[] {
  const isCommon = framework !== 'vitest' && !isModule(location);
  const requires = isCommon && /\.c?jsx?$/.test(location);
  const line = (binding: string, specifier: string): string =>
    requires ? `const ${binding} = require('${specifier}');` : `import ${binding} from '${specifier}';`;
  return [
    ...IMPORTS[framework].map(([binding, specifier]) => line(binding, specifier)),
    ...(requires ? [NAMESPACE] : []),
    ...[...modules].map(([target, name]) => {
      const specifier = specifierFor(location, target);
      if (requires) return `const ${name} = namespaceOf(require(${textLiteral(specifier)}));`;
      // Under CommonJS, Jest and ts-node do not take `a.js` to mean `a.ts`.
      return `import * as ${name} from ${textLiteral(isCommon ? specifier.replace(/\.js$/, '') : specifier)};`;
    }),
    ...(framework === 'mocha' ? ['const test = it;'] : []),
  ];
}
