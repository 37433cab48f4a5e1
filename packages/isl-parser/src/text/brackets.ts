import { type Diagnostic, diagnostic } from '../diagnostics.js';
import { LIMITS } from '../limits.js';
import { CLOSERS, type Group, type Item, type Token } from './items.js';

interface Open {
  group: Group;
  /** The indentation of the line that opened it. */
  indent: number;
}

const CLOSING = new Set(Object.values(CLOSERS));

function neverClosed({ text, span }: Group): Diagnostic {
  return diagnostic('unbalanced-bracket', `this '${text}' is never closed; add a '${CLOSERS[text]}'`, span);
}

/** Nests tokens by their brackets. Indentation only picks the bracket to blame. */
export function nest(tokens: readonly Token[], diagnostics: Diagnostic[]): Item[] {
  const top: Item[] = [];
  const stack: Open[] = [];
  let indent = 0;
  let closedByOuterBrace: Group | undefined;
  let closedOuterBrace: Token | undefined;

  function close(token: Token): void {
    const depth = stack.findLastIndex(({ group }) => CLOSERS[group.text] === token.text);
    const crossesBrace = stack.slice(depth + 1).some(({ group }) => group.text === '{');
    if (depth < 0 || crossesBrace) {
      const stray = (token.text === '}' && closedOuterBrace) || token;
      closedOuterBrace = undefined;
      diagnostics.push(diagnostic('unbalanced-bracket', `this '${stray.text}' has no opening bracket`, stray.span));
      return;
    }
    for (const open of stack.splice(depth).reverse()) {
      open.group.span.end = token.span.end;
      if (CLOSERS[open.group.text] !== token.text) diagnostics.push(neverClosed(open.group));
      else if (token.text === '}' && token.startsLine && token.offset < open.indent) closedByOuterBrace ??= open.group;
      else if (token.text === '}' && token.startsLine && token.offset > open.indent) closedOuterBrace ??= token;
    }
  }

  for (const token of tokens) {
    if (token.startsLine) indent = token.offset;
    const siblings = stack.at(-1)?.group.items ?? top;
    if (token.kind !== 'symbol') siblings.push(token);
    else if (CLOSING.has(token.text)) close(token);
    else if (!Object.hasOwn(CLOSERS, token.text)) siblings.push(token);
    else if (stack.length >= LIMITS.nesting) {
      diagnostics.push(diagnostic('limit-exceeded', `brackets nest deeper than ${LIMITS.nesting} levels`, token.span));
      return [];
    } else {
      const group: Group = { ...token, span: { ...token.span }, kind: 'group', items: [] };
      siblings.push(group);
      stack.push({ group, indent });
    }
  }
  const innermost = stack.at(-1)?.group;
  if (innermost) diagnostics.push(neverClosed(innermost.text === '{' ? (closedByOuterBrace ?? innermost) : innermost));
  return top;
}
