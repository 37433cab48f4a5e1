import { type Change, pairUp } from './changes.js';
import type { CurrentSpec } from './current-specs.js';
import type { Lock, SealedSpec } from './lock-file.js';
import { keyOf, type SealedTerm, type Term } from './term.js';

function behaviorsIn(terms: readonly SealedTerm[]): Set<string> {
  return new Set(terms.filter(({ kind }) => kind === 'behavior').map(({ owner }) => owner));
}

function firstNonEmpty<Item>(...choices: Item[][]): Item[] {
  return choices.find((choice) => choice.length > 0) ?? [];
}

/** The specs that now speak for a sealed behavior. A faithful copy elsewhere excuses no weaker one. */
function heirsTo(behavior: string, sealed: SealedSpec, lock: Lock, specs: readonly CurrentSpec[]): CurrentSpec[] {
  const declaring = specs.filter(({ terms }) =>
    terms.some(({ kind, owner }) => kind === 'behavior' && owner === behavior),
  );
  const hasOwnSeal = ({ file }: CurrentSpec): boolean =>
    lock.specs.some((other) => other.file === file && behaviorsIn(other.terms).has(behavior));
  const unsealed = declaring.filter((spec) => !hasOwnSeal(spec));
  const heirs = firstNonEmpty(
    declaring.filter(({ file }) => file === sealed.file),
    unsealed.filter(({ spec }) => spec.name === sealed.domain),
    unsealed,
    declaring,
  );
  const standIns = declaring.some((spec) => spec.isVerified && (heirs.includes(spec) || hasOwnSeal(spec)))
    ? []
    : unsealed.filter(({ isVerified }) => isVerified);
  return [...heirs, ...standIns];
}

/** The types that the inputs of these behaviors are made of. */
function inputTypesOf(behaviors: ReadonlySet<string>, terms: readonly Term[]): Set<string> {
  const types = new Set(terms.flatMap((term) => (term.isInput && behaviors.has(term.owner) ? term.mentions : [])));
  for (const type of types) {
    for (const { owner, declares, mentions, kind } of terms) {
      const isPart = kind === 'alias' ? declares === type : owner === type && ['declaration', 'field'].includes(kind);
      if (isPart) for (const name of mentions) types.add(name);
    }
  }
  return types;
}

/** Compares the part of a sealed spec that one current spec answers for. */
function changesIn(expected: readonly SealedTerm[], all: SealedSpec, terms: readonly Term[]): Change[] {
  const [sealedKeys, keys] = [new Set(all.terms.map(keyOf)), new Set(terms.map(keyOf))];
  const behaviors = behaviorsIn(expected);
  const owners = new Set(expected.map(({ owner }) => owner));
  const kept = terms.filter((term) => sealedKeys.has(keyOf(term)));
  const mentioned = new Set(kept.flatMap(({ mentions }) => mentions));
  const inputTypes = inputTypesOf(behaviors, kept);
  const objectionTo = ({ kind, owner, declares, narrows, isInput }: Term): string | undefined => {
    if (kind === 'precondition' && behaviors.has(owner)) return 'so less is promised';
    if (narrows && (isInput ? behaviors.has(owner) : inputTypes.has(owner) && owners.has(owner)))
      return 'so less is promised: on an input it is a precondition';
    const takesOver = declares && mentioned.has(declares) && (kind !== 'field' || owners.has(owner));
    return takesOver ? `which changes what '${declares.replace(/^\./, '')}' means in sealed text` : undefined;
  };
  const lost = expected.filter((term) => !keys.has(keyOf(term)));
  return pairUp(
    lost,
    terms.filter((term) => !sealedKeys.has(keyOf(term))),
    objectionTo,
  );
}

/** Every way in which today's specs fall short of one sealed spec. */
export function compareSpec(sealed: SealedSpec, lock: Lock, specs: readonly CurrentSpec[]): Change[] {
  const behaviors = behaviorsIn(sealed.terms);
  const duties = new Map<CurrentSpec, Set<string>>();
  for (const behavior of behaviors) {
    for (const heir of heirsTo(behavior, sealed, lock, specs))
      duties.set(heir, (duties.get(heir) ?? new Set()).add(behavior));
  }
  const checked = new Set<SealedTerm>();
  const changes = [...duties].flatMap(([{ terms }, own]): Change[] => {
    const used = new Set(terms.flatMap(({ mentions, owner }) => [owner, ...mentions]));
    // The domain's invariants and its entities bind every call; other types only the specs that use them.
    const entities = new Set(
      sealed.terms
        .filter(({ text, kind }) => kind === 'declaration' && text.startsWith('entity '))
        .map(({ owner }) => owner),
    );
    const expected = sealed.terms.filter(({ owner }) =>
      behaviors.has(owner) ? own.has(owner) : owner === '' || entities.has(owner) || used.has(owner),
    );
    for (const term of expected) checked.add(term);
    return changesIn(expected, sealed, terms);
  });
  const sameFile = specs.filter(({ file }) => file === sealed.file);
  const inPlace = new Set(sameFile.flatMap(({ terms }) => terms).map(keyOf));
  const rest = sealed.terms.filter((term) => !checked.has(term) && !inPlace.has(keyOf(term)));
  if (rest.length === 0) return changes;
  // No sealed behavior depends on these, so they may be anywhere, and nothing added to them can promise less.
  const anywhere = specs.flatMap(({ terms }) => terms);
  return [...changes, ...changesIn(rest, sealed, anywhere).filter(({ before }) => before)];
}

export function compareWaivers(sealed: readonly SealedTerm[], waivers: readonly Term[]): Change[] {
  const [sealedKeys, keys] = [new Set(sealed.map(keyOf)), new Set(waivers.map(keyOf))];
  return pairUp(
    sealed.filter((term) => !keys.has(keyOf(term))),
    waivers.filter((term) => !sealedKeys.has(keyOf(term))),
    (): string => 'so less is checked',
  );
}
