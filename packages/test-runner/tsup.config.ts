import { library } from '../../tooling/presets/tsup.ts';

// Test frameworks load the helpers by path, so each is built as one self-contained file.
const helpers = (format: 'cjs' | 'esm', names: string[]) =>
  library({
    entry: names.map((name) => `src/helpers/${name}.ts`),
    format: [format],
    outExtension: () => ({ js: format === 'cjs' ? '.cjs' : '.mjs' }),
    splitting: false,
    dts: false,
    clean: false,
  });

export default [
  library({ clean: ['!*.cjs', '!*.mjs'] }),
  helpers('cjs', ['jest-hook', 'jest-reporter', 'mocha-hook', 'node-test-hook']),
  helpers('esm', ['node-test-reporter', 'vitest-reporter']),
];
