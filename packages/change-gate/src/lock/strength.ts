import type { Counterexample } from '@isl-lang/evidence';
import type { BoundExpression } from '@isl-lang/isl-parser';
import { type Place, placeAt } from '@isl-lang/isl-parser/internal';
import type { Comparison, Witness } from '@isl-lang/smt-bridge';
import type { Change } from './changes.js';
import type { SealedTerm } from './term.js';

/** What an edit does, to follow "this sealed postcondition was edited". */
export interface Effect {
  words: string;
  counterexample?: Counterexample;
}

interface Edit {
  place: Place;
  before: BoundExpression;
}

/** The seal is broken whatever the answer, so it is not worth a long wait. */
const TIMEOUT_MS = 3000;
const MAX_COMPARED = 50;

const WORDS: Record<Comparison['strength'], string> = {
  same: 'the new one means the same',
  stronger: 'the new one is stronger',
  weaker: 'the new one is weaker',
  neither: 'the new one is neither stronger nor weaker',
  unknown: 'how the two compare could not be told',
};

/** A constraint, or an invariant of a field, is stored as `path { text }`. */
function partsOf({ kind, text }: SealedTerm): { path: string; claim: string } {
  const braced = kind === 'constraint' ? /^(.*?) ?\{ (.*) \}$/s : /^([^\s"(]+) \{ (.*) \}$/s;
  const [, path = '', claim = text] = braced.exec(text) ?? [];
  return { path, claim };
}

function editIn({ before, after }: Change): Edit | undefined {
  const place = after?.span && placeAt(after.span);
  if (!before || !place || before.kind !== after.kind || before.outcome !== after.outcome) return undefined;
  const [old, current] = [partsOf(before), partsOf(after)];
  const bound = old.path === current.path && old.claim !== current.claim ? place.read(old.claim) : undefined;
  return bound && { place, before: bound };
}

function effectOf(
  { strength, nowAccepted, nowRejected, problem }: Comparison,
  show: (witness: Witness) => string,
): Effect {
  const examples = [
    ...(nowAccepted ? [`it now accepts ${show(nowAccepted)}`] : []),
    ...(nowRejected ? [`it now rejects ${show(nowRejected)}`] : []),
    ...(strength === 'unknown' && problem ? [problem] : []),
  ];
  const { input = null, result, values = {} } = nowAccepted ?? nowRejected ?? {};
  return {
    words: [WORDS[strength], examples.join(', and ')].filter(Boolean).join(': '),
    ...((nowAccepted ?? nowRejected) && { counterexample: { input, result, values, confirmed: false } }),
  };
}

/** Starts the built-in solver, and only if a formal clause or a constraint was edited. */
export async function effectsOf(changes: readonly Change[]): Promise<Map<Change, Effect>> {
  const edits = changes.flatMap((change) => {
    const edit = editIn(change);
    return edit ? [{ change, ...edit }] : [];
  });
  const effects = new Map<Change, Effect>();
  if (edits.length === 0) return effects;
  const { compareClauses, createSolver } = await import('@isl-lang/smt-bridge');
  const { witnessText } = await import('@isl-lang/smt-bridge/internal');
  const solver = createSolver({ timeout: TIMEOUT_MS });
  try {
    for (const { change, place, before } of edits.slice(0, MAX_COMPARED))
      effects.set(change, effectOf(await compareClauses(place, { before, after: place.current }, solver), witnessText));
  } finally {
    await solver.close();
  }
  return effects;
}
