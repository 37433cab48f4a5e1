import { copyAssets } from '../../tooling/presets/assets.ts';
import { bundle } from '../../tooling/presets/bundle.ts';

/** Files in a package's `dist` that it finds through `import.meta.url`, so they must lie beside the bundle. */
const ASSETS = {
  'smt-bridge': /^z3-worker\.cjs$/,
  'source-syntax': /^grammars$/,
  'test-runner': /\.[cm]js$/,
};

// A package that cannot be inlined goes in `dependencies`, both here and in the root package.json.
export default bundle({
  entry: {
    isl: 'src/isl.ts',
    'generate-child': '../../packages/input-gen/dist/generate-child.js',
    'check-process': '../../packages/gateway/dist/check-process.js',
  },
  splitting: true,
  onSuccess: async () => copyAssets(ASSETS, 'dist'),
});
