import { childrenOf, type Expression } from '@isl-lang/isl-parser';
import { outerName, type Scope } from './scope.js';

/** The tree does not record the `?.` of a call, so these are read off the text. */
const beforeOptionalLink = new WeakSet<Expression>();

export function markOptionalLinks(node: Expression, text: string): void {
  if (/^(?:[\s)]|#.*\n)*\?\./.test(text.slice(node.span.end))) beforeOptionalLink.add(node);
  for (const child of childrenOf(node)) markOptionalLinks(child, text);
}

const hasOnlyMembers = (node: Expression): boolean =>
  node.kind === 'name' || (node.kind === 'member' && hasOnlyMembers(node.object));

/** What each `?.` in a chain of calls and indexes tests, in order. */
export function chainedOwnersOf(node: Expression, scope: Scope): Expression[] {
  const ownersOf = (link: Expression): Expression[] => {
    if (link.kind === 'index') return ownersOf(link.object);
    if (link.kind === 'member') return [...ownersOf(link.object), ...(link.optional ? [link.object] : [])];
    const owner = link.kind === 'call' ? link.receiver : link.kind === 'quantifier' ? link.collection : undefined;
    if (!owner || outerName(owner, scope)) return [];
    const isValue = owner.kind === 'call' ? !['keys', 'range'].includes(owner.name) : owner.kind !== 'quantifier';
    return [...ownersOf(owner), ...(isValue && beforeOptionalLink.has(owner) ? [owner] : [])];
  };
  return hasOnlyMembers(node) ? [] : ownersOf(node);
}
