import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { TestFramework } from '@isl-lang/test-runner';

/** How a test file of this project names other modules, and itself. */
export interface Layout {
  usesImport: boolean;
  /** An expression for the path or URL of the test file. */
  self: string;
  /** The module that exports `specTest`. Nothing if the project has none. */
  runtime?: string;
  pathTo(location: string): string;
  specifierOf(location: string): string;
}

export const RUNTIMES = ['@isl-lang/input-gen/testing', 'isl/testing'] as const;
const TYPESCRIPT = /\.([cm]?)tsx?$/;

function nearestText(name: string, folder: string): string {
  try {
    return readFileSync(path.join(folder, name), 'utf8');
  } catch {
    return path.dirname(folder) === folder ? '' : nearestText(name, path.dirname(folder));
  }
}

/** Whether Node takes the file for an ES module. */
function isModule(location: string): boolean {
  const [, kind] = /\.([cm])[jt]s$/.exec(location) ?? [];
  if (kind) return kind === 'm';
  try {
    return JSON.parse(nearestText('package.json', path.dirname(location)).replace(/^\uFEFF/, '')).type === 'module';
  } catch {
    return false;
  }
}

/** In the project's folder for tests, and in the language of the code. */
export function defaultTestFile(name: string, impl: readonly string[], cwd: string): string {
  const folder = ['test', 'tests', '__tests__'].find((known) => existsSync(path.join(cwd, known))) ?? 'test';
  const file = `${folder}/${path.parse(name).name}.generated.test`;
  const needsModule =
    impl.some((source) => isModule(path.resolve(cwd, source))) && !isModule(path.join(cwd, `${file}.js`));
  return `${file}.${needsModule ? 'm' : ''}${impl.some((source) => TYPESCRIPT.test(source)) ? 'ts' : 'js'}`;
}

export function layoutOf(testFile: string, framework: TestFramework): Layout {
  const folder = path.dirname(testFile);
  const isEsm = framework === 'vitest' || isModule(testFile);
  const usesImport = isEsm || TYPESCRIPT.test(testFile);
  const keepsTypeScript = /^[^/\n]*"(allowImportingTs|rewriteRelativeImport)Extensions"\s*:\s*true/m.test(
    nearestText('tsconfig.json', folder),
  );
  const pathTo = (location: string): string => path.relative(folder, location).replaceAll(path.sep, '/');
  const isInstalled = (entry: string): boolean => {
    try {
      return createRequire(testFile).resolve(entry) !== '';
    } catch {
      return false;
    }
  };
  return {
    usesImport,
    // Jest may compile an ES module to CommonJS.
    self: framework === 'jest' ? 'expect.getState().testPath' : isEsm ? 'import.meta.url' : '__filename',
    runtime: RUNTIMES.find(isInstalled),
    pathTo,
    specifierOf(location: string): string {
      const written = pathTo(location).replace(/^(?!\.\.\/)/, './');
      const compiled = (extension: string, kind: string): string => {
        if (keepsTypeScript || !TYPESCRIPT.test(testFile) || (kind && framework === 'jest')) return extension;
        return kind || (isModule(testFile) && framework !== 'jest') ? `.${kind}js` : '';
      };
      const specifier = written.replace(TYPESCRIPT, compiled);
      // To Node, the specifier of an import is a URL.
      const isUrl = isEsm && (framework === 'mocha' || framework === 'node:test');
      return isUrl ? specifier.replace(/[%#?\\]/g, encodeURIComponent) : specifier;
    },
  };
}
