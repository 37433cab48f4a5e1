const WORDS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`|[\p{L}\p{N}_$]+|\S/u;
const WITH_HASH = new RegExp(`#.*|(${WORDS.source})`, 'gu');
const WITH_SLASHES = new RegExp(`//.*|/\\*[^]*?\\*/|(${WORDS.source})`, 'gu');
/** In Rust, a quote that does not close after one character begins a lifetime. */
const WITH_LIFETIMES = new RegExp(
  `//.*|/\\*[^]*?\\*/|('[\\p{L}_][\\p{L}\\p{N}_]*(?![\\p{L}\\p{N}_'])|${WORDS.source})`,
  'gu',
);

function withoutLayout(text: string, file: string): { token: string; isSpaced: boolean }[] {
  const pattern = /\.py$/i.test(file) ? WITH_HASH : /\.rs$/i.test(file) ? WITH_LIFETIMES : WITH_SLASHES;
  // Elsewhere a character is not a text.
  const quoted = /\.(?:py|[cm]?[jt]sx?)$/i.test(file) ? '"$1"' : '$&';
  const all = [...text.matchAll(pattern)].flatMap(({ 1: token, index }) =>
    token ? { token: token.replace(/^'(.*)'$/s, quoted), isSpaced: /\s/.test(text[index - 1] ?? '') } : [],
  );
  return all.filter(({ token }, at) => token !== '|' || ![':', '(', '<'].includes(all[at - 1]?.token ?? ''));
}

/** Source text without what a formatter changes: layout, comments, the kind of quotes, and separators. */
export function tokensOf(text: string, file: string): string[] {
  // In `[, b]`, the comma is a hole.
  return withoutLayout(text, file)
    .map(({ token }) => token)
    .filter((token, at, all) => (token === ',' ? ['[', ','].includes(all[at - 1] ?? '') : token !== ';'));
}

/** Two texts with the same tokens differ here only in spaces and separators. */
export function oneLineOf(text: string, file: string): string {
  return withoutLayout(text, file)
    .map(({ token, isSpaced }) => (isSpaced ? ` ${token}` : token))
    .join('');
}
