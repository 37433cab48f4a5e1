import { bundle } from '../../tooling/presets/bundle.ts';
import { library } from '../../tooling/presets/tsup.ts';

export default [
  library({
    entry: {
      index: 'src/index.ts',
      values: 'src/values/index.ts',
      testing: 'src/testing.ts',
      'generate-child': 'src/child/main.ts',
    },
    dts: { entry: { index: 'src/index.ts', values: 'src/values/index.ts' } },
    clean: ['!testing.cjs', '!testing.d.*', '!THIRD-PARTY-NOTICES.txt'],
  }),
  // Jest loads CommonJS, which the parser and the evaluator are not built as.
  bundle({ entry: ['src/testing.ts'], format: ['cjs'], clean: false }),
  // In one file, which the root package can copy.
  library({ entry: ['src/testing.ts'], format: ['esm', 'cjs'], dts: { only: true }, clean: false }),
];
