import { type Position, positionsIn } from '@isl-lang/source-syntax';
import type { Parse, SyntaxTree } from '@isl-lang/source-syntax/tree-sitter';
import type { Site } from '../../../ir/program.js';
import { countBefore } from '../../../ir/sites.js';
import type { SourceFile } from '../../../language.js';
import { childrenOf, descendants, docstringOf, isLoop, type Node, part } from './nodes.js';

const LOOP_DIRECTIVE = /@(isl|kern):\s*(invariant|decreases)/;

export function isLoopDirective({ text }: Pick<Site, 'text'>): boolean {
  return LOOP_DIRECTIVE.test(text);
}

/** A parsed file, and the places of things in it. */
export class ParsedFile {
  readonly root: Node;
  readonly nodes: readonly Node[];
  readonly comments: readonly Site[];
  private readonly parents = new Map<Node, Node>();
  private readonly identifiers = new Map<string, Node[]>();
  private readonly positionOf: (offset: number) => Position;

  constructor(
    readonly source: SourceFile,
    tree: SyntaxTree,
    private readonly parse: Parse,
  ) {
    this.root = tree.root;
    this.nodes = descendants(tree.root);
    this.positionOf = positionsIn(source.text);
    this.comments = tree.comments.map(({ start, text }) => this.siteOf({ start, end: start + text.trimEnd().length }));
    for (const node of this.nodes) {
      for (const child of node.children) this.parents.set(child, node);
      if (node.type === 'identifier' && !this.identifiers.get(node.text)?.push(node))
        this.identifiers.set(node.text, [node]);
    }
  }

  siteOf({ start, end }: Pick<Node, 'start' | 'end'>): Site {
    return { file: this.source.file, start, end, ...this.positionOf(start), text: this.source.text.slice(start, end) };
  }

  parentOf(node: Node): Node | undefined {
    return this.parents.get(node);
  }

  /** Reads the text of a quoted annotation. All of its nodes get the place of the quotation. */
  expressionIn(text: string, { start, end }: Node): Node | undefined {
    const { root, error } = this.parse(`(${text})`);
    if (error || root.children.length !== 1) return undefined;
    for (const node of descendants(root)) Object.assign(node, { start, end });
    return part(part(root, 0), 0);
  }

  /** In any scope and any role. */
  mentionsOf(name: string): readonly Node[] {
    return this.identifiers.get(name) ?? [];
  }

  /** With the docstrings. */
  allComments(): Site[] {
    return [...this.comments, ...this.nodes.flatMap((node) => this.docstring(node))].sort((a, b) => a.start - b.start);
  }

  /** `whole` is the function with its decorators. */
  commentsOfFunction(whole: Node, body: Node | undefined): Site[] {
    if (!body) return this.above(whole);
    const [first, second] = childrenOf(body);
    const docstring = this.docstring(first);
    const opening = (docstring.length > 0 ? second : first) ?? (first as Node);
    const ofLoop = isLoop(opening) ? this.above(opening).filter(isLoopDirective) : [];
    const inside = this.between(whole.start, opening.start).filter((comment) => !ofLoop.includes(comment));
    return [...this.above(whole), ...inside, ...docstring].sort((a, b) => a.start - b.start);
  }

  /** Those of `taken` are its function's. */
  commentsOfLoop(loop: Node, taken: readonly Site[]): Site[] {
    const first = part(part(loop, 'body'), 0);
    const ofInner = isLoop(first) ? this.above(first) : [];
    return [...this.above(loop), ...this.between(loop.start, first.start)].filter(
      (comment) => !ofInner.includes(comment) && !taken.includes(comment),
    );
  }

  /** Without its quotes. */
  private docstring(statement: Node | undefined): Site[] {
    const marks = docstringOf(statement)?.children ?? [];
    const [opening, closing] = [marks[0], marks.at(-1)];
    return opening && closing ? [this.siteOf({ start: opening.end, end: closing.start })] : [];
  }

  private between(start: number, end: number): Site[] {
    return this.comments.slice(countBefore(this.comments, start), countBefore(this.comments, end));
  }

  /** Comments on lines of their own. One that is indented further ends the block before. */
  private above(node: Node): Site[] {
    const { text } = this.source;
    const { column } = this.positionOf(node.start);
    const found: Site[] = [];
    for (let at = countBefore(this.comments, node.start) - 1; at >= 0; at -= 1) {
      const comment = this.comments[at] as Site;
      const isAdjacent = !/\S/.test(text.slice(comment.end, found.at(-1)?.start ?? node.start));
      const beginsLine = !/\S/.test(text.slice(comment.start - comment.column + 1, comment.start));
      if (!isAdjacent || !beginsLine || comment.column > column) break;
      found.push(comment);
    }
    return found.reverse();
  }
}
