import { readSExprs, type SExpr } from '../../smtlib/sexpr.js';
import { LIMITS, unchecked } from '../limits.js';
import { malformed } from './terms.js';

export function parse(text: string, what: string): SExpr[] {
  if (text.length > LIMITS.characters) unchecked(`the ${what} is longer than ${LIMITS.characters} characters`);
  const read = readSExprs(text, LIMITS.parentheses);
  if (!('fault' in read)) return read;
  return read.fault.includes('nests deeper')
    ? unchecked(`the ${what} is too large: ${read.fault}`)
    : malformed(read.fault);
}

/** The work of reading an expression once. */
export function sizeOf(expr: SExpr | undefined): number {
  let size = 0;
  const rest = [expr];
  for (let next = rest.pop(); next; next = rest.pop()) {
    size += 1 + (next.kind === 'list' ? 0 : next.text.length >> 3);
    if (next.kind === 'list') for (const item of next.items) rest.push(item);
  }
  return size;
}

export function itemsOf(expr: SExpr | undefined): SExpr[] {
  return expr?.kind === 'list' ? expr.items : malformed('a list is missing');
}

export function symbolOf(expr: SExpr | undefined): string {
  if (expr?.kind !== 'symbol') return malformed('a symbol is missing');
  // Z3 reads `\|` as part of a quoted symbol, and the standard does not.
  return expr.text.includes('\\') ? unchecked('a symbol has a backslash') : expr.text;
}

export function headOf(expr: SExpr | undefined): string | undefined {
  const head = expr?.kind === 'list' ? expr.items[0] : undefined;
  return head?.kind === 'symbol' ? head.text : undefined;
}

/** A name to declare or bind. Z3 reads `-1` as a number, and bars do not survive reading. */
export function newName(expr: SExpr | undefined): string {
  const name = symbolOf(expr);
  return /^(-\d.*|[!_]|as|let|forall|exists|lambda|match)$/.test(name)
    ? unchecked(`'${name}' is used as a name`)
    : name;
}

/** The list of a `let`, of a quantifier or of a function's parameters. */
export function pairsOf(expr: SExpr | undefined): [string, SExpr][] {
  const pairs = itemsOf(expr).map((pair): [string, SExpr] => {
    const [name, value, extra] = itemsOf(pair);
    return value && !extra ? [newName(name), value] : malformed('a binding is no pair');
  });
  return pairs.length < 2 || new Map(pairs).size === pairs.length ? pairs : unchecked('a name is bound twice at once');
}

/** Different expressions get different text, and none of it has a bar. */
export function textOf(expr: SExpr, locals?: ReadonlyMap<string, unknown[]>, depth = 0): string {
  if (depth > LIMITS.depth) unchecked(`an identifier nests deeper than ${LIMITS.depth} levels`);
  if (expr.kind === 'list') return `(${expr.items.map((item) => textOf(item, locals, depth + 1)).join(' ')})`;
  // The same text would stand for different things.
  if (expr.kind === 'symbol' && locals?.get(expr.text)?.length) unchecked(`the variable '${expr.text}' is qualified`);
  return `${expr.kind}:${expr.text.replace(/[%|() ]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)}`;
}
