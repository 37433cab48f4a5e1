import path from 'node:path';
import { defineConfig } from 'vitest/config';
import preset from '../presets/vitest.ts';

const inPackages = (file: string): string => path.join(import.meta.dirname, '../../packages', file);

// evidence may not depend on the recorder, so its buildResult is wrapped as the tests load it.
const RECORDING = `
import { record } from ${JSON.stringify(inPackages('trace-collector/dist/record.js'))};
export const buildResult = record('BuildResult', unrecorded, {
  input: ({ clauses, errors = [], tests }) => ({ clauses, errors, tests }),
});`;

export default defineConfig({
  resolve: { alias: [{ find: /^@isl-lang\/evidence$/, replacement: inPackages('evidence/src/index.ts') }] },
  plugins: [
    {
      name: 'record-results',
      enforce: 'pre',
      transform: (code, file) =>
        file === inPackages('evidence/src/result.ts')
          ? code.replace('export function buildResult', 'function unrecorded') + RECORDING
          : undefined,
    },
  ],
  test: {
    ...preset.test,
    dir: inPackages('.'),
    include: ['evidence/test/result.test.ts', 'verify-pipeline/test/{verify,prove,functions}.test.ts'],
  },
});
