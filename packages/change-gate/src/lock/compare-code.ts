import { type Change, pairUp } from './changes.js';
import { keyOf, type SealedTerm, type Term } from './term.js';

/** Every way in which today's directives of a source file fall short of the sealed ones. */
export function compareCode(file: string, sealed: readonly SealedTerm[], terms: readonly Term[]): Change[] {
  const [sealedKeys, keys] = [new Set(sealed.map(keyOf)), new Set(terms.map(keyOf))];
  const owners = new Set(sealed.map(({ owner }) => owner));
  const changes = pairUp(
    sealed.filter((term) => !keys.has(keyOf(term))),
    terms.filter((term) => !sealedKeys.has(keyOf(term))),
    ({ owner, narrows }: Term): string | undefined =>
      narrows && owners.has(owner) ? 'so less is promised' : undefined,
  );
  // A function without directives has no signature here, and their removal says it all.
  const emptied = new Set(changes.flatMap(({ before }) => (before && before.kind !== 'signature' ? before.owner : [])));
  const placeOf = (owner?: string): Change['location'] =>
    terms.find((term) => term.owner === owner)?.location ?? { file, line: 1, column: 1 };
  return changes
    .filter(({ before, after }) => after || before?.kind !== 'signature' || !emptied.has(before.owner))
    .map((change) => ({ ...change, location: placeOf(change.before?.owner) }));
}
