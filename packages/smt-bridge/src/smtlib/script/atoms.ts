import { escapeCharacter } from '../../terms/strings.js';
import type { Atom } from '../sexpr.js';
import { Refusal } from './refusal.js';

const RESERVED = new Set(['_', '!', 'as', 'let', 'forall', 'exists', 'lambda', 'match', 'par']);
/** An escape of SMT-LIB, or a character that solvers read in different ways. */
const IN_STRING = /(\\u\{[0-2]?[\da-fA-F]{1,4}\}|\\u[\da-fA-F]{4})|[^ -[\]-~]/gu;

function printString({ text, offset }: Atom): string {
  try {
    return text.replace(IN_STRING, (character: string, kept?: string): string => kept ?? escapeCharacter(character));
  } catch (thrown) {
    throw new Refusal((thrown as RangeError).message, 'strings hold only characters up to U+2FFFF', offset);
  }
}

function printQuoted({ text, offset }: Atom): string {
  // Z3 reads `\|` as a bar inside the name, so it would see other commands than we do.
  if (/\\|[^\P{Cc}\t\n\r]/u.test(text)) {
    throw new Refusal('a quoted name cannot hold a backslash or a control character', 'rename it', offset);
  }
  if (RESERVED.has(text)) throw new Refusal(`|${text}| means different things to solvers`, 'rename it', offset);
  return `|${text}|`;
}

/** An atom of `source`, spelt so that every solver reads it as we did. */
export function printAtom(atom: Atom, source: string): string {
  if (atom.text.includes('\ufffd')) throw new Refusal('this text is not UTF-8', 'save the file as UTF-8', atom.offset);
  if (atom.kind === 'string') return printString(atom);
  return source[atom.offset] === '|' ? printQuoted(atom) : atom.text;
}
