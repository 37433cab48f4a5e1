import { Unsupported } from '../../../ir/unsupported.js';
import { childrenOf, type Node } from './nodes.js';

export function numberIn({ type, text }: Node): bigint | number {
  const digits = text.replaceAll('_', '').toLowerCase();
  if (digits.endsWith('j')) throw new Unsupported('a complex number');
  if (type === 'float') return Number(digits);
  if (!/^(0+|[1-9]\d*|0x[\da-f]+|0o[0-7]+|0b[01]+)$/.test(digits)) throw new Unsupported(`the number ${text}`);
  return BigInt(digits);
}

const ESCAPE = /\\([0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[\s\S])/g;
const ESCAPED: Record<string, string> = {
  ...{ '\n': '', '\\': '\\', "'": "'", '"': '"' },
  ...{ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' },
};

function unescaped(whole: string, body: string): string {
  if (/^[NxuU]$/.test(body)) throw new Unsupported(`the escape ${whole}`, undefined, 'write the character itself');
  if (!/^[0-7xuU]/.test(body)) return ESCAPED[body] ?? whole;
  const code = /^\d/.test(body) ? Number.parseInt(body, 8) : Number.parseInt(body.slice(1), 16);
  // Two surrogates stay two characters in Python, and would become one here.
  if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) throw new Unsupported(`the escape ${whole}`);
  return String.fromCodePoint(code);
}

/** The text of a string literal, with a node for each `{…}` of an f-string. */
export function piecesOf(node: Node): (string | Node)[] {
  if (node.type === 'concatenated_string') return childrenOf(node).flatMap(piecesOf);
  const [opening, ...rest] = node.children;
  const prefix = opening?.text.toLowerCase() ?? '';
  if (/[bt`]/.test(prefix)) throw new Unsupported('a literal that is no str');
  const decode = (from: number, to: number): string => {
    const written = node.text.slice(from - node.start, to - node.start).replaceAll('\r\n', '\n');
    const text = prefix.includes('f') ? written.replace(/([{}])\1/g, '$1') : written;
    return prefix.includes('r') ? text : text.replace(ESCAPE, unescaped);
  };
  const pieces: (string | Node)[] = [];
  let from = opening?.end ?? node.start;
  for (const hole of rest.filter(({ type }) => type === 'interpolation')) {
    pieces.push(decode(from, hole.start), hole);
    from = hole.end;
  }
  // In a raw string, the grammar's closing token may take in backslashes.
  return [...pieces, decode(from, node.end - prefix.replace(/^\w+/, '').length)];
}

/** Nothing, unless it is a string literal without holes. */
export function textIn(node: Node | undefined): string | undefined {
  if (node?.type !== 'string' || /^\w*[bft]/i.test(node.children[0]?.text ?? '')) return undefined;
  return piecesOf(node).join('');
}
