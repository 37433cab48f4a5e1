import { positionsIn } from '@isl-lang/source-syntax';
import { childOf, type SyntaxNode, type SyntaxTree } from '@isl-lang/source-syntax/tree-sitter';
import type { Site } from '../../ir/program.js';
import { Unsupported } from '../../ir/unsupported.js';
import type { SourceFile } from '../../language.js';

export type Node = SyntaxNode;

/** A child that the grammar always has. */
export function part(node: Node, field: string): Node {
  const child = childOf(node, field);
  if (child) return child;
  throw new Unsupported(`this form of ${node.type.replaceAll('_', ' ')}`);
}

export const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;

export function descendantsOf(node: Node): Node[] {
  const all = [node];
  for (const each of all) for (const child of each.children) all.push(child);
  return all;
}

/** A parsed file, with the places and comments of its nodes. */
export class File {
  readonly comments: Site[];
  private readonly positionAt: ReturnType<typeof positionsIn>;

  constructor(
    readonly source: SourceFile,
    readonly tree: SyntaxTree,
  ) {
    this.positionAt = positionsIn(source.text);
    this.comments = tree.comments.map(({ start, text }) => this.siteOf({ start, end: start + text.trimEnd().length }));
  }

  siteOf({ start, end }: { start: number; end: number }): Site {
    return { file: this.source.file, start, end, ...this.positionAt(start), text: this.source.text.slice(start, end) };
  }

  /** Refuses a node that is not on the front end's allow-list. */
  refuse(node: Node, construct = `this ${node.type.replaceAll('_', ' ')}`, suggestion?: string): never {
    throw new Unsupported(construct, this.siteOf(node), suggestion);
  }

  /** Those right before `start` that follow no code on their line. Text that `skipped` matches, such as attributes, may lie between. */
  commentsAbove(start: number, skipped?: RegExp): Site[] {
    const { text } = this.source;
    const found: Site[] = [];
    for (const comment of this.comments.filter(({ end }) => end <= start).reverse()) {
      const gap = text.slice(comment.end, found[0]?.start ?? start);
      const lead = text.slice(comment.start - comment.column + 1, comment.start);
      if ((skipped ? gap.replace(skipped, '') : gap).trim() || !/^\s*$|\*\/\s*$/.test(lead)) break;
      found.unshift(comment);
    }
    return found;
  }

  /** Those between the opening brace of a block and its first statement. */
  commentsFirstIn({ start }: Node): Site[] {
    const found: Site[] = [];
    for (const comment of this.comments.filter((each) => each.start > start)) {
      if (!/^\s*\{?\s*$/.test(this.source.text.slice(found.at(-1)?.end ?? start, comment.start))) break;
      found.push(comment);
    }
    return found;
  }
}
