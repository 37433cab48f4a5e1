export type { Language } from './language.js';
