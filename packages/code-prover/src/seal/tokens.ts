const WORDS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`|[\p{L}\p{N}_$]+|\S/u;
const WITH_HASH = new RegExp(`#.*|(${WORDS.source})`, 'gu');
const WITH_SLASHES = new RegExp(`//.*|/\\*[^]*?\\*/|(${WORDS.source})`, 'gu');

/** Source text without what a formatter changes: layout, comments, the kind of quotes, and separators. */
export function tokensOf(text: string, file: string): string[] {
  const all = [...text.matchAll(/\.py$/i.test(file) ? WITH_HASH : WITH_SLASHES)].flatMap(([, token]) => token ?? []);
  return all
    .filter((token, at) => {
      const before = all[at - 1] ?? '';
      if (token === '|') return ![':', '(', '<'].includes(before);
      // In `[, b]`, the comma is a hole.
      return token === ',' ? ['[', ','].includes(before) : token !== ';';
    })
    .map((token) => token.replace(/^'(.*)'$/s, '"$1"'));
}
