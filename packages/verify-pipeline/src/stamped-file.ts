import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const STAMP = /^\S+ Written by isl (\w+), which replaces this file unless you edit it \(([\da-f]+)\)\.\r?\n/;

/** Git may change the line ends of a checkout. */
function digestOf(text: string): string {
  return createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex').slice(0, 12);
}

function isAsWritten(location: string, command: string): boolean {
  const text = lstatSync(location).isFile() ? readFileSync(location, 'utf8') : '';
  const [stamp = '', writer, digest] = STAMP.exec(text) ?? [];
  return writer === command && digest === digestOf(text.slice(stamp.length));
}

/** Replaces a file only if this command wrote it, and nobody has edited it since. Returns why it did not write. */
export function writeStamped(location: string, text: string, command: string): string | undefined {
  const marker = path.extname(location).toLowerCase() === '.py' ? '#' : '//';
  const stamp = `${marker} Written by isl ${command}, which replaces this file unless you edit it (${digestOf(text)}).\n`;
  try {
    const exists = lstatSync(location, { throwIfNoEntry: false }) !== undefined;
    if (exists && !isAsWritten(location, command)) return `it exists, and isl ${command} did not write what it holds`;
    mkdirSync(path.dirname(location), { recursive: true });
    writeFileSync(location, stamp + text, { flag: exists ? 'w' : 'wx' });
    return undefined;
  } catch (thrown) {
    return `it cannot be written (${(thrown as NodeJS.ErrnoException).code})`;
  }
}
