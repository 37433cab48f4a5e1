import type { Language } from '../language.js';
import { python } from './python/index.js';
import { typescript } from './typescript/index.js';

export const LANGUAGES: readonly Language[] = [python, typescript];
