import type { BoundExpression, Type } from '@isl-lang/isl-parser';
import { isOptional } from '@isl-lang/isl-parser/internal';
import { equal } from './operators.js';
import {
  allOf,
  anyOf,
  choose,
  decimal,
  each,
  GUESS,
  is,
  isWhole,
  just,
  type Kind,
  NO,
  number,
  type Shape,
  text,
  truth,
  type Value,
  YES,
} from './value.js';

export interface Validation {
  /** The answer of a constraint on the value. Without it, constraints are left out. */
  check?(constraint: BoundExpression): Value;
  /** Asks about all of the value, with its invariants. Otherwise its parts are left to claims of their own. */
  isDeep: boolean;
}

export function constant(value: string | number | boolean): Value {
  if (typeof value === 'boolean') return value ? YES : NO;
  return typeof value === 'number' ? number(decimal(String(value))) : text(value);
}

const KINDS: Record<string, { valid: Kind[]; open?: Kind[] }> = {
  string: { valid: ['string', 'instant'] },
  decimal: { valid: ['number'], open: ['string'] },
  boolean: { valid: ['true', 'false'] },
  timestamp: { valid: ['instant', 'number'], open: ['string'] },
  duration: { valid: ['duration', 'number'], open: ['string'] },
  null: { valid: ['null'] },
  list: { valid: ['list'] },
  record: { valid: ['record'] },
  map: { valid: ['record'] },
};

function isOneOf(shape: Shape, values: (string | number | boolean)[]): Value {
  return truth(is(anyOf(...values.map((value) => equal(just(shape), constant(value)))), 'true'));
}

function hasKind(shape: Shape, type: Type, { isDeep }: Validation): Value {
  if (isDeep && shape.kind === 'other') return GUESS;
  if (type.kind === 'int') return shape.kind === 'number' ? truth(isWhole(shape.term)) : NO;
  if (type.kind === 'literal') return isOneOf(shape, [type.value]);
  // A member's name is read as its value only where the enum is the declared type.
  if (type.kind === 'enum')
    return isOneOf(shape, [...new Set([...type.members.values(), ...(isDeep ? type.members.keys() : [])])]);
  const { valid = [], open = [] } = KINDS[type.kind] ?? {};
  if (!valid.includes(shape.kind)) return open.includes(shape.kind) ? GUESS : NO;
  return isDeep && (shape.kind === 'list' || shape.kind === 'record') ? GUESS : YES;
}

export function validity(value: Value, type: Type, how: Validation): Value {
  switch (type.kind) {
    case 'any':
      return YES;
    case 'optional':
      return choose(is(value, 'null'), YES, validity(value, type.inner, how));
    case 'union':
      return anyOf(...type.options.map((option) => validity(value, option, how)));
    case 'refined': {
      const claims = type.constraints.map(({ check }) => (how.check ? (check ? how.check(check) : GUESS) : YES));
      const meets = allOf(...claims, how.isDeep && type.invariants.length > 0 ? GUESS : YES);
      return allOf(
        validity(value, type.base, how),
        isOptional(type.base) ? choose(is(value, 'null'), YES, meets) : meets,
      );
    }
    default:
      return each(value, (shape) => hasKind(shape, type, how));
  }
}
