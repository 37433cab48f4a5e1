import type * as fc from 'fast-check';
import { type Constants, integers, WORD_EDGES, weighted } from '../scalars.js';
import type { Dice } from './dice.js';
import { hasValues, type Shape, type ShapeOf } from './shape.js';
import { distinct, type Entry, isSequence, type Value } from './value.js';

/** Each allows all that those before it do. */
export type Reach = 'small' | 'ordinary' | 'extreme';

const FRACTIONS = [0.5, 0.1, 0.2, 0.3, 0.7, 1.5, 2.5, -0.5, -1.5, -2.5, 0.01, 1.1, 1.005, 2.675, 19.99, 1 / 3];
const FAR = [1e16, -1e16, 1e21, 1e-7, 1e308, -1e308, Number.MIN_VALUE, 0.49999999999999994];
const NOT_FINITE = [Number.NaN, Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
const LETTERS = {
  small: [...'aabbc A1'],
  ordinary: [...'abzAZ019   \t\n,.-_:/@()+'],
  extreme: [...'aA1 \r"\'\\$&*?[]{}<>%#=é²ßİ\u00a0\u0301😀'],
};
const ODD_TEXTS = ['constructor', '__proto__', '1e3', '0x10', '-1', '1.5', '007', '$&'];
const LONGEST = { small: 5, ordinary: 12, extreme: 6 };
const MAX_LENGTH_FROM_CODE = 130n;
/** An integer of JavaScript that was only seen in an example stays far from rounding. */
const WHOLE = { min: -(2n ** 33n), max: 2n ** 33n };

/** Draws values of a shape, weighted to edges and to the constants. */
export class Drawer {
  private readonly wide = new Map<string, fc.Arbitrary<bigint>>();
  private readonly letters: string[];
  private readonly lengths: number[];
  /** While it is set, there are only so many numbers and texts. */
  private few?: number;

  constructor(
    private readonly dice: Dice,
    private readonly constants: Constants,
  ) {
    this.letters = [...new Set(constants.texts.flatMap((text) => [...text]))];
    this.lengths = constants.integers.filter((each) => each > 0n && each <= MAX_LENGTH_FROM_CODE).map(Number);
  }

  /** One in which the same few numbers and texts recur, as the nodes of a graph do. */
  dense(shape: Shape): Value {
    this.few = 2 + this.dice.below(5);
    const value = this.value(shape, 'small');
    this.few = undefined;
    return value;
  }

  /** The shape must have values. */
  value(shape: Shape, reach: Reach, depth = 0): Value {
    const { dice } = this;
    const inner = (part: Shape): Value => this.value(part, reach, depth + 1);
    switch (shape.kind) {
      case 'constant':
        return shape.value;
      case 'boolean':
        return dice.oneIn(2);
      case 'integer':
        return this.integer(shape, reach);
      case 'number':
        return this.number(shape, reach);
      case 'text':
        return this.text(reach);
      case 'many':
        return { kind: shape.container, items: this.items(shape, reach, depth) };
      case 'row': {
        const { items, required = items.length, rest } = shape;
        const possible = items.every(hasValues) ? items.length : items.findIndex((item) => !hasValues(item));
        const count = dice.oneIn(3) ? required + dice.below(possible - required + 1) : possible;
        const more = rest && hasValues(rest) && count === items.length ? Array<Shape>(dice.below(4)).fill(rest) : [];
        return { kind: shape.container, items: [...items.slice(0, count), ...more].map(inner) };
      }
      case 'lookup': {
        const length =
          hasValues(shape.key) && hasValues(shape.value)
            ? this.few
              ? 2 * this.few
              : this.length(reach, depth + 1)
            : 0;
        const entries = Array.from({ length }, (): Entry => [inner(shape.key), inner(shape.value)]);
        return { kind: shape.container, entries: distinct(entries, ([key]) => key) };
      }
      case 'record': {
        const fields = shape.fields.filter((field) => hasValues(field.shape) && !(field.isOptional && dice.oneIn(3)));
        return {
          kind: shape.container,
          name: shape.name,
          entries: fields.map((field) => [field.name, inner(field.shape)]),
        };
      }
      case 'union':
        return this.value(dice.pick(shape.options.filter(hasValues)), reach, depth);
    }
  }

  letter(reach: Reach): string {
    const { dice, letters } = this;
    return dice.pick(letters.length > 0 && dice.below(3) > 0 ? letters : LETTERS[reach]);
  }

  private length(reach: Reach, depth: number): number {
    const { dice, lengths } = this;
    const isLong = reach !== 'small' && depth <= 1 && lengths.length > 0 && dice.oneIn(12);
    return isLong ? dice.pick(lengths) + dice.below(3) - 1 : dice.below(depth <= 1 ? LONGEST[reach] + 1 : 4);
  }

  private items({ item, container, isGrid }: ShapeOf<'many'>, reach: Reach, depth: number): Value[] {
    const length = hasValues(item) ? this.length(reach, isGrid ? depth + 1 : depth) : 0;
    const items = Array.from({ length }, () => this.value(item, reach, depth + 1));
    const [first] = items;
    if (isGrid && item.kind === 'many' && isSequence(first))
      return items.map(() => ({
        kind: item.container,
        items: first.items.map(() => this.value(item.item, reach, depth + 2)),
      }));
    if (container === 'set') return distinct(items, (each) => each);
    return /^(?:integer|number)$/.test(item.kind) && this.dice.oneIn(3)
      ? items.sort((a, b) => Number(a) - Number(b))
      : items;
  }

  private integer({ min, max }: { min?: bigint; max?: bigint }, reach: Reach): bigint {
    const { dice, constants } = this;
    if (reach === 'extreme' && dice.oneIn(2)) {
      const arbitrary =
        this.wide.get(`${min} ${max}`) ??
        weighted(
          [1, integers({ min, max }, constants)],
          [
            2,
            WORD_EDGES.flatMap((edge) => [edge - 1n, edge, edge + 1n, edge + 3n]).filter(
              (each) => each >= (min ?? each) && each <= (max ?? each),
            ),
          ],
        );
      this.wide.set(`${min} ${max}`, arbitrary);
      return dice.from(arbitrary);
    }
    const written = constants.integers.length > 0 && dice.oneIn(reach === 'small' ? 8 : 3);
    const size = written
      ? dice.pick(constants.integers) + BigInt(dice.below(3) - 1)
      : BigInt(dice.below(reach === 'small' || dice.oneIn(2) ? 11 : dice.pick([30, 130, 1100])));
    const value = this.few ? BigInt(dice.below(this.few)) : dice.oneIn(8) ? -size : size;
    return value < (min ?? value) ? (min as bigint) : value > (max ?? value) ? (max as bigint) : value;
  }

  private number({ only }: ShapeOf<'number'>, reach: Reach): number {
    const { dice, constants } = this;
    if (only === 'whole') return Number(this.integer(WHOLE, reach));
    if (reach === 'extreme' && dice.oneIn(3)) return dice.pick(only ? FAR : [...FAR, ...NOT_FINITE, ...NOT_FINITE, -0]);
    if (!dice.oneIn(reach === 'small' ? 6 : 2)) return Number(this.integer({}, reach));
    return dice.oneIn(3) ? dice.below(20_000) / 100 : dice.pick([...FRACTIONS, ...constants.fractions]);
  }

  private text(reach: Reach): string {
    const { dice, constants } = this;
    const word = (): string =>
      constants.texts.length > 0 && dice.oneIn(3) ? dice.pick(constants.texts) : this.letter(reach);
    if (this.few) return 'abcdef'.charAt(dice.below(this.few));
    if (reach === 'extreme' && dice.oneIn(10)) return dice.pick(ODD_TEXTS);
    if (constants.texts.length > 0 && dice.oneIn(3)) return dice.pick(constants.texts);
    const length = this.length(reach, 0);
    return Array.from({ length }, length > 5 ? () => this.letter(reach) : word).join('');
  }
}
