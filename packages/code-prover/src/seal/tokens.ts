const WORDS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`|[\p{L}\p{N}_$]+|\S/u;
const WITH_HASH = new RegExp(`#.*|(${WORDS.source})`, 'gu');
const WITH_SLASHES = new RegExp(`//.*|/\\*[^]*?\\*/|(${WORDS.source})`, 'gu');
/** In Rust, a quote that does not close after one character begins a lifetime. */
const WITH_LIFETIMES = new RegExp(
  `//.*|/\\*[^]*?\\*/|('[\\p{L}_][\\p{L}\\p{N}_]*(?![\\p{L}\\p{N}_'])|${WORDS.source})`,
  'gu',
);

/** Source text without what a formatter changes: layout, comments, the kind of quotes, and separators. */
export function tokensOf(text: string, file: string): string[] {
  const pattern = /\.py$/i.test(file) ? WITH_HASH : /\.rs$/i.test(file) ? WITH_LIFETIMES : WITH_SLASHES;
  const all = [...text.matchAll(pattern)].flatMap(([, token]) => token ?? []);
  return all
    .filter((token, at) => {
      const before = all[at - 1] ?? '';
      if (token === '|') return ![':', '(', '<'].includes(before);
      // In `[, b]`, the comma is a hole.
      return token === ',' ? ['[', ','].includes(before) : token !== ';';
    })
    .map((token) => token.replace(/^'(.*)'$/s, '"$1"'));
}
