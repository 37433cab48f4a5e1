import { BOOL, type BoolSort, INT, type IntSort, STRING, type StringSort } from './sorts.js';
import { apply, closed, type Formula, giving, sortOf, type Term } from './term.js';

type Text = Term<StringSort>;
type Int = Term<IntSort>;

/** SMT-LIB's alphabet ends here. */
const LAST_CODE_POINT = 0x2ffff;

const relation = (head: string): ((a: Text, b: Text) => Formula) =>
  giving<BoolSort, [Text, Text]>(BOOL, head, 'String');

export function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) as number;
  if (code > LAST_CODE_POINT) throw new RangeError(`SMT-LIB has no character U+${code.toString(16).toUpperCase()}`);
  return `\\u{${code.toString(16)}}`;
}

function literal(text: string): Text {
  return apply(STRING, `"${text.replace(/[^ !#-[\]-~]/gu, escapeCharacter)}"`);
}

/** Strings are sequences of code points. */
export const str = {
  literal,
  length: giving<IntSort, [Text]>(INT, 'str.len', 'String'),
  /** Of a text of one character. */
  code: giving<IntSort, [Text]>(INT, 'str.to_code', 'String'),
  concat: closed<StringSort>('str.++', 'String'),
  contains: relation('str.contains'),
  startsWith: (text: Text, prefix: Text): Formula => relation('str.prefixof')(prefix, text),
  endsWith: (text: Text, suffix: Text): Formula => relation('str.suffixof')(suffix, text),
  lt: relation('str.<'),
  /** Empty if `start` is out of range. */
  substring(text: Text, start: Int, length: Int): Text {
    sortOf('str.substr', [start, length], 'Int');
    return apply(sortOf('str.substr', [text], 'String'), 'str.substr', text, start, length);
  },
};
