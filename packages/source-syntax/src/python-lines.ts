import type { Parse, SyntaxNode, SyntaxTree } from './tree-sitter.js';

const TOKENS = /#[^\r\n]*|("""|'''|"|')(?:\\[\s\S]|(?!\1)[^\\])*(?:\1|$)|[([{]|[)\]}]|\\?\r?\n/g;
const MAX_RETRIED_LENGTH = 500_000;

/** The grammar stumbles over lines inside brackets that are indented less than their statement. Offsets are kept. */
function withJoinedLines(text: string): { text: string; comments: SyntaxNode[] } {
  const comments: SyntaxNode[] = [];
  let depth = 0;
  const joined = text.replace(TOKENS, (token: string, quote: string | undefined, start: number): string => {
    if (quote) return token;
    if ('([{'.includes(token)) depth += 1;
    else if (')]}'.includes(token)) depth -= 1;
    else if (token.startsWith('#')) {
      comments.push({ type: 'comment', isNamed: true, start, end: start + token.length, text: token, children: [] });
      return ' '.repeat(token.length);
    } else if (depth > 0) return ' '.repeat(token.length);
    return token;
  });
  return { text: joined, comments };
}

/** Ends lines where Python does: also at a lone CR, and never inside brackets. */
export function parseByPythonLines(source: string, parse: Parse): SyntaxTree {
  const text = source.replace(/\r(?!\n)/g, '\n');
  const tree = parse(text);
  if (!tree.error || text.length > MAX_RETRIED_LENGTH) return tree;
  const joined = withJoinedLines(text);
  const retried = parse(joined.text);
  return retried.error ? tree : { root: retried.root, comments: joined.comments };
}
