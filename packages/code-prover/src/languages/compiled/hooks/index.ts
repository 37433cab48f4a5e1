import path from 'node:path';
import type { Part } from '../../../diff/items.js';
import type { File } from '../file.js';
import { hooksOfC } from './c.js';
import { hooksOfGo } from './go.js';
import { hooksOfRust } from './rust.js';
import { hooksOfZig } from './zig.js';

const BY_EXTENSION: Record<string, (file: File) => Part[]> = {
  '.go': hooksOfGo,
  '.rs': hooksOfRust,
  '.zig': hooksOfZig,
};

/** What acts on code that never names it, with the types that it may belong to. */
export function hooksOf(file: File): Part[] {
  return (BY_EXTENSION[path.extname(file.source.location).toLowerCase()] ?? hooksOfC)(file);
}
