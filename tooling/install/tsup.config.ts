import { copyAssets } from '../presets/assets.ts';
import { bundle } from '../presets/bundle.ts';

// The root package's `/record` export. It is installed without the workspace packages, so it inlines them.
export default bundle({
  entry: ['packages/trace-collector/dist/record.js'],
  format: ['esm', 'cjs'],
  splitting: false,
  // The recorder needs no require(), and the user's own bundler may take it in.
  banner: {},
  onSuccess: async () => copyAssets({ 'trace-collector': /^record\.d\.c?ts$/ }, 'dist'),
});
