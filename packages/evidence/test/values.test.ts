import { runInNewContext } from 'node:vm';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { encodeValue, normalizeValue } from '../src/values.js';

class Id {
  toJSON(): string {
    return 'id-1';
  }
}

class Sealed {
  readonly #amount = 1;
  get amount(): number {
    return this.#amount;
  }
}

it.each<[string, unknown, unknown]>([
  ['undefined', undefined, null],
  ['an undefined field', { a: undefined, b: [undefined] }, { b: [null] }],
  ['negative zero', -0, 0],
  ['NaN', Number.NaN, { $isl: 'number', value: 'NaN' }],
  ['an infinity', -Infinity, { $isl: 'number', value: '-Infinity' }],
  ['an unsafe integer', 2 ** 53, { $isl: 'number', value: '9007199254740992' }],
  ['a bigint', 5n, { $isl: 'bigint', value: '5' }],
  ['a date of another realm', runInNewContext('new Date(0)'), { $isl: 'date', value: '1970-01-01T00:00:00.000Z' }],
  ['a set', new Set([1]), { $isl: 'set', value: [1] }],
  ['a map', new Map([[1, 'a']]), { $isl: 'map', value: [[1, 'a']] }],
  ['bytes', Buffer.from([1, 2]), [1, 2]],
  ['an instance with toJSON', new Id(), 'id-1'],
  ['an error', Object.assign(new TypeError('no'), { code: 7 }), { name: 'TypeError', message: 'no', code: 7 }],
  ['data that looks like a tag', { $isl: 'redacted' }, { $isl: 'object', value: [['$isl', 'redacted']] }],
])('encodes %s', (_, value, encoded) => {
  expect(encodeValue(value)).toStrictEqual(encoded);
});

it.each<[string, () => unknown]>([
  ['a function', () => () => 1],
  ['an invalid date', () => new Date(Number.NaN)],
  ['a promise', () => Promise.resolve()],
  ['private fields', () => new Sealed()],
  ['a getter that throws', () => Object.defineProperty({}, 'a', { enumerable: true, get: () => JSON.parse('{') })],
  ['a huge array', () => new Array(2 ** 31)],
])('marks %s as opaque', (_, make) => {
  expect(encodeValue(make())).toMatchObject({ $isl: 'opaque' });
});

it('cuts a cycle, but not a shared value', () => {
  const shared = { n: 1 };
  const root: Record<string, unknown> = { a: shared, b: shared };
  root.self = root;
  expect(encodeValue(root)).toEqual({ a: shared, b: shared, self: { $isl: 'opaque', value: 'a circular reference' } });
});

it('ends on very deep values, and on objects that all refer to each other', () => {
  const deep = Array.from({ length: 100_000 }).reduce((inner) => [inner], []);
  expect(JSON.stringify(encodeValue(deep))).toContain('nested deeper');
  const nodes = Array.from({ length: 30 }, (): unknown[] => []);
  for (const node of nodes) node.push(...nodes);
  expect((encodeValue(nodes) as unknown[]).at(-1)).toEqual({ $isl: 'opaque', value: 'too large to record' });
});

it('keeps a field named __proto__ as a field', () => {
  expect(JSON.stringify(encodeValue(JSON.parse('{"__proto__":{"a":1}}')))).toBe('{"__proto__":{"a":1}}');
});

it('gives, for any value, JSON that survives a file and normalising', () => {
  const exotic = { withBigInt: true, withDate: true, withMap: true, withSet: true, withTypedArray: true };
  fc.assert(
    fc.property(fc.anything({ ...exotic, withBoxedValues: true, withNullPrototype: true }), (value) => {
      const encoded = encodeValue(value);
      expect(JSON.parse(JSON.stringify(encoded))).toEqual(encoded);
      expect(normalizeValue(encoded)).toEqual(encoded);
    }),
  );
});

it('does not vouch for a large integer in trace data', () => {
  expect(normalizeValue([2 ** 60, 1n])).toEqual([2 ** 60, { $isl: 'bigint', value: '1' }]);
});

const opaque = (value: string) => ({ $isl: 'opaque', value });
const nested = (levels: number, core: unknown) => Array.from({ length: levels }).reduce((inner) => [inner], core);
const instance = (prototype: object, fields = {}) => Object.assign(Object.create(prototype), fields);
const EPOCH = { $isl: 'date', value: '1970-01-01T00:00:00.000Z' };

class Account extends Sealed {
  id = 1;
  close(): void {}
}

it.each<[string, unknown, unknown]>([
  ['simple values', [true, 'a', null, 1.5, Number.MAX_SAFE_INTEGER], [true, 'a', null, 1.5, Number.MAX_SAFE_INTEGER]],
  ['boxed values', [Object('a'), Object(1), Object(false)], ['a', 1, false]],
  [
    'a decimal',
    instance({ [Symbol.toStringTag]: 'Decimal', toString: () => '0.10' }),
    { $isl: 'decimal', value: '0.10' },
  ],
  ['a module', { [Symbol.toStringTag]: 'Module', a: 1 }, { a: 1 }],
  ['empty objects', [{}, Object.create(null)], [{}, {}]],
  ['a symbol', Symbol('a'), opaque('a symbol')],
  ['a DataView', new DataView(new ArrayBuffer(1)), opaque('a DataView')],
  ['an invalid date', new Date(Number.NaN), opaque('an invalid Date')],
  ['a pattern with a field', Object.assign(/a/, { a: 1 }), opaque('a RegExp')],
  ['private fields', new Sealed(), opaque('an instance with no public fields')],
  ['a toJSON that throws', instance({ toJSON: () => JSON.parse('{') }), opaque('a value that threw when read')],
  ['too many bytes', new Uint8Array(2_000_000), opaque('too large to record')],
  ['an object with a length', { length: 1e9 }, { length: 1e9 }],
  ['100 levels', nested(100, 1), nested(100, 1)],
  ['101 levels', nested(101, 1), nested(100, opaque('nested deeper than 100 levels'))],
  ['an inherited getter, without calling it', new Account(), { id: 1, amount: opaque('a getter') }],
  [
    'a field that hides a getter',
    Object.defineProperty(new Sealed(), 'amount', { value: 2, enumerable: true }),
    { amount: 2 },
  ],
  ['only the own fields of an instance', instance({ name: 'a' }, { id: 1 }), { id: 1 }],
  ['a plain object with toJSON', { a: 1, toJSON: () => 2 }, { a: 1, toJSON: opaque('a function') }],
  ['an instance whose toJSON is data', instance({}, { toJSON: 1 }), { toJSON: 1 }],
  ['a toJSON that gives a date', instance({ toJSON: () => new Date(0) }, { a: 1 }), EPOCH],
  [
    'the simple fields that toJSON leaves out',
    instance(
      { toJSON: () => ({ id: 2 }) },
      { id: 1, a_b: 'a', n: 1, on: true, big: 1n, at: new Date(0), _own: 1, $own: 1, db: {} },
    ),
    { id: 2, a_b: 'a', n: 1, on: true, big: { $isl: 'bigint', value: '1' }, at: EPOCH },
  ],
])('records %s', (_, value, encoded) => {
  expect(encodeValue(value)).toStrictEqual(encoded);
});

it('counts the values so far against the limit on size', () => {
  const last = (encodeValue([1, 2, 3, new Uint8Array(1_999_998)]) as unknown[])[3];
  expect(Array.isArray(last) ? 'recorded' : last).toEqual(opaque('too large to record'));
});

it('normalises as deep as it encodes', () => {
  expect(normalizeValue(nested(100, 1))).toEqual(nested(100, 1));
});
