import type { Parse, SyntaxTree } from '@isl-lang/source-syntax/tree-sitter';
import { childrenOf, descendants, type Node } from './nodes.js';
import { problemOfPlacement } from './placement.js';

type SyntaxProblem = SyntaxTree['error'];

const BIT_OPERATORS = ['|', '^', '&'];

function isBitOperation(node: Node): boolean {
  return node.type === 'binary_operator' && BIT_OPERATORS.includes(node.children[1]?.type ?? '');
}

function flatten(node: Node): Node[] {
  return isBitOperation(node) ? node.children.flatMap(flatten) : [node];
}

/** The grammar lets `^` bind tighter than `&`, and Python does not. */
function regroup(chain: readonly Node[], text: string): Node {
  const at = BIT_OPERATORS.map((mark) => chain.findLastIndex(({ type }) => type === mark)).find((found) => found > 0);
  if (at === undefined) return chain[0] as Node;
  const left = { ...regroup(chain.slice(0, at), text), field: 'left' };
  const right = { ...regroup(chain.slice(at + 1), text), field: 'right' };
  const [{ start }, { end }, children] = [left, right, [left, chain[at] as Node, right]];
  return { type: 'binary_operator', isNamed: true, start, end, text: text.slice(start, end), children };
}

function repair(node: Node, text: string): void {
  node.children = node.children.filter(({ type }) => type !== 'line_continuation');
  if (node.type === 'identifier') node.text = node.text.normalize('NFKC');
  for (const child of node.children) repair(child, text);
  if (isBitOperation(node)) node.children = regroup(flatten(node), text).children;
  // A block's range takes in the comments after it.
  if (node.type !== 'string_content') node.end = node.children.at(-1)?.end ?? node.end;
}

/** Nothing, if the node does not begin its line. */
function indentOf({ start }: Node, text: string): string | undefined {
  let from = start;
  while (from > 0 && ' \t\f'.includes(text.charAt(from - 1))) from -= 1;
  const beginsLine =
    from === 0 || (text[from - 1] === '\n' && !/\\\r?\n$/.test(text.slice(Math.max(0, from - 3), from)));
  return beginsLine ? text.slice(from, start).replace(/^.*\f/, '') : undefined;
}

const CLAUSE = /^(elif|else|except|finally)_clause$/;

/** The grammar accepts these, and Python 3 does not. */
function problemIn(node: Node, text: string): SyntaxProblem {
  if (node.type === 'exec_statement' || (node.type === 'print_statement' && node.children[1]?.type !== 'chevron'))
    return { message: 'this statement is Python 2', start: node.start };
  const isBlock = node.type === 'block' || node.type === 'module';
  if (node.type === 'block' && node.children.length === 0)
    return { message: 'expected an indented block', start: node.start };
  const lines = isBlock ? childrenOf(node) : [node, ...node.children.filter(({ type }) => CLAUSE.test(type))];
  if (!isBlock && lines.length === 1) return undefined;
  const expected = node.type === 'module' ? '' : indentOf(lines[0] as Node, text);
  const stray = lines.find((line) => (indentOf(line, text) ?? expected) !== expected);
  return stray && { message: 'the indentation matches no enclosing block', start: stray.start };
}

const CODING = /^(?:[ \t\f]*(?:#[^\r\n]*)?\r?\n)??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;
const EXTENDS_ASCII = /^(?:(?:us[-_])?ascii|latin[-_]?\d+|iso[-_]?8859[-_]\d+|(?:cp|windows[-_])125\d)$/i;

/** Python decodes the file as its first lines declare, and may then see other texts, or other code. */
function problemOfCoding(text: string): SyntaxProblem {
  const [declaration = '', coding = 'utf-8'] = CODING.exec(text) ?? [];
  if (/^utf[-_]?8(?:[-_]|$)/i.test(coding) || (EXTENDS_ASCII.test(coding) && !/\P{ASCII}/u.test(text)))
    return undefined;
  return {
    message: `it declares the encoding ${coding}, and only UTF-8 is read`,
    start: declaration.length - coding.length,
  };
}

/** The tree as Python reads it, where the grammar differs. */
export function parsePython(parse: Parse, source: string): SyntaxTree {
  const text = source.replace(/\r(?!\n)/g, '\n');
  const tree = parse(text);
  tree.error = problemOfCoding(text) ?? tree.error;
  if (tree.error) return tree;
  repair(tree.root, text);
  for (const node of descendants(tree.root)) tree.error ??= problemIn(node, text);
  tree.error ??= problemOfPlacement(tree.root);
  return tree;
}
