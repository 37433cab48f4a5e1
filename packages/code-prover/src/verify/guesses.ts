import type { Expr } from '../ir/program.js';
import type { Data, RecordType, Scalar, Type } from '../ir/types.js';
import { expressionsIn, subexpressionsOf } from '../ir/walk.js';
import type { Goal } from './goal.js';

/** Each allows all that those before it do. */
export type Reach = 'small' | 'ordinary' | 'extreme';

const FRACTIONS = [0.5, 0.1, 0.2, 0.3, 1.5, 2.5, -0.5, -1.5, 0.01, 0.07, 1.1, 19.99, 1.005];
const LARGE = [8, 16, 31, 32, 53, 63, 64].flatMap((bits) =>
  [-1n, 0n, 1n].flatMap((step) => [1n, -1n].map((sign) => sign * ((1n << BigInt(bits)) + step))),
);
const SPECIAL = [
  Number.NaN,
  Number.POSITIVE_INFINITY,
  Number.NEGATIVE_INFINITY,
  -0,
  Number.MAX_VALUE,
  -Number.MAX_VALUE,
  Number.MIN_VALUE,
  1e21,
  1e-7,
  -1e-20,
];
const WORDS = ['', 'a', 'b', 'ab', ' '];

export function constantsIn(expressions: readonly Expr[]): Scalar[] {
  return [
    ...new Set(
      expressions.flatMap((expr) => (expr.kind === 'literal' && expr.value !== null ? (expr.value ?? []) : [])),
    ),
  ];
}

/** Draws inputs from the types and the constants of a goal. The same goal always gets the same ones. */
export class Guesser {
  private state = 0x2f6e2b1;
  private readonly numbers: number[];
  private readonly words: string[];
  private only?: number | bigint;

  constructor(private readonly goal: Goal) {
    const { procedure, ensures } = goal.contract;
    const constants = constantsIn([
      ...subexpressionsOf(...goal.assumes, ...ensures.map(({ expr }) => expr)),
      ...expressionsIn(procedure.body),
    ]);
    const written = constants.filter((each) => typeof each === 'number' || typeof each === 'bigint').map(Number);
    this.numbers = [
      0,
      ...written
        .filter((each) => Math.abs(each) < 2 ** 31)
        .flatMap((each) => [each, each + 1, each - 1, ...(each > 100 ? [each + 2, 2 * each] : [])]),
    ];
    this.words = [...WORDS, ...constants.filter((each) => typeof each === 'string')];
  }

  private below(count: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  private number(reach: Reach, size: number): number {
    const kind = this.below(reach === 'small' ? 3 : 6);
    if (kind < 3) return this.below(size + 1) * (this.below(5) === 0 ? -1 : 1) || 0;
    return kind < 5 ? this.pick(this.numbers) : this.below(1000);
  }

  private value(type: Type, reach: Reach, size: number): Data {
    if ('oneOf' in type && type.oneOf?.length) return this.pick(type.oneOf);
    const isExtreme = reach === 'extreme' && this.below(2) === 0;
    switch (type.kind) {
      case 'bool':
        return this.below(2) === 0;
      case 'string':
        return this.pick(this.words) + (this.below(4) === 0 ? this.pick(isExtreme ? ['é', '😀'] : this.words) : '');
      case 'int': {
        const drawn = this.only ?? (isExtreme ? this.pick(LARGE) : this.number(reach, size));
        const value = typeof drawn === 'bigint' ? drawn : BigInt(Math.trunc(drawn) % 2 ** 64 || 0);
        const { min = value, max = value } = type;
        return value < min ? min : value > max ? max : value;
      }
      case 'float':
        if (this.only !== undefined) return Number(this.only);
        if (isExtreme) return this.below(2) === 0 ? this.pick(SPECIAL) : Number(this.pick(LARGE));
        return reach !== 'small' && this.below(4) === 0 ? this.pick(FRACTIONS) : this.number(reach, size);
      case 'optional':
        if (!type.isAlwaysAbsent && (type.absences.length === 0 || this.below(3) > 0))
          return this.value(type.inner, reach, size);
        return this.pick(type.absences) === 'null' ? null : undefined;
      case 'array': {
        const items = Array.from({ length: Number(type.length ?? this.below(Math.min(size, 6) + 1)) }, () =>
          this.value(type.element, reach, size),
        );
        return this.below(3) === 0 && /int|float/.test(type.element.kind)
          ? items.sort((a, b) => Number(a) - Number(b))
          : items;
      }
      case 'record':
        return this.record(type, reach, size);
    }
  }

  private record({ fields, variants }: RecordType, reach: Reach, size: number): Data {
    const own = variants ? this.pick(variants).fields : fields;
    return new Map(
      [...fields.keys()].map((name) => [
        name,
        own.has(name) ? this.value(own.get(name) as Type, reach, size) : undefined,
      ]),
    );
  }

  /** Inputs in which all numbers are one value, since bugs gather where two are equal. */
  *uniform(reach: Reach): Generator<Data[]> {
    for (const only of reach === 'extreme'
      ? [...LARGE, ...SPECIAL]
      : [...FRACTIONS, ...new Set(this.numbers)].slice(0, 60)) {
      this.only = only;
      const data = this.goal.inputs.map(({ type }) => this.value(type, 'small', 3));
      this.only = undefined;
      yield data;
    }
  }

  /** The first are the smallest. With `near`, each is one of those with one input changed. */
  *draw(count: number, reach: Reach, near: readonly (readonly Data[])[] = []): Generator<Data[]> {
    const { inputs } = this.goal;
    for (let at = 0; at < (inputs.length > 0 ? count : 1); at++) {
      const fresh = inputs.map(({ type }) => this.value(type, reach, Math.min(Math.ceil(at / 3), 12)));

      const [base, changed] = [near.length > 0 && at % 2 === 0 ? this.pick(near) : fresh, this.below(inputs.length)];
      yield base.map((value, place) => (place === changed ? fresh[place] : value));
    }
  }
}

/** 0 for small integers, 1 for other everyday values, 2 for very large or small ones, and 3 for NaN and infinities. */
export function strangeness(data: Data): number {
  if (data instanceof Map || Array.isArray(data)) return Math.max(0, ...[...data.values()].map(strangeness));
  if (typeof data !== 'number' && typeof data !== 'bigint') return 0;
  const size = Math.abs(Number(data));
  if (typeof data === 'number' && !Number.isFinite(data)) return 3;
  if (size >= 2 ** 31 || (size > 0 && size < 1e-6) || Object.is(data, -0)) return 2;
  return Number.isInteger(size) && size <= 1000 ? 0 : 1;
}
