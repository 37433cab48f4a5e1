import { readFile } from 'node:fs/promises';
import { Language, Parser, type TreeCursor } from 'web-tree-sitter';
import { parseByGoLines } from './go-lines.js';
import { GRAMMAR_FOLDER, type Grammar } from './grammars.js';
import { parseByPythonLines } from './python-lines.js';

export type { Grammar };

/** Plain data, so nothing has to be freed. Offsets count UTF-16 units. */
export interface SyntaxNode {
  /** The grammar's rule, or the text of a keyword or a punctuation mark. */
  type: string;
  /** False for a keyword or a punctuation mark. */
  isNamed: boolean;
  /** Its role in its parent, if the grammar names it. */
  field?: string;
  start: number;
  end: number;
  text: string;
  /** Without comments. */
  children: SyntaxNode[];
}

export interface SyntaxTree {
  root: SyntaxNode;
  /** In the order of the source. Grammars attach them to arbitrary parents, so they are kept out of the tree. */
  comments: SyntaxNode[];
  /** The first one. The tree is then only the parser's guess. */
  error?: { message: string; start: number };
}

export type Parse = (text: string) => SyntaxTree;

/** A tree without an error is no deeper, so that its readers may recurse. */
const MAX_DEPTH = 400;
const MAX_LENGTH = 2_000_000;

function nodeAt(cursor: TreeCursor, text: string): SyntaxNode {
  const { nodeType: type, nodeIsNamed: isNamed, startIndex: start, endIndex: end } = cursor;
  const field = cursor.currentFieldName ?? undefined;
  return { type, isNamed, field, start, end, text: text.slice(start, end), children: [] };
}

function complaintAbout(node: SyntaxNode, isMissing: boolean): string | undefined {
  if (isMissing) return `expected ${node.isNamed ? node.type.replaceAll('_', ' ') : `'${node.type}'`}`;
  return node.type === 'ERROR' ? `cannot read '${/^.{0,40}/u.exec(node.text)?.[0].trim()}'` : undefined;
}

function copyTree(cursor: TreeCursor, text: string, hasError: boolean): SyntaxTree {
  const tree: SyntaxTree = { root: nodeAt(cursor, text), comments: [] };
  const path: SyntaxNode[] = [];
  for (let node = tree.root; ; node = nodeAt(cursor, text)) {
    const isTooDeep = path.length >= MAX_DEPTH;
    const message = isTooDeep
      ? `the code is nested more than ${MAX_DEPTH} levels deep`
      : hasError && complaintAbout(node, cursor.nodeIsMissing);
    if (message) tree.error ??= { message, start: node.start };
    const isComment = node.type.endsWith('comment');
    (isComment ? tree.comments : path.at(-1)?.children)?.push(node);
    if (!isComment && !isTooDeep && cursor.gotoFirstChild()) {
      path.push(node);
      continue;
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return tree;
      path.pop();
    }
  }
}

function refusal(message: string): SyntaxTree {
  const root = { type: 'ERROR', isNamed: true, start: 0, end: 0, text: '', children: [] };
  return { root, comments: [], error: { message, start: 0 } };
}

/** The grammar reads `parsed`, which has the offsets of `text`. */
function parse(parser: Parser, text: string, parsed = text): SyntaxTree {
  if (text.length > MAX_LENGTH) return refusal(`the file is longer than ${MAX_LENGTH} characters`);
  const tree = parser.parse(parsed);
  if (!tree) return refusal('the parser gave up');
  const cursor = tree.walk();
  try {
    const { hasError } = tree.rootNode;
    const copy = copyTree(cursor, text, hasError);
    // A missing token that the grammar hides, such as a line end, has no node.
    if (hasError && !copy.error) {
      let node = tree.rootNode;
      for (let inner: typeof node | undefined = node; inner; inner = node.children.find((child) => child.hasError))
        node = inner;
      copy.error = { message: 'something is missing here', start: node.startIndex };
    }
    return copy;
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function asset(name: string): Promise<Uint8Array> {
  return readFile(new URL(`${GRAMMAR_FOLDER}/${name}.wasm`, import.meta.url));
}

/** For the grammars that end lines elsewhere than their languages do. */
const BY_LINES: Partial<Record<Grammar, typeof parseByGoLines>> = { go: parseByGoLines, python: parseByPythonLines };

let runtime: Promise<void> | undefined;
const parsers = new Map<Grammar, Promise<Parse>>();

async function load(grammar: Grammar): Promise<Parse> {
  runtime ??= asset('runtime').then((wasmBinary) => Parser.init({ wasmBinary }));
  await runtime;
  const parser = new Parser().setLanguage(await Language.load(await asset(grammar)));
  const byLines = BY_LINES[grammar];
  return (text: string): SyntaxTree =>
    byLines ? byLines(text, (parsed) => parse(parser, text, parsed)) : parse(parser, text);
}

/** Each grammar is loaded once. */
export function loadParser(grammar: Grammar): Promise<Parse> {
  const parser = parsers.get(grammar) ?? load(grammar);
  parsers.set(grammar, parser);
  return parser;
}

export function childOf(node: SyntaxNode, field: string): SyntaxNode | undefined {
  return node.children.find((child) => child.field === field);
}

/** The named children, or only those with the role `field`. */
export function childrenOf(node: SyntaxNode, field?: string): SyntaxNode[] {
  return node.children.filter((child) => child.isNamed && (field === undefined || child.field === field));
}
