import type { SyntaxNode } from '@isl-lang/source-syntax/tree-sitter';
import type { Site } from '../ir/program.js';
import { countBefore } from '../ir/sites.js';

const VERBATIM = /string|char|rune|interpolation|preproc_arg/;

/** Gives a node's children without those that change nothing, or a text to stand for the whole node. */
export type Simplify = (node: SyntaxNode) => readonly SyntaxNode[] | string | undefined;

/** `comments` are in the order of the source. */
function within(comments: readonly Site[], from: number, to: number): Site[] {
  return comments.slice(countBefore(comments, from), countBefore(comments, to)).filter(({ end }) => end <= to);
}

/** The same for two trees that differ only in layout and comments. It also holds the text that no child covers. */
export function treeForm(root: SyntaxNode, comments: readonly Site[], simplify: Simplify = () => undefined): string {
  const between = (from: number, to: number): string => {
    const text = root.text.slice(from - root.start, Math.max(from, to) - root.start);
    if (!/\S/.test(text)) return '';
    const blanked = within(comments, from, to).reduce(
      (rest, { start, end }) => rest.slice(0, start - from) + ' '.repeat(end - start) + rest.slice(end - from),
      text,
    );
    return blanked.trim().replace(/"(?:[^"\\]|\\.)*"|\s+/g, (piece) => (piece.startsWith('"') ? piece : ' '));
  };
  const formOf = (node: SyntaxNode): string => {
    const simpler = simplify(node);
    if (typeof simpler === 'string') return simpler;
    if (!simpler && (node.children.length === 0 || VERBATIM.test(node.type)) && node.type !== 'block')
      return `${node.type}${JSON.stringify(node.text.replaceAll('\r\n', '\n'))}`;
    const ordered = node.children.toSorted((a, b) => a.start - b.start);
    const gaps = [...ordered, { start: node.end }].map(({ start }, at) =>
      between(ordered[at - 1]?.end ?? node.start, start),
    );
    const rest = gaps.some(Boolean) ? JSON.stringify(gaps) : '';
    return `${node.type}(${(simpler ?? ordered).map(formOf).join(' ')})${rest}`;
  };
  return formOf(root);
}
