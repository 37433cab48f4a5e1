import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts', 'tooling/test/**/*.test.ts'],
    setupFiles: [fileURLToPath(new URL('./seed-properties.ts', import.meta.url))],
    // Many tests start real test runners; the limit only catches hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
