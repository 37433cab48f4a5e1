import type { Json } from '@isl-lang/evidence';
import { valueText } from '@isl-lang/evidence/internal/text';
import type { Model, Solver } from '../solver/types.js';
import type { Formula } from '../terms/term.js';
import { declaredClaims, validityOf } from './claims.js';
import type { Atom } from './encoding/atom.js';
import { Encoder } from './encoding/encoder.js';
import { isRealState } from './encoding/state.js';
import { is } from './encoding/value.js';
import type { World } from './encoding/world.js';
import { isPlain, isShort, isSpelledOut, readAtom, termsOf } from './witness-values.js';

/** A call, or a value of a type, as far as the clauses read it. */
export interface Witness {
  input?: Json;
  result?: Json;
  /** The rows and other values, by how a clause would name them. */
  values: Record<string, Json>;
}

export interface Wanted {
  assertions: readonly Formula[];
  /** Formulas to read from the model. */
  values?: readonly Formula[];
}

const MAX_SHOWN_LENGTH = 1000;

function labelOf({ place: { label, origin } }: Atom): string {
  return origin === 'before' ? `old(${label})` : label;
}

/** Finds values that make the assertions true, and that are valid, small and round where they can be. */
export async function findWitness(
  world: World,
  { assertions, values = [] }: Wanted,
  solver: Solver,
): Promise<{ witness: Witness; model: Model } | undefined> {
  const declared = declaredClaims(new Encoder(world, 'open'), ['input', 'result', 'before', 'after', 'subject']);
  const strict = new Encoder(world, 'strict');
  const atoms = world.atoms.filter(({ place }) => place.origin !== 'guess');
  const validities = new Map(atoms.map((atom) => [atom, is(validityOf(atom, strict), 'true', 'false')]));
  const shown = world.atoms.filter(({ place }) => place.origin !== 'guess');
  const required = [...assertions, isRealState(world), ...shown.map(isSpelledOut), ...world.facts];
  const asked = [...values, ...validities.values(), ...shown.flatMap(termsOf)];
  const modelOf = async (wishes: Formula[]): Promise<Model | undefined> => {
    const answer = await solver.check({ assertions: [...new Set([...required, ...wishes])], values: asked });
    return answer.status === 'sat' ? answer.model : undefined;
  };
  const granted: Formula[] = [];
  const wishes = [
    [declared.map(({ holds }) => holds)],
    [0, 2, 6].map((places) => shown.map((atom) => isPlain(atom, places))),
    [shown.map(isShort)],
  ];
  const ideal = await modelOf(wishes.flatMap(([first = []]) => first));
  let model = ideal ?? (await modelOf([]));
  if (!model) return undefined;
  for (const alternatives of ideal ? [] : wishes) {
    for (const wish of alternatives) {
      const better = await modelOf([...granted, ...wish]);
      if (!better) continue;
      model = better;
      granted.push(...wish);
      break;
    }
  }
  const witness: Witness = { values: {} };
  for (const atom of shown.filter(({ depth }) => depth === 0)) {
    const { origin } = atom.place;
    const value = readAtom(atom, model, validities);
    if (origin === 'input' || origin === 'result') witness[origin] = value;
    else witness.values[labelOf(atom)] = value;
  }
  return { witness, model };
}

/** `input = { amount: 101 }, old(Account.lookup(source)) = { balance: 0 }` */
export function witnessText({ input, result, values }: Witness): string {
  return Object.entries({ input, result, ...values })
    .flatMap(([name, value]) => (value === undefined ? [] : [`${name} = ${valueText(value, MAX_SHOWN_LENGTH)}`]))
    .join(', ');
}
