import type { SourceLocation } from '@isl-lang/evidence';
import { distance } from 'fastest-levenshtein';
import type { SealedTerm, Term } from './term.js';

/** One broken seal. With both terms it is an edit. */
export interface Change {
  before?: SealedTerm;
  after?: Term;
  /** Why an addition is not free. */
  objection?: string;
  /** Where to point if the term is gone. */
  location?: SourceLocation;
}

const MAX_COMPARED_LENGTH = 400;
const MAX_CANDIDATES = 50;

function likeness(before: SealedTerm, after: Term): number {
  const [a, b] = [before.text, after.text].map((text) => text.slice(0, MAX_COMPARED_LENGTH)) as [string, string];
  return 1 - distance(a, b) / Math.max(a.length, b.length, 1) + Number(before.outcome === after.outcome) / 4;
}

/** Fields and constraints begin with their path, and are edits of one another only on the same one. */
function mayBeEdit(before: SealedTerm, after: Term): boolean {
  if (before.owner !== after.owner) return false;
  if (before.kind !== after.kind) return before.text === after.text;
  const pathOf = ({ text }: SealedTerm): string => text.replace(/[:{].*/s, '');
  return !['field', 'constraint'].includes(before.kind) || pathOf(before) === pathOf(after);
}

/** Shows each lost term beside the new one that is most like it. This decides the wording, never the verdict. */
export function pairUp(
  lost: readonly SealedTerm[],
  added: readonly Term[],
  objectionTo: (term: Term) => string | undefined,
): Change[] {
  const pairs = lost
    .flatMap((before) =>
      added
        .filter((after) => mayBeEdit(before, after))
        .slice(0, MAX_CANDIDATES)
        .map((after) => ({ before, after, score: likeness(before, after) })),
    )
    .sort((a, b) => b.score - a.score);
  const successors = new Map<SealedTerm, Term>();
  const taken = new Set<Term>();
  for (const { before, after } of pairs) {
    if (successors.has(before) || taken.has(after)) continue;
    successors.set(before, after);
    taken.add(after);
  }
  return [
    ...lost.map((before): Change => ({ before, after: successors.get(before) })),
    ...added
      .filter((after) => !taken.has(after))
      .map((after): Change => ({ after, objection: objectionTo(after) }))
      .filter(({ objection }) => objection),
  ];
}
