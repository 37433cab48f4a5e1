import type { Language } from '../../language.js';
import { DIALECT } from '../compiled/dialect.js';

export const c: Language = {
  name: 'C',
  extensions: ['.c', '.h'],
  dialect: DIALECT,
  open: async () => (await import('./definitions.js')).open(),
  replay: async (source, calls, timeout) => (await import('./replay.js')).replay(source, calls, timeout),
  writeTests: async (location, tests) => (await import('./write-tests.js')).writeTests(location, tests),
};
