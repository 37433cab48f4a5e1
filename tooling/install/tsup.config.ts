import { copyAssets } from '../presets/assets.ts';
import { bundle } from '../presets/bundle.ts';

const FORMATS = { format: ['esm', 'cjs'], splitting: false } satisfies Parameters<typeof bundle>[0];
const WITH_SHARED_CHUNKS = /^(?:record|\w+-[\w-]{8})\.d\.c?ts$/;

// The root package's exports. It is installed without the workspace packages, so it inlines them.
export default [
  bundle({
    ...FORMATS,
    entry: ['packages/trace-collector/dist/record.js'],
    // The recorder needs no require(), and the user's own bundler may take it in.
    banner: {},
    clean: ['!testing.js', '!testing.cjs', '!THIRD-PARTY-NOTICES.txt'],
    onSuccess: async () =>
      copyAssets({ 'trace-collector': WITH_SHARED_CHUNKS, 'input-gen': /^testing\.d\.c?ts$/ }, 'dist'),
  }),
  bundle({ ...FORMATS, entry: ['packages/input-gen/dist/testing.js'], clean: false }),
];
