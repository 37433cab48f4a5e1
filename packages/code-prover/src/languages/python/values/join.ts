import { BOOL, FLOAT, INT, optional, type RecordType, STRING, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import {
  absencesOf,
  arrayOf,
  EXACT,
  innerOf,
  isDict,
  isNever,
  isNumber,
  isText,
  isTuple,
  keyOf,
  MISSING,
  mapParts,
  NEVER,
  nameOf,
  partsOf,
  traitsOf,
  withTraits,
} from './types.js';

function boundOf(type: Type): bigint | undefined {
  return type.kind === 'bool' ? 1n : traitsOf(type).intBound;
}

function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

function joinScalars(a: Type, b: Type): Type | undefined {
  const [ofA, ofB] = [traitsOf(a), traitsOf(b)];
  if (ofA.class && ofA.class === ofB.class) return a;
  if (a.kind === 'bool' && b.kind === 'bool') return BOOL;
  const mayBeSubclass = [a, b].some(
    (type) => type.kind === 'bool' || traitsOf(type).class || traitsOf(type).mayBeSubclass,
  );
  if (isText(a) && isText(b)) return withTraits(STRING, { mayBeSubclass });
  if (!isNumber(a) || !isNumber(b)) return undefined;
  const [first, second] = [boundOf(a), boundOf(b)];
  if (a.kind !== 'float' && b.kind !== 'float') {
    const intBound = first === undefined || second === undefined ? undefined : larger(first, second);
    return withTraits(INT, { intBound, mayBeSubclass, isNatural: ofA.isNatural && ofB.isNatural });
  }
  const bound = larger(first ?? (a.kind === 'int' ? EXACT : -1n), second ?? (b.kind === 'int' ? EXACT : -1n));
  return bound < 0n ? FLOAT : withTraits(FLOAT, { intBound: bound > EXACT ? EXACT : bound, mayBeSubclass });
}

function joinRecords(a: RecordType, b: RecordType): Type | undefined {
  const [ofA, ofB] = [traitsOf(a), traitsOf(b)];
  const key = ofA.key && ofB.key && tryJoin(ofA.key, ofB.key);
  if (ofA.class !== ofB.class || isDict(a) !== isDict(b) || (isDict(a) && !key)) return undefined;
  const fields = new Map<string, Type>();
  for (const name of new Set([...b.fields.keys(), ...a.fields.keys()])) {
    const joined = tryJoin(a.fields.get(name) ?? MISSING, b.fields.get(name) ?? MISSING);
    if (!joined) return undefined;
    fields.set(name, joined);
  }
  return withTraits({ ...b, fields }, { key });
}

function containerOf(type: Type): string | undefined {
  if (type.kind === 'array') return traitsOf(type).container ?? 'list';
  return isTuple(type) && !traitsOf(type).class ? 'tuple' : undefined;
}

function joinSequences(a: Type, b: Type): Type | undefined {
  const [first, second] = [containerOf(a), containerOf(b)];
  if (!first || !second || (first === 'set') !== (second === 'set')) return undefined;
  const element = [...partsOf(a), ...partsOf(b)].reduce<Type | undefined>(
    (all, next) => all && tryJoin(all, next),
    NEVER,
  );
  return (
    element &&
    arrayOf(
      element,
      first === second ? (traitsOf(a).container ?? (first === 'tuple' ? 'tuple' : undefined)) : 'sequence',
    )
  );
}

/** The narrowest type that holds the values of both. An int that meets a float becomes one, and is marked. */
export function tryJoin(a: Type, b: Type): Type | undefined {
  if (isNever(a) || isNever(b)) return isNever(a) ? b : a;
  if (a.kind === 'optional' || b.kind === 'optional') {
    const inner = tryJoin(innerOf(a), innerOf(b));
    return inner && optional(inner, ...new Set([...absencesOf(a), ...absencesOf(b)]));
  }
  if (a.kind === 'record' && b.kind === 'record' && !(a.isTuple && a.fields.size !== b.fields.size))
    return joinRecords(a, b);
  return containerOf(a) ? joinSequences(a, b) : joinScalars(a, b);
}

export function join(types: readonly Type[]): Type {
  return types.reduce((all, next) => {
    const joined = tryJoin(all, next);
    if (joined) return joined;
    throw new Unsupported(`a value that is ${nameOf(all)} or ${nameOf(next)}`, undefined, 'keep it to one type');
  }, NEVER);
}

/** Whether code that was lowered for `declared` means the same on a value of type `actual`. */
export function fits(actual: Type, declared: Type): boolean {
  const joined = tryJoin(actual, declared);
  return joined !== undefined && keyOf(joined) === keyOf(declared);
}

const BOUNDS = [0n, 2n ** 10n, 2n ** 26n, EXACT];

/** Rounds the bounds up, so that joining again and again comes to an end. */
export function widened(type: Type): Type {
  const { intBound } = traitsOf(type);
  if (type.kind === 'int') return withTraits(type, { intBound: undefined, isNatural: undefined });
  if (intBound !== undefined) return withTraits(type, { intBound: BOUNDS.find((bound) => bound >= intBound) });
  return mapParts(type, widened);
}
