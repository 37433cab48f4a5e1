import { type Formula, smt, type Term } from '@isl-lang/smt-bridge';
import { type Context, GaveUp } from './context.js';
import type { Float } from './floats/float.js';
import * as exact from './numbers/exact.js';
import { knownValue, type Num } from './numbers/exact.js';
import { freeText, lengthOfText, relateTexts, type Text, textAmong, textConstant } from './texts.js';

function derived(recipe: string, value: string | number | bigint): string {
  const [method, digits] = recipe.split(' ');
  return method === 'toFixed' ? (value as number).toFixed(Number(digits)) : (value as string)[method as 'trim']();
}

/** The two zeros, which the theory does not tell apart, are written alike. */
function digitsOf(context: Context, recipe: string, value: Num | Float): Term<typeof smt.STRING> {
  if (value.kind === 'int') return context.symbol(`${recipe} of int`, smt.STRING, [value.term]);
  if (value.form === 'ieee') return context.fresh('digits', smt.STRING);
  return context.symbol(`${recipe} of float`, smt.STRING, [exact.realTerm(value.value), value.nan]);
}

/** Computed for a constant. Of any other value's text only a little is known, so a proof holds whatever the rest is. */
export function deriveText(context: Context, how: Text, value: Text | Num | Float): Text {
  const recipe = how.options?.[0]?.text ?? '';
  if (value.kind === 'string' && value.options)
    return textAmong(value.options.map(({ when, text }) => ({ when, text: derived(recipe, text) })));
  const known = value.kind === 'string' ? undefined : value.kind === 'float' ? value.known : knownValue(value);
  if (known !== undefined) return textConstant(derived(recipe, known));
  if (context.theory === 'bits') throw new GaveUp('bits cannot hold a text');
  const term =
    value.kind === 'string' ? context.symbol(recipe, smt.STRING, [value.term]) : digitsOf(context, recipe, value);
  const text = freeText(context, term);
  const isEmpty = (each: Text): Formula => exact.equal(lengthOfText(context, each), exact.ZERO);
  // The length of a slice is right only where the program gets to it.
  if (value.kind !== 'string') context.define(term, smt.not(isEmpty(text)));
  else if (recipe.startsWith('trim')) context.note(term, relateTexts(context, 'contains', value, text));
  else context.note(term, smt.eq(isEmpty(text), isEmpty(value)));
  return text;
}
