import type { Language } from '../language.js';

export const LANGUAGES: readonly Language[] = [];
