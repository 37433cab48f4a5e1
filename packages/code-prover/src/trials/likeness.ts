import {
  isScalar,
  isSequence,
  isTable,
  keyOf,
  type Sequence,
  type Table,
  type Value,
} from '@isl-lang/input-gen/internal/values';
import type { Behaviour } from './runtime.js';

/** `alike` values can be told apart, but only a few callers would: 1 and 1.0, 0 and -0, a list and a generator. */
export type Likeness = 'same' | 'alike' | 'different';

function worst(all: readonly Likeness[]): Likeness {
  return all.includes('different') ? 'different' : all.includes('alike') ? 'alike' : 'same';
}

const atBest = (likeness: Likeness): Likeness => (likeness === 'same' ? 'alike' : likeness);
const isUnknown = (value: Value): boolean => !isScalar(value) && value.kind === 'atom' && value.text === undefined;

export class Judge {
  /** Python's `==` holds between an int, a float and a bool of one value. */
  constructor(private readonly mixesNumbers: boolean) {}

  behaviours(a: Behaviour, b: Behaviour): Likeness {
    if (!('args' in a && 'args' in b)) return a.kind === b.kind ? 'same' : 'different';
    return worst([this.outcomes(a, b), ...a.args.map((arg, at) => this.values(arg, b.args[at]))]);
  }

  /** Without the effects on the arguments. */
  outcomes(a: Behaviour, b: Behaviour): Likeness {
    if ('args' in a && 'args' in b && !a.isAsync !== !b.isAsync) return 'different';
    if (a.kind === 'returned' && b.kind === 'returned') return this.values(a.value, b.value);
    if (a.kind !== 'threw' || b.kind !== 'threw') return a.kind === b.kind ? 'same' : 'different';
    // Whatever caught the old exception must catch the new one.
    if (a.exception !== b.exception || a.code !== b.code || a.bases.some((base) => !b.bases.includes(base)))
      return 'different';
    return a.yielded && b.yielded ? this.values(a.yielded, b.yielded) : a.yielded === b.yielded ? 'same' : 'alike';
  }

  values(a: Value, b: Value): Likeness {
    if (isUnknown(a) || isUnknown(b)) return 'same';
    if (isSequence(a) && isSequence(b)) return this.sequences(a, b);
    if (isTable(a) && isTable(b)) return this.tables(a, b);
    if (isSequence(a) || isSequence(b) || isTable(a) || isTable(b)) return 'different';
    return keyOf(a) === keyOf(b) ? 'same' : this.looseKeyOf(a) === this.looseKeyOf(b) ? 'alike' : 'different';
  }

  private looseKeyOf(value: Value): string {
    if (isSequence(value)) {
      const keys = value.items.map((item) => this.looseKeyOf(item));
      return `${value.kind}[${value.kind === 'set' ? keys.sort() : keys}]`;
    }
    if (!isScalar(value) && value.kind === 'atom') {
      if (value.member !== undefined && value.member !== `${value.type}.${value.text}`)
        return this.looseKeyOf(value.member);
      if (value.type === 'Decimal' && value.text) return this.decimalKey(value.text);
    }
    if (value === 0) return this.mixesNumbers ? '0n' : '0';
    const isWhole = typeof value === 'boolean' || Number.isInteger(value);
    return keyOf(this.mixesNumbers && isWhole ? BigInt(value as number) : value);
  }

  private decimalKey(text: string): string {
    const plain = (text.includes('.') ? text.replace(/\.?0*$/, '') : text).replace(/^-0$/, '0');
    return /^-?\d+$/.test(plain) ? `${plain}n` : plain;
  }

  private sequences(a: Sequence, b: Sequence): Likeness {
    const kinds = [a.kind, b.kind];
    if (a.kind !== b.kind && (!kinds.includes('iterator') || kinds.includes('set'))) return 'different';
    const itemsOf = ({ kind, items }: Sequence): readonly Value[] =>
      kind === 'set' ? items.toSorted((x, y) => (this.looseKeyOf(x) < this.looseKeyOf(y) ? -1 : 1)) : items;
    const [first, second] = [itemsOf(a), itemsOf(b)];
    const shorter = first.length < second.length ? first : second;
    // What was cut short ends in an item of which nothing is known.
    if (first.length !== second.length && !(kinds.includes('iterator') && isUnknown(shorter.at(-1))))
      return 'different';
    const likeness = worst(shorter.map((_, at) => this.values(first[at], second[at])));
    return a.kind === b.kind ? likeness : atBest(likeness);
  }

  private tables(a: Table, b: Table): Likeness {
    if (a.kind !== b.kind || a.name !== b.name) return 'different';
    const [first, second] = [a, b].map(
      ({ entries }) => new Map(entries.map(([key, value]) => [this.looseKeyOf(key), value])),
    ) as [Map<string, Value>, Map<string, Value>];
    // An instance may keep its state in other fields than before.
    const keys =
      a.kind === 'instance'
        ? [...first.keys()].filter((key) => second.has(key))
        : [...new Set([...first.keys(), ...second.keys()])];
    if (a.kind === 'map' && (keys.length > first.size || keys.length > second.size)) return 'different';
    return worst(keys.map((key) => this.values(first.get(key), second.get(key))));
  }
}
