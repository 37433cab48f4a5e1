import type { Options } from 'tsup';
import { shipLicenses } from './licenses.ts';
import { library } from './tsup.ts';

// Inlined CommonJS packages call require() for Node's own modules, and an ES module has none.
const REQUIRE = `import { createRequire as __createRequire } from 'node:module';
const require = /* @__PURE__ */ __createRequire(import.meta.url);`;

/** Inlines the workspace packages, and every other package that is not in the manifest's `dependencies`. */
export function bundle(overrides: Options): Options {
  return library({
    dts: false,
    noExternal: [/^@isl-lang\//],
    banner: ({ format }) => (format === 'esm' ? { js: REQUIRE } : {}),
    esbuildPlugins: [shipLicenses()],
    esbuildOptions(options) {
      // An ES build can be trimmed, and a UMD build hides its imports from the bundler.
      options.mainFields = ['module', 'main'];
    },
    ...overrides,
  });
}
