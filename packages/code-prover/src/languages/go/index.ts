import type { Language } from '../../language.js';
import { DIALECT } from '../compiled/dialect.js';

export const go: Language = {
  name: 'Go',
  extensions: ['.go'],
  dialect: DIALECT,
  open: async () => (await import('./definitions.js')).open(),
  replay: async (source, calls, timeout) => (await import('./replay.js')).replay(source, calls, timeout),
  writeTests: async (location, tests) => (await import('./write-tests.js')).writeTests(location, tests),
};
