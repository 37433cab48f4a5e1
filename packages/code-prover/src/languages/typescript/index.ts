import type { Language } from '../../language.js';
import { hasOmissions } from './types/unions.js';

export const typescript: Language = {
  name: 'TypeScript',
  extensions: ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'],
  dialect: {
    division: 'truncates',
    remainder: 'truncates',
    numbersAreFloats: true,
    negativeIndexes: false,
    textUnit: 'utf-16',
    maxLength: 2n ** 32n - 1n,
    hasOmissions,
    spelling: {
      and: '&&',
      notEqual: '!==',
      null: 'null',
      length: (of) => `${of}.length`,
      isFinite: (of) => `Number.isFinite(${of})`,
    },
  },
  open: async (files) => (await import('./front-end.js')).openFrontEnd(files),
  replay: async (source, calls, timeout) => (await import('./replay/replay.js')).replay(source, calls, timeout),
  runtime: async () => (await import('./trials/runtime.js')).runtime,
  writeTests: async (location, tests) => (await import('./regressions/write-tests.js')).writeTests(location, tests),
};
