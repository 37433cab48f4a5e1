import type { Language } from '../language.js';
import { python } from './python/index.js';

export const LANGUAGES: readonly Language[] = [python];
