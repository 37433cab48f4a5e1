import type { Language } from '../../language.js';
import { DIALECT } from '../compiled/dialect.js';

export const zig: Language = {
  name: 'Zig',
  extensions: ['.zig'],
  dialect: {
    ...DIALECT,
    spelling: {
      ...DIALECT.spelling,
      and: 'and',
      length: (of) => `${of}.len`,
      isFinite: (of) => `std.math.isFinite(${of})`,
    },
  },
  open: async () => (await import('./front-end.js')).openZig(),
  replay: async (source, calls, timeout) => (await import('./run/replay.js')).replay(source, calls, timeout),
  writeTests: async (location, tests) => (await import('./run/write-tests.js')).writeTests(location, tests),
};
