import type { Site } from '../../../ir/program.js';
import { countBefore } from '../../../ir/sites.js';
import { perScript, type Script, type Span } from './script.js';
import { type FunctionNode, isForEach, isLoop, type Node } from './syntax.js';

const FOR_LOOPS = /@(isl|kern):(invariant|decreases)\b/;
const FOR_FUNCTIONS = /@(isl|kern):(?!(invariant|decreases)\b)/;

export const commentsOf = perScript((script): Site[] => script.tree.comments.map((comment) => script.site(comment)));

function commentsBetween(script: Script, start: number, end: number): Site[] {
  const comments = commentsOf(script);
  return comments.slice(countBefore(comments, start), countBefore(comments, end));
}

/** Those with no code between them and the node, except one that ends the line of earlier code. */
export function commentsAbove(script: Script, node: Span): Site[] {
  const comments = commentsOf(script);
  const last = countBefore(comments, node.start);
  let [first, start] = [last, node.start];
  for (let comment = comments[first - 1]; comment; comment = comments[first - 1]) {
    if (script.text({ start: comment.end, end: start }).trim() !== '') break;
    const before = script.text({ start: comment.start - comment.column + 1, end: comment.start }).trim();
    if (/[^{/]$/.test(before) && comment.line < script.positionOf(node.start).line) break;
    [first, start] = [first - 1, comment.start];
  }
  return comments.slice(first, last);
}

function firstIn(script: Script, body: Node): { comments: Site[]; isAboveLoop: boolean } {
  if (body.type !== 'BlockStatement') return { comments: [], isAboveLoop: false };
  let first: Node | undefined = body.body.find((statement) => !('directive' in statement && statement.directive));
  const comments = commentsBetween(script, body.start, first?.start ?? body.end);
  while (first?.type === 'LabeledStatement') first = first.body;
  return { comments, isAboveLoop: first !== undefined && (isLoop(first) || isForEach(first)) };
}

function isForLoop({ text }: Site): boolean {
  return FOR_LOOPS.test(text) && !FOR_FUNCTIONS.test(text);
}

/** `statement` is the declaration, from its first overload or `export` on. */
export function functionComments(script: Script, statement: Span, { body }: Partial<FunctionNode>): Site[] {
  const above = commentsAbove(script, statement);
  if (!body) return above;
  const { comments, isAboveLoop } = firstIn(script, body);
  const inside = comments.filter((comment) => !isAboveLoop || !isForLoop(comment));
  return [...above, ...commentsBetween(script, statement.start, body.start), ...inside];
}

export function loopComments(script: Script, loop: Node, body: Node): Site[] {
  let statement = loop;
  while (script.scopes.parent(statement).type === 'LabeledStatement') statement = script.scopes.parent(statement);
  const { comments, isAboveLoop } = firstIn(script, body);
  return [
    ...commentsAbove(script, statement).filter(isForLoop),
    ...commentsBetween(script, statement.start, body.start),
    ...(isAboveLoop ? [] : comments),
  ];
}
