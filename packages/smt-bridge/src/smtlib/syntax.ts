import type { Atom, SExpr } from './sexpr.js';

export function symbolOf(expr: SExpr | undefined): string | undefined {
  return expr?.kind === 'symbol' ? expr.text : undefined;
}

/** An atom has none. */
export function itemsOf(expr: SExpr | undefined): readonly SExpr[] {
  return expr?.kind === 'list' ? expr.items : [];
}

export function headOf(expr: SExpr | undefined): string | undefined {
  return symbolOf(itemsOf(expr)[0]);
}

/** Z3 reads `-1` as a number, but `|-1|` as a name. */
const NEEDS_NO_BARS = /^(?!-\d)[A-Za-z~!@$%^&*_\-+=<>.?/][\w~!@$%^&*\-+=<>.?/]*$/;

export function printSymbol(name: string): string {
  return NEEDS_NO_BARS.test(name) ? name : `|${name}|`;
}

const plainly = ({ kind, text }: Atom): string => (kind === 'symbol' ? printSymbol(text) : text);

/** On one line, unless a string or a name holds a line break. */
export function printSExpr(root: SExpr, printAtom: (atom: Atom) => string = plainly): string {
  const parts: string[] = [];
  const pending: (SExpr | ')')[] = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next !== ')' && parts.length > 0 && parts.at(-1) !== '(') parts.push(' ');
    if (next === ')') parts.push(next);
    else if (next.kind === 'list') {
      parts.push('(');
      pending.push(')');
      for (const item of next.items.toReversed()) pending.push(item);
    } else parts.push(printAtom(next));
  }
  return parts.join('');
}
