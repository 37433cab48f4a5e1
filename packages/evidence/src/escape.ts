const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu;
// CI runners obey `##[name]` anywhere in a line, and may overlook invisible characters when they look for it.
const LOG_COMMAND = /#(?=\p{DI}*#\p{DI}*(?:vso)?\[)/gu;

/** Escapes control characters, direction marks and `##[`, so that users' text cannot steer what displays it. */
export function printable(text: string): string {
  return text
    .replace(UNPRINTABLE, (char: string): string =>
      char === '\n' ? '\\n' : char === '\t' ? ' ' : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
    .replace(LOG_COMMAND, '#\\');
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** One line, for the content of an XML or HTML element or a quoted attribute. */
export function xmlText(text: string): string {
  return printable(text).replace(/[&<>"']/g, (char: string): string => ENTITIES[char] ?? char);
}

// GitHub finds addresses, mentions, issue numbers and emoji after it has undone escapes, but not across a comment.
const FOUND_IN_TEXT = /@|#(?=\d)|:(?=[\w+\\-]+:)/g;

/** One line of GitHub's Markdown, for a table cell or the middle of a line. It makes no markup and no link. */
export function markdownText(text: string): string {
  return printable(text)
    .replace(/[\\`*[\]|~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu, '\\$&')
    .replace(/[&<>]/g, (char: string): string => ENTITIES[char] ?? char)
    .replace(FOUND_IN_TEXT, '$&<!-- -->');
}

/** A code span, for a table cell. */
export function markdownCode(text: string): string {
  const line = printable(text);
  if (line.trim() === '') return '';
  // Renderers disagree on a backslash before a bar, and some show HTML in a span that a bar has cut in two.
  if (/\\\||[`]|<[a-z/!?]/i.test(line)) return `<code>${markdownText(text)}</code>`;
  return `\`${line.replaceAll('|', '\\|')}\``;
}
