import type { Type } from './model.js';
import { ANY, BOOLEAN, DECIMAL, DURATION, INT, NULL, STRING, TIMESTAMP } from './type-tools.js';

type Maker = (first: Type, second: Type) => Type;

const TABLE: [string, Maker][] = [
  ['String Text Str', (): Type => STRING],
  ['Int Integer Long BigInt', (): Type => INT],
  ['Decimal Float Double Number', (): Type => DECIMAL],
  ['Boolean Bool', (): Type => BOOLEAN],
  ['Timestamp DateTime Date Instant', (): Type => TIMESTAMP],
  ['Duration', (): Type => DURATION],
  ['Null', (): Type => NULL],
  ['Any Unknown JSON Object Bytes Binary Function Void Unit', (): Type => ANY],
  ['List Array', (element: Type): Type => ({ kind: 'list', element, isSet: false })],
  ['Set', (element: Type): Type => ({ kind: 'list', element, isSet: true })],
  ['Map Record Dict', (key: Type, value: Type): Type => ({ kind: 'map', key, value })],
  ['Optional Option Maybe', (inner: Type): Type => ({ kind: 'optional', inner })],
];

/** Strings with the format of the same name. */
export const FORMAT_TYPES = ['UUID', 'Email', 'URL'];

export const BUILT_IN_TYPE_NAMES = [...TABLE.flatMap(([names]) => names.split(' ')), ...FORMAT_TYPES];

const MAKERS = new Map(
  TABLE.flatMap(([names, make]) =>
    names
      .toLowerCase()
      .split(' ')
      .map((name): [string, Maker] => [name, make]),
  ),
);

export function builtInType(name: string, [first = ANY, second = ANY]: Type[]): Type | undefined {
  return MAKERS.get(name.toLowerCase())?.(first, second);
}
