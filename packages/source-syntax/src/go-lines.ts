import type { Parse, SyntaxTree } from './tree-sitter.js';

/** To Go, a comment that holds a line end is one, and may end a statement. To the grammar it is a blank. */
export function parseByGoLines(text: string, parse: Parse): SyntaxTree {
  const tree = parse(text);
  const isAfterCode = (start: number): boolean => /\S/.test(text.slice(text.lastIndexOf('\n', start) + 1, start));
  if (!tree.comments.some((comment) => comment.text.includes('\n') && isAfterCode(comment.start))) return tree;
  let [blanked, from] = ['', 0];
  for (const { start, end } of tree.comments) {
    blanked += text.slice(from, start) + text.slice(start, end).replace(/[^\n]/g, ' ');
    from = end;
  }
  return { ...parse(blanked + text.slice(from)), comments: tree.comments };
}
