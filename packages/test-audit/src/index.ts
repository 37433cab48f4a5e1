export type { Rule } from './rules.js';
