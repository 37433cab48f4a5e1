import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Data, Type } from '../ir/types.js';
import type { Context } from './context.js';
import { type Float, floatConstant } from './floats/float.js';
import { choose as chooseFloat } from './floats/operations.js';
import * as exact from './numbers/exact.js';
import { constant, knownValue, type Num } from './numbers/exact.js';
import { chooseText, type Text, textConstant } from './texts.js';

export type Bool = { kind: 'bool'; holds: Formula };
export type Optional = { kind: 'optional'; isPresent: Formula; isUndefined: Formula; inner: Value };
export type Fields = { kind: 'record'; fields: ReadonlyMap<string, Value> };

export interface List {
  kind: 'array';
  length: Num;
  /** Gives any value for an index out of range. */
  at(index: Num): Value;
  /** Set if the length is known. */
  items?: readonly Value[];
  /** How it was made from others, which tells its sum. */
  origin?:
    | { kind: 'concat'; first: List; second: List }
    | { kind: 'set'; whole: List; index: Num; item: Value }
    | { kind: 'filled'; item: Value }
    | { kind: 'choice'; condition: Formula; whenTrue: List; whenFalse: List };
}

/** What an expression comes to, for all inputs at once. Where all of it is known, it is a concrete value. */
export type Value = Bool | Num | Float | Text | Optional | List | Fields;

export function bool(holds: Formula): Bool {
  return { kind: 'bool', holds };
}

export function some(inner: Value): Optional {
  return { kind: 'optional', isPresent: smt.TRUE, isUndefined: smt.FALSE, inner };
}

/** Remembers its items, since an array that many branches change would be read once for each path. */
export function list(length: Num, at: (index: Num) => Value, origin?: List['origin']): List {
  const seen = new WeakMap<Num, Value>();
  return {
    kind: 'array',
    length,
    origin,
    at: (index: Num): Value => seen.get(index) ?? (seen.set(index, at(index)).get(index) as Value),
  };
}

export function listOf(context: Context, items: readonly Value[], otherwise: () => Value): List {
  const at = (index: Num): Value => {
    const known = knownValue(index);
    if (known !== undefined || items.length === 0) return items[Number(known)] ?? otherwise();
    return items.reduce((other, item, place) =>
      choose(context, exact.equal(index, constant(BigInt(place))), item, other),
    );
  };
  return { ...list(constant(BigInt(items.length)), at), items };
}

export function fieldsOf<Part>(parts: ReadonlyMap<string, Part>, make: (part: Part, name: string) => Value): Fields {
  return { kind: 'record', fields: new Map([...parts].map(([name, part]) => [name, make(part, name)])) };
}

/** Without `data`, some value of the type's shape. */
export function fromData(context: Context, type: Type, data?: Data): Value {
  switch (type.kind) {
    case 'bool':
      return bool(smt.bool(data === true));
    case 'int':
      return constant((data ?? 0n) as bigint);
    case 'float':
      return floatConstant((data ?? 0) as number);
    case 'string':
      return textConstant((data ?? '') as string);
    case 'optional': {
      const [isPresent, isUndefined] = [smt.bool(data !== null && data !== undefined), smt.bool(data === undefined)];
      return { kind: 'optional', isPresent, isUndefined, inner: fromData(context, type.inner, data) };
    }
    case 'array': {
      const items = ((data ?? []) as Data[]).map((item) => fromData(context, type.element, item));
      return listOf(context, items, () => fromData(context, type.element));
    }
    case 'record':
      return fieldsOf(type.fields, (field, name) =>
        fromData(context, field, (data as Map<string, Data> | undefined)?.get(name)),
      );
  }
}

function chooseList(context: Context, condition: Formula, a: List, b: List): List {
  const origin = { kind: 'choice', condition, whenTrue: a, whenFalse: b } as const;
  if (a.items?.length === 0 || b.items?.length === 0)
    return list(exact.choose(context, condition, a.length, b.length), (a.items?.length === 0 ? b : a).at, origin);
  const at = (index: Num): Value => choose(context, condition, a.at(index), b.at(index));
  return list(exact.choose(context, condition, a.length, b.length), at, origin);
}

/** The two have one shape. */
export function choose(context: Context, condition: Formula, a: Value, b: Value): Value {
  if (condition === smt.TRUE || a === b) return a;
  if (condition === smt.FALSE) return b;
  switch (a.kind) {
    case 'bool':
      return bool(smt.ite(condition, a.holds, (b as Bool).holds));
    case 'int':
      return exact.choose(context, condition, a, b as Num);
    case 'float':
      return chooseFloat(context, condition, a, b as Float);
    case 'string':
      return chooseText(context, condition, a, b as Text);
    case 'optional': {
      const other = b as Optional;
      const side = a.isPresent === smt.FALSE ? smt.FALSE : other.isPresent === smt.FALSE ? smt.TRUE : condition;
      return {
        kind: 'optional',
        isPresent: smt.ite(condition, a.isPresent, other.isPresent),
        isUndefined: smt.ite(condition, a.isUndefined, other.isUndefined),
        inner: choose(context, side, a.inner, other.inner),
      };
    }
    case 'array':
      return chooseList(context, condition, a, b as List);
    case 'record':
      return fieldsOf(a.fields, (field, name) =>
        choose(context, condition, field, (b as Fields).fields.get(name) as Value),
      );
  }
}
