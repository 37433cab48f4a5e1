import type { Dice } from './dice.js';
import type { Drawer, Reach } from './draw.js';
import { fit, hasValues, MISFIT, optionFor, type Shape, type ShapeOf } from './shape.js';
import { type Entry, isScalar, isSequence, partsIn, type Sequence, type Table, type Value } from './value.js';

/** Makes one small change to an input. The result may not fit its shape. */
export class Mutator {
  private neighbours: Value[] = [];
  private reach: Reach = 'small';

  constructor(
    private readonly dice: Dice,
    private readonly drawer: Drawer,
  ) {}

  mutate(input: Value, shape: Shape, reach: Reach): Value {
    [this.neighbours, this.reach] = [partsIn(input), reach];
    return this.changed(input, shape);
  }

  /** Often a copy from elsewhere in the input, since bugs gather where two values are equal. */
  private another(shape: Shape): Value {
    const { dice, neighbours } = this;
    for (let tries = dice.oneIn(2) ? 4 : 0; tries > 0; tries--) {
      const copy = fit(dice.pick(neighbours), shape);
      if (copy !== MISFIT) return copy;
    }
    return this.drawer.value(shape, this.reach, 1);
  }

  private changed(value: Value, shape: Shape): Value {
    const { dice } = this;
    if (shape.kind === 'union') {
      const option = optionFor(value, shape);
      return option && option.kind !== 'constant' && !dice.oneIn(5) ? this.changed(value, option) : this.another(shape);
    }
    if (isScalar(value) && dice.oneIn(3)) return this.another(shape);
    if (shape.kind === 'many') return this.many(value as Sequence, shape);
    if (shape.kind === 'row') return this.row(value as Sequence, shape);
    if (shape.kind === 'lookup' || shape.kind === 'record') return this.table(value as Table, shape);
    if (shape.kind === 'text') return this.text(value as string);
    if (shape.kind === 'integer') {
      const old = value as bigint;
      return dice.pick([old + 1n, old - 1n, old + 2n, old - 2n, old * 2n, old / 2n, -old, 0n, 1n]);
    }
    const old = Number(value);
    return shape.kind === 'number'
      ? dice.pick([old + 1, old - 1, old * 2, old / 2, Math.round(old), 0 - old, 0, 1])
      : this.another(shape);
  }

  private rearranged<Item>(items: readonly Item[], make: () => Item): Item[] {
    const { dice } = this;
    const [at, other] = [dice.below(items.length), dice.below(items.length)];
    const inserted = (item: Item): Item[] => items.toSpliced(dice.below(items.length + 1), 0, item);
    if (items.length === 0) return [make()];
    return dice.pick<() => Item[]>([
      () => items.toSpliced(at, 1),
      () => inserted(make()),
      () => inserted(items[at] as Item),
      () => items.with(at, make()),
      () => items.with(at, items[other] as Item).with(other, items[at] as Item),
      () => (dice.oneIn(2) ? items.slice(0, at) : items.slice(at)),
      () => (dice.oneIn(2) ? items.toReversed() : [...items, ...items.slice(at)]),
    ])();
  }

  private text(text: string): string {
    const { dice, drawer, reach } = this;
    if (dice.oneIn(8)) return dice.pick([text.toUpperCase(), text.toLowerCase(), ` ${text}`, `${text} `, '']);
    if (text.includes(' ') && dice.oneIn(3))
      return this.rearranged(text.split(' '), () => drawer.letter(reach)).join(' ');
    return this.rearranged([...text], () => drawer.letter(reach)).join('');
  }

  private many(value: Sequence, { item, isGrid }: ShapeOf<'many'>): Value {
    const { dice } = this;
    const { items } = value;
    const [first] = items;
    if (!hasValues(item)) return value;
    const at = dice.below(items.length);
    if (items.length > 0 && dice.oneIn(2)) return { ...value, items: items.with(at, this.changed(items[at], item)) };
    if (!isGrid || !isSequence(first) || dice.oneIn(2))
      return { ...value, items: this.rearranged(items, () => this.another(item)) };
    const columns = first.items.length > 0 ? this.rearranged([...first.items.keys()], () => 0) : [];
    return {
      ...value,
      items: (items as Sequence[]).map((row) => ({ ...row, items: columns.map((column) => row.items[column]) })),
    };
  }

  private row(value: Sequence, shape: ShapeOf<'row'>): Value {
    const { items } = value;
    const at = this.dice.below(items.length);
    const next = shape.items[items.length] ?? shape.rest;
    if (next && hasValues(next) && (items.length === 0 || this.dice.oneIn(4)))
      return { ...value, items: [...items, this.another(next)] };
    if (items.length > (shape.required ?? shape.items.length) && this.dice.oneIn(6))
      return { ...value, items: items.slice(0, -1) };
    const own = shape.items[at] ?? shape.rest;
    return own && items.length > 0 ? { ...value, items: items.with(at, this.changed(items[at], own)) } : value;
  }

  private table(value: Table, shape: ShapeOf<'lookup' | 'record'>): Value {
    const { dice } = this;
    const { entries } = value;
    const at = dice.below(entries.length);
    const [key, old] = entries[at] ?? [];
    const own = shape.kind === 'lookup' ? shape.value : shape.fields.find(({ name }) => name === key)?.shape;
    if (own && entries.length > 0 && !dice.oneIn(shape.kind === 'lookup' ? 2 : 6))
      return { ...value, entries: entries.with(at, [key, this.changed(old, own)]) };
    if (shape.kind === 'record')
      return dice.oneIn(2) ? { ...value, entries: entries.toSpliced(at, 1) } : this.another(shape);
    if (!hasValues(shape.key) || !hasValues(shape.value)) return value;
    return {
      ...value,
      entries: this.rearranged(entries, (): Entry => [this.another(shape.key), this.another(shape.value)]),
    };
  }
}
