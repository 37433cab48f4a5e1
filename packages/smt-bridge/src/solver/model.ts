import { readRational } from '../smtlib/literals.js';
import type { SExpr } from '../smtlib/sexpr.js';
import { printSExpr } from '../smtlib/syntax.js';
import { readValue, type Value } from '../smtlib/values.js';
import type { Sort } from '../terms/sorts.js';
import { readValues } from './replies.js';
import type { Session } from './session.js';

/** `value` is missing if what the solver printed is no value of the sort. */
export interface Valued {
  value?: Value;
  smtlib(): string;
}

async function evaluate(session: Session, texts: readonly string[]): Promise<SExpr[]> {
  if (texts.length === 0) return [];
  return readValues(session.engine.name, await session.ask(`(get-value (${texts.join(' ')}))`), texts.length);
}

/** Z3 4.8 prints a backslash as itself, so that `\u{41}` may be one character or six. The length tells. */
async function confirmString(session: Session, text: string, read: string): Promise<string> {
  const numbers = async (texts: string[]): Promise<number[]> =>
    (await evaluate(session, texts)).map((expr) => Number(readRational(expr)?.numerator));
  const [length = 0] = await numbers([`(str.len ${text})`]);
  if (length === [...read].length) return read;
  const codes = await numbers(Array.from({ length }, (_, at) => `(str.to_code (str.at ${text} ${at}))`));
  return codes.map((code) => String.fromCodePoint(code)).join('');
}

/** The values of terms in the model that was just found. */
export async function askValues(session: Session, terms: readonly { text: string; sort?: Sort }[]): Promise<Valued[]> {
  const printed = await evaluate(
    session,
    terms.map(({ text }) => text),
  );
  const found: Valued[] = [];
  for (const [at, { text, sort }] of terms.entries()) {
    const expr = printed[at] as SExpr;
    const read = sort && readValue(expr, sort);
    const isDoubtful = typeof read === 'string' && expr.kind === 'string' && expr.text.includes('\\u');
    const value = isDoubtful ? await confirmString(session, text, read) : read;
    found.push({ value, smtlib: (): string => printSExpr(expr) });
  }
  return found;
}
