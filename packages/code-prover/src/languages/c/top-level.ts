import { childOf, childrenOf, type Parse } from '@isl-lang/source-syntax/tree-sitter';
import { descendantsOf, type File, type Node, part } from '../compiled/file.js';
import { expansionOf, wordsOf } from './macros.js';

/** The name that a declarator declares. */
export function nameIn(declarator: Node): string {
  const inner =
    childOf(declarator, 'declarator') ??
    (declarator.type === 'parenthesized_declarator' ? childrenOf(declarator)[0] : undefined);
  return inner ? nameIn(inner) : declarator.text;
}

export const hasWord = (node: Node, word: string): boolean => node.children.some(({ text }) => text === word);

/** `#ifndef NAME`, `#define NAME` and the rest, without `#else`. */
function isIncludeGuard(node: Node): boolean {
  const [name, first] = childrenOf(node);
  const defines =
    first?.type === 'preproc_def' && childOf(first, 'name')?.text === name?.text && !childOf(first, 'value');
  return node.type === 'preproc_ifdef' && hasWord(node, '#ifndef') && defines && !childOf(node, 'alternative');
}

/** The compiler joins lines before it looks for comments, and ends these elsewhere than the grammar does. */
const SPLICED_COMMENT = /^\/\/.*\\\s*$|^\/\*.*\*(?:\\[ \t]*\r?\n)+\//s;

/** What a file declares whatever the build's settings are, and its macros. */
export class TopLevel {
  readonly nodes: Node[];
  private readonly macros = new Map<string, Node[]>();

  constructor(
    readonly file: File,
    private readonly parse: Parse,
  ) {
    const { root } = file.tree;
    for (const node of descendantsOf(root)) {
      const isDefinition = node.type === 'preproc_def' || node.type === 'preproc_function_def';
      const name = isDefinition
        ? part(node, 'name').text
        : node.type === 'preproc_call'
          ? /^#\s*undef\s+(\w+)/.exec(node.text.replace(/\/\*.*?\*\/|\\\r?\n/gs, ' '))?.[1]
          : undefined;
      if (name) this.macros.set(name, [...(this.macros.get(name) ?? []), node]);
    }
    this.nodes = this.unconditional(childrenOf(root));
  }

  private unconditional(nodes: readonly Node[]): Node[] {
    return nodes.flatMap((node) =>
      isIncludeGuard(node) && this.macros.get(part(node, 'name').text)?.length === 1
        ? this.unconditional(childrenOf(node).slice(1))
        : node,
    );
  }

  /** The name, and every word that it may expand to. */
  wordsBehind(name: string): Set<string> {
    const words = new Set([name]);
    for (const word of words)
      for (const macro of this.macros.get(word) ?? []) for (const each of wordsOf(macro)) words.add(each);
    return words;
  }

  checkComments(): void {
    const spliced = this.file.tree.comments.find(({ text }) => SPLICED_COMMENT.test(text));
    if (spliced) this.file.refuse(spliced, 'a comment whose end a backslash moves', 'remove the backslash');
  }

  isMacro(name: string): boolean {
    return this.macros.has(name);
  }

  /** What a name, or a call with `args`, stands for. */
  bodyOf(use: Node, args?: readonly Node[]): Node {
    const [macro, ...others] = this.macros.get(use.text) ?? [];
    const isFixed = macro && others.length === 0 && this.nodes.includes(macro);
    const body = isFixed ? expansionOf(this.parse, macro, use, args) : undefined;
    if (!body)
      this.file.refuse(
        use,
        `the macro ${use.text}`,
        'define it once, outside any #if, as a number or an expression in brackets',
      );
    this.checkMacrosIn(body, Number.POSITIVE_INFINITY);
    return body;
  }

  /** Refuses a declaration that was not read, or in which a macro is no operand or is not defined yet. */
  checkMacrosIn(declaration: Node, usedAt?: number): void {
    for (const node of descendantsOf(declaration)) {
      if (node.type === 'unread')
        this.file.refuse(
          node,
          'what these braces hold, which does not parse',
          'correct it, or write it without #if, extensions and macros that stand for statements',
        );
      const isOperand = node.type === 'identifier' && node.field !== 'declarator' && node.field !== 'name';
      const isMacro = node.children.length === 0 && this.isMacro(node.text);
      const isLate = (word: string): boolean => (this.macros.get(word)?.[0]?.start ?? 0) > (usedAt ?? node.start);
      if (isMacro && (!isOperand || [...this.wordsBehind(node.text)].some(isLate)))
        this.file.refuse(node, `the macro ${node.text} in this place`);
    }
  }
}
