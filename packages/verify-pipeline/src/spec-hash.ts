import { createHash } from 'node:crypto';

/** The same for a checkout with other line endings. */
export function specHashOf(sources: readonly { file: string; text: string }[]): string {
  const texts = new Map(sources.map(({ file, text }) => [file, text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')]));
  return createHash('sha256')
    .update(JSON.stringify([...texts.values()].sort()))
    .digest('hex');
}
