import { readFileSync, statSync } from 'node:fs';

/**
 * False only if the file surely holds no directive, or none of this name. It reads bytes, so that a file that is too
 * large or in another encoding is an error only if it is marked.
 */
export function mayHoldDirective(location: string, name?: 'implements'): boolean {
  try {
    if (!statSync(location, { throwIfNoEntry: false })?.isFile()) return false;
    const text = readFileSync(location, 'latin1').replaceAll('\0', '');
    return /@(?:isl(?!-lang\/)|kern)/i.test(text) && text.includes(name ?? '');
  } catch {
    return true;
  }
}
