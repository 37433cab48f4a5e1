import type { Json } from '@isl-lang/evidence';
import type { Regression } from '../language.js';
import type { Expectation } from '../trials/runtime.js';
import type { Doubt } from '../verify/findings.js';
import type { Lemma } from '../verify/inquiry.js';

/** An input on which the two versions behave differently. */
export interface Difference {
  /** What kind of difference it is, as a sentence. */
  summary: string;
  input: Record<string, Json>;
  old: Json;
  next: Json;
  /** Why it was seen only in the model. */
  unconfirmed?: string;
  expectation?: Omit<Expectation, 'title'>;
  regression?: Omit<Regression, 'title'>;
}

export type Comparison =
  | { kind: 'unchanged' }
  | { kind: 'proved'; lemmas: Lemma[] }
  | { kind: 'different'; difference: Difference }
  | { kind: 'open'; doubt: Doubt };

export type EndingKind = 'returned' | 'failed' | 'unfinished';

export function summaryOf(old: EndingKind, next: EndingKind): string {
  if (old === next)
    return old === 'returned' ? 'the new version gives another result' : 'the new version fails in another way';
  if (next === 'unfinished') return 'the new version does not finish, where the old one did';
  if (old === 'unfinished') return 'the old version did not finish, where the new one does';
  return next === 'failed'
    ? 'the new version fails, where the old one gave a result'
    : 'the new version gives a result, where the old one failed';
}

/** Stands in the place of a result. */
export const said = (words: string): Json => ({ $isl: 'opaque', value: words });
