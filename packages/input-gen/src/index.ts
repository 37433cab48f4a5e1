export type { Constants } from './scalars.js';
