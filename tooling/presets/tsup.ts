import { existsSync } from 'node:fs';
import type { Options } from 'tsup';

/** esbuild turns top-level classes into `var`s, and V8 then looks the class up anew at every `instanceof`. */
const constantClasses: NonNullable<Options['plugins']>[number] = {
  name: 'constant-classes',
  renderChunk: (code) => ({ code: code.replace(/^var (?=[\w$]+ = class\b)/gm, 'const ') }),
};

export function library(overrides: Options = {}): Options {
  return {
    entry: ['src/index.ts', 'src/internal.ts'].filter((file) => existsSync(file)),
    format: ['esm'],
    target: 'node20',
    dts: true,
    clean: true,
    removeNodeProtocol: false,
    plugins: [constantClasses],
    ...overrides,
  };
}
