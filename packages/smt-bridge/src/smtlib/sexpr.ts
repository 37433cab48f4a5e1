/** `text` is as written, but a quoted symbol has lost its bars, since `|a|` and `a` are one symbol. */
export interface Atom {
  kind: 'symbol' | 'keyword' | 'numeral' | 'decimal' | 'hexadecimal' | 'binary' | 'string';
  text: string;
  offset: number;
}

export interface List {
  kind: 'list';
  items: SExpr[];
  offset: number;
}

export type SExpr = Atom | List;

export interface ReadFault {
  fault: string;
  offset: number;
}

const SYMBOL = /^[A-Za-z~!@$%^&*_\-+=<>.?/][\w~!@$%^&*\-+=<>.?/]*$/;
const WORDS: [Atom['kind'], RegExp][] = [
  ['symbol', SYMBOL],
  ['numeral', /^\d+$/],
  ['decimal', /^\d+\.\d+$/],
  ['keyword', /^:[\w~!@$%^&*\-+=<>.?/]+$/],
  ['hexadecimal', /^#x[\da-fA-F]+$/],
  ['binary', /^#b[01]+$/],
];

function endOfString(text: string, start: number): number {
  let end = text.indexOf('"', start + 1);
  while (end >= 0 && text[end + 1] === '"') end = text.indexOf('"', end + 2);
  return end;
}

/** Reads all of `text`. It uses no recursion, since proofs nest thousands of levels deep. */
export function readSExprs(text: string, maxDepth = Number.POSITIVE_INFINITY): SExpr[] | ReadFault {
  const tokens = /;[^\r\n]*|[()"|]|[^\s();"|]+/g;
  const open: List[] = [];
  const top: SExpr[] = [];
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const { 0: token, index: offset } = match;
    const items = open.at(-1)?.items ?? top;
    if (token === '(') {
      const list: List = { kind: 'list', items: [], offset };
      items.push(list);
      if (open.push(list) > maxDepth) return { fault: `it nests deeper than ${maxDepth} levels`, offset };
    } else if (token === ')') {
      if (!open.pop()) return { fault: "this ')' closes nothing", offset };
    } else if (token === '"' || token === '|') {
      const end = token === '"' ? endOfString(text, offset) : text.indexOf('|', offset + 1);
      if (end < 0) return { fault: `this ${token} is never closed`, offset };
      tokens.lastIndex = end + 1;
      if (token === '"') items.push({ kind: 'string', text: text.slice(offset, end + 1), offset });
      else items.push({ kind: 'symbol', text: text.slice(offset + 1, end), offset });
    } else if (!token.startsWith(';')) {
      const kind = WORDS.find(([, pattern]) => pattern.test(token))?.[0];
      if (!kind) return { fault: `'${token.slice(0, 40)}' is no symbol or number of SMT-LIB`, offset };
      items.push({ kind, text: token, offset });
    }
  }
  return open[0] ? { fault: "this '(' is never closed", offset: open[0].offset } : top;
}
