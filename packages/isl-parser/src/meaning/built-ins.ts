import type { Type } from './model.js';
import { ANY, BOOLEAN, coreOf, DECIMAL, elementOf, INT, listOf, STRING, TIMESTAMP } from './type-tools.js';

interface Signature {
  /** The fewest and the most arguments, counting the `x` of `x.name(...)`. */
  arity: [number, number];
  returns: Type | ((first: Type) => Type);
  aliases?: string[];
}

const same = (first: Type): Type => coreOf(first);
const itemOrSame = (first: Type): Type => coreOf(coreOf(first).kind === 'list' ? elementOf(first) : first);
const storedIn = (first: Type): Type => {
  const core = coreOf(first);
  return core.kind === 'map' ? core.value : elementOf(core);
};
const unit = (...aliases: string[]): Signature => ({ arity: [1, 1], returns: ANY, aliases });

const SIGNATURES = {
  now: { arity: [0, 0], returns: TIMESTAMP },
  is_valid: { arity: [1, 1], returns: BOOLEAN, aliases: ['is_valid_format'] },
  never_logged: { arity: [1, 1], returns: BOOLEAN },
  never_appears_in: { arity: [2, 2], returns: BOOLEAN },
  length: { arity: [1, 1], returns: INT, aliases: ['len', 'size', 'count'] },
  is_empty: { arity: [1, 1], returns: BOOLEAN },
  is_not_empty: { arity: [1, 1], returns: BOOLEAN, aliases: ['not_empty', 'non_empty'] },
  contains: { arity: [2, 2], returns: BOOLEAN, aliases: ['includes', 'has', 'has_key', 'contains_key'] },
  contains_all: { arity: [2, 2], returns: BOOLEAN },
  contains_any: { arity: [2, 2], returns: BOOLEAN },
  index_of: { arity: [2, 2], returns: INT },
  slice: { arity: [2, 3], returns: same, aliases: ['substring'] },
  concat: { arity: [2, 2], returns: same },
  reverse: { arity: [1, 1], returns: same, aliases: ['reversed'] },
  starts_with: { arity: [2, 2], returns: BOOLEAN },
  ends_with: { arity: [2, 2], returns: BOOLEAN },
  matches: { arity: [2, 2], returns: BOOLEAN },
  has_format: { arity: [2, 2], returns: BOOLEAN },
  lower: { arity: [1, 1], returns: STRING, aliases: ['lowercase', 'to_lower', 'to_lower_case'] },
  upper: { arity: [1, 1], returns: STRING, aliases: ['uppercase', 'to_upper', 'to_upper_case'] },
  trim: { arity: [1, 1], returns: STRING },
  split: { arity: [2, 2], returns: listOf(STRING) },
  replace_all: { arity: [3, 3], returns: STRING },
  join: { arity: [2, 2], returns: STRING },
  to_string: { arity: [1, 1], returns: STRING },
  first: { arity: [1, 1], returns: elementOf },
  last: { arity: [1, 1], returns: elementOf },
  distinct: { arity: [1, 1], returns: same },
  is_unique: { arity: [1, 1], returns: BOOLEAN },
  sorted: { arity: [1, 1], returns: same, aliases: ['sort'] },
  is_sorted: { arity: [1, 1], returns: BOOLEAN },
  keys: { arity: [1, 1], returns: listOf(ANY) },
  values: { arity: [1, 1], returns: (first: Type): Type => listOf(storedIn(first)) },
  get: { arity: [2, 2], returns: storedIn },
  sum: { arity: [1, 1], returns: itemOrSame },
  average: { arity: [1, 1], returns: DECIMAL, aliases: ['avg'] },
  min: { arity: [1, 100], returns: itemOrSame },
  max: { arity: [1, 100], returns: itemOrSame },
  between: { arity: [3, 3], returns: BOOLEAN },
  abs: { arity: [1, 1], returns: same },
  floor: { arity: [1, 1], returns: INT },
  ceil: { arity: [1, 1], returns: INT },
  round: { arity: [1, 2], returns: DECIMAL },
  pow: { arity: [2, 2], returns: DECIMAL },
  has_precision: { arity: [2, 2], returns: BOOLEAN },
  milliseconds: unit('ms'),
  seconds: unit(),
  minutes: unit(),
  hours: unit(),
  days: unit(),
} satisfies Record<string, Signature>;

export type BuiltInName = keyof typeof SIGNATURES;

export const BUILT_IN_NAMES = Object.keys(SIGNATURES) as BuiltInName[];

/** `startsWith` and `starts_with` are one name. */
export function plainSpelling(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, '');
}

export function signatureOf(name: BuiltInName): Signature {
  return SIGNATURES[name];
}

const BY_SPELLING = new Map(
  BUILT_IN_NAMES.flatMap((name) =>
    [name, ...(signatureOf(name).aliases ?? [])].map((spelling) => [plainSpelling(spelling), name] as const),
  ),
);

/** A capital marks a behavior or a type, such as `Min(a, b)`, which is the user's and not ours. */
export function builtInNamed(name: string): BuiltInName | undefined {
  return /^[a-z]/.test(name) ? BY_SPELLING.get(plainSpelling(name)) : undefined;
}
