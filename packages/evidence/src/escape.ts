/** Shows control characters and direction marks as escapes, so that users' text cannot steer what displays it. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, (char: string): string =>
    char === '\n' ? '\\n' : char === '\t' ? ' ' : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** One line, for the content of an XML or HTML element or a quoted attribute. */
export function xmlText(text: string): string {
  return printable(text).replace(/[&<>"']/g, (char: string): string => ENTITIES[char] ?? char);
}

/** One line of GitHub's Markdown, for a table cell or the middle of a line. It makes no markup and no link. */
export function markdownText(text: string): string {
  return printable(text)
    .replace(/[\\`*[\]|~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu, '\\$&')
    .replace(/[&<>]/g, (char: string): string => ENTITIES[char] ?? char)
    .replaceAll('@', '@<!-- -->');
}

/** A code span, for a table cell. */
export function markdownCode(text: string): string {
  const line = printable(text);
  if (line.trim() === '') return '';
  // Renderers disagree on a backslash before a bar, and some show HTML in a span that a bar has cut in two.
  if (/\\\||[`]|<[a-z/!?]/i.test(line)) return `<code>${markdownText(text)}</code>`;
  return `\`${line.replaceAll('|', '\\|')}\``;
}
