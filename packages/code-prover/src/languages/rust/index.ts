import type { Language } from '../../language.js';
import { DIALECT } from '../compiled/dialect.js';

export const rust: Language = {
  name: 'Rust',
  extensions: ['.rs'],
  dialect: { ...DIALECT, spelling: { ...DIALECT.spelling, null: 'None', length: (of) => `${of}.len()` } },
  open: async () => (await import('./front-end.js')).openRust(),
  replay: async (source, calls, timeout) => (await import('./run/replay.js')).replay(source, calls, timeout),
  writeTests: async (location, tests) => (await import('./run/write-tests.js')).writeTests(location, tests),
};
