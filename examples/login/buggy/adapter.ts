import { adapterFor } from '../test/adapter.js';
import { countFailure } from './lockout.js';

export const isl = adapterFor(countFailure);
