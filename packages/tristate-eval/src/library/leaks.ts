import { spellingsOf } from '@isl-lang/evidence/internal';
import type { Budget } from '../values/budget.js';
import { decode } from '../values/decode.js';
import { toJson } from '../values/encode.js';
import { entriesOf } from '../values/equality.js';
import { every, not, some } from '../values/kleene.js';
import { failure, isList, type Raw, Time, type Truth, Unknown, type Value } from '../values/value.js';
import { textOf } from './texts.js';

const MIN_TELLING_LENGTH = 4;
const MAY_BE_CHANCE = failure(
  'the value is so short that it may be part of another word by chance',
  `use a test value of at least ${MIN_TELLING_LENGTH} characters`,
);

function textsIn(value: Value, withKeys: boolean): (string | Unknown)[] {
  if (typeof value === 'string') return value === '' ? [] : [value];
  if (value instanceof Unknown) return [value];
  if (value instanceof Time) return [String(toJson(value))];
  const children = isList(value) ? value : entriesOf(value)?.flatMap((entry) => (withKeys ? entry : [entry[1]]));
  if (children) return children.flatMap((child: Raw) => textsIn(decode(child), withKeys));
  return typeof value === 'boolean' ? [] : [textOf(value) ?? ''].filter((text) => text !== '');
}

function appears(secret: string, spellings: string[], text: string): Truth {
  if (!spellings.some((spelling) => text.includes(spelling))) return false;
  return secret.length >= MIN_TELLING_LENGTH || text.split(/[^\p{L}\p{N}]+/u).includes(secret) || MAY_BE_CHANCE;
}

/** Whether no text or number in `secret` appears anywhere in `place`. */
export function neverAppears(secret: Value, place: Value, budget: Budget): Truth {
  const texts = textsIn(place, true);
  return every(textsIn(secret, false), (part: string | Unknown): Truth => {
    if (part instanceof Unknown) return part;
    const spellings = spellingsOf(part);
    budget.spend(texts.length);
    return not(
      some(texts, (text: string | Unknown): Truth => (text instanceof Unknown ? text : appears(part, spellings, text))),
    );
  });
}
