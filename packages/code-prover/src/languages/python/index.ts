import type { Language } from '../../language.js';
import { traitsOf } from './values/types.js';

export const python: Language = {
  name: 'Python',
  extensions: ['.py'],
  dialect: {
    division: 'gives a float',
    remainder: 'floors',
    numbersAreFloats: false,
    negativeIndexes: true,
    textUnit: 'code point',
    // No memory holds more, and a length is then exact as a float.
    maxLength: 2n ** 53n - 1n,
    enumOf: (type) => (traitsOf(type).class?.form === 'enum' ? traitsOf(type).class : undefined),
    spelling: {
      and: 'and',
      notEqual: '!=',
      null: 'None',
      length: (of) => `len(${of})`,
      isFinite: (of) => `math.isfinite(${of})`,
    },
  },
  open: async (files) => (await import('./front-end.js')).openPython(files),
  replay: async (source, calls, timeout) => (await import('./run/replay.js')).replay(source, calls, timeout),
  runtime: async () => (await import('./trials/runtime.js')).runtime,
  writeTests: async (location, tests) => (await import('./run/write-tests.js')).writeTests(location, tests),
};
