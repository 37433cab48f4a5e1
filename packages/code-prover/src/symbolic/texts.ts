import { type Formula, type StringSort, smt, type Term } from '@isl-lang/smt-bridge';
import { type Context, GaveUp } from './context.js';
import * as exact from './numbers/exact.js';
import { constant, intTerm, knownValue, type Num } from './numbers/exact.js';

type Option = { when: Formula; text: string };

/** A choice among written texts needs no theory of strings, so the kernel can check what is proved of it. */
export type Text = { kind: 'string' } & (
  | { options: readonly Option[] }
  | { options?: undefined; term: Term<StringSort>; length: Num }
);

export type TextRelation = 'equal' | 'less' | 'contains' | 'startsWith' | 'endsWith';

const MAX_OPTIONS = 200;
const MAX_KNOWN_LENGTH = 1_000_000;
const LAST_CODE_POINT = 0x2ffff;

export function textConstant(text: string): Text {
  if (text.length > MAX_KNOWN_LENGTH) throw new GaveUp('a text gets too long');
  return { kind: 'string', options: [{ when: smt.TRUE, text }] };
}

/** Exactly one of them must hold. */
export function textAmong(options: readonly Option[]): Text {
  const joined = new Map<string, Formula>();
  for (const { when, text } of options)
    if (when !== smt.FALSE) joined.set(text, smt.or(joined.get(text) ?? smt.FALSE, when));
  if (joined.size <= 1) return textConstant([...joined.keys()][0] ?? '');
  return { kind: 'string', options: [...joined].map(([text, when]) => ({ when, text })) };
}

/** A lone text's length is an int of its own, so that a query about the length alone needs no long string as its model. */
export function freeText(context: Context, term: Term<StringSort>): Text {
  const range = { lo: 0n, hi: context.dialect.maxLength };
  if (term.args.length > 0 || context.depth > 0)
    return { kind: 'string', term, length: exact.num(smt.str.length(term), range) };
  const length = context.symbol(`length${context.shapeOf(term)}`, smt.INT);
  context.define(length, exact.isInside(exact.num(length), range));
  context.define(term, smt.eq(smt.str.length(term), length));
  return { kind: 'string', term, length: exact.num(length, range) };
}

function unitsOf({ dialect }: Context, text: string): string[] {
  return dialect.textUnit === 'utf-16' ? text.split('') : [...text];
}

/** The solver's characters are the language's units. */
function literalOf(context: Context, text: string): Term<StringSort> {
  if (context.dialect.textUnit === 'utf-16')
    return text
      .split(/(?<=[\ud800-\udbff])(?=[\udc00-\udfff])/)
      .map(smt.str.literal)
      .reduce((a, b) => smt.str.concat(a, b));
  if ([...text].some((unit) => (unit.codePointAt(0) ?? 0) > LAST_CODE_POINT))
    throw new GaveUp('the solver lacks a character of a text');
  return smt.str.literal(text);
}

function among<Value>(
  [last, ...rest]: readonly Option[],
  make: (text: string) => Value,
  choose: (when: Formula, a: Value, b: Value) => Value,
): Value {
  return rest.reduce((other, { when, text }) => choose(when, make(text), other), make(last?.text ?? ''));
}

function termOfText(context: Context, text: Text): Term<StringSort> {
  return text.options ? among(text.options, (each) => literalOf(context, each), smt.ite) : text.term;
}

export function lengthOfText(context: Context, text: Text): Num {
  if (!text.options) return text.length;
  const lengthOf = (each: string): Num => constant(BigInt(unitsOf(context, each).length));
  return among(text.options, lengthOf, (when, a, b) => exact.choose(context, when, a, b));
}

export function codeOfText(context: Context, text: Text): Num {
  const codeOf = (each: string): Num =>
    constant(unitsOf(context, each).length === 1 ? BigInt(each.codePointAt(0) ?? 0) : -1n);
  if (text.options) return among(text.options, codeOf, (when, a, b) => exact.choose(context, when, a, b));
  // The solver has characters beyond the last UTF-16 unit, so a proof covers more texts than there are.
  if (context.cuts === 0) return exact.num(smt.str.code(text.term), { lo: -1n, hi: BigInt(LAST_CODE_POINT) });
  const range = { lo: 0n, hi: 0x10ffffn };
  const code = context.symbol(`code${context.shapeOf(text.term)}.${context.depth}`, smt.INT, context.bound);
  const isUnit = exact.equal(text.length, constant(1n));
  context.define(code, exact.isInside(exact.num(code), range));
  return exact.choose(context, isUnit, exact.num(code, range), constant(-1n));
}

function precedes(context: Context, a: string, b: string): boolean {
  const [x, y] = [unitsOf(context, a), unitsOf(context, b)];
  const at = x.findIndex((unit, place) => unit !== y[place]);
  return at < 0 ? x.length < y.length : (x[at]?.codePointAt(0) ?? -1) < (y[at]?.codePointAt(0) ?? -1);
}

function pairsOf(a: Text, b: Text): { when: Formula; texts: [string, string] }[] | undefined {
  if (!a.options || !b.options || a.options.length * b.options.length > MAX_OPTIONS) return undefined;
  const { options } = b;
  return a.options.flatMap((x) =>
    options.map((y) => ({ when: smt.and(x.when, y.when), texts: [x.text, y.text] as [string, string] })),
  );
}

export function relateTexts(context: Context, relation: TextRelation, a: Text, b: Text): Formula {
  const holds = ([x, y]: [string, string]): boolean =>
    relation === 'equal'
      ? x === y
      : relation === 'less'
        ? precedes(context, x, y)
        : x[relation === 'contains' ? 'includes' : relation](y);
  const pairs = pairsOf(a, b);
  if (pairs) return smt.or(...pairs.filter(({ texts }) => holds(texts)).map(({ when }) => when));
  return (relation === 'equal' ? smt.eq : smt.str[relation === 'less' ? 'lt' : relation])(
    termOfText(context, a),
    termOfText(context, b),
  );
}

export function concatTexts(context: Context, a: Text, b: Text): Text {
  const pairs = pairsOf(a, b);
  if (pairs) return textAmong(pairs.map(({ when, texts }) => ({ when, text: texts.join('') })));
  const term = smt.str.concat(termOfText(context, a), termOfText(context, b));
  return { kind: 'string', term, length: exact.add(lengthOfText(context, a), lengthOfText(context, b)) };
}

export function sliceText(context: Context, text: Text, start: Num, end: Num): Text {
  const [from, to] = [knownValue(start), knownValue(end)];
  if (text.options && from !== undefined && to !== undefined) {
    const cut = (whole: string): string => unitsOf(context, whole).slice(Number(from), Number(to)).join('');
    return textAmong(text.options.map(({ when, text }) => ({ when, text: cut(text) })));
  }
  if (context.theory === 'bits') throw new GaveUp('bits cannot index a text');
  const length = exact.narrowed(exact.sub(end, start), { lo: 0n, hi: lengthOfText(context, text).hi });
  // Z3 gives up on a substring at a loop's counter, and with that on the loop's invariants. Its length mostly suffices.
  if (context.cuts > 0 && from === undefined) {
    const name = `part${context.shapeOf(termOfText(context, text))}.${context.depth}`;
    const term = context.symbol(name, smt.STRING, [...context.bound, intTerm(start), intTerm(length)]);
    return { kind: 'string', term, length };
  }
  return {
    kind: 'string',
    term: smt.str.substring(termOfText(context, text), intTerm(start), intTerm(length)),
    length,
  };
}

export function chooseText(context: Context, condition: Formula, a: Text, b: Text): Text {
  if (a.options && b.options && a.options.length + b.options.length <= MAX_OPTIONS) {
    const only = (guard: Formula, options: readonly Option[]): Option[] =>
      options.map(({ when, text }) => ({ when: smt.and(guard, when), text }));
    return textAmong([...only(condition, a.options), ...only(smt.not(condition), b.options)]);
  }
  const length = exact.choose(context, condition, lengthOfText(context, a), lengthOfText(context, b));
  return { kind: 'string', term: smt.ite(condition, termOfText(context, a), termOfText(context, b)), length };
}
