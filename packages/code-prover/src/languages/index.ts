import type { Language } from '../language.js';
import { c } from './c/index.js';
import { go } from './go/index.js';
import { python } from './python/index.js';
import { rust } from './rust/index.js';
import { typescript } from './typescript/index.js';
import { zig } from './zig/index.js';

export const LANGUAGES: readonly Language[] = [c, go, python, rust, typescript, zig];
