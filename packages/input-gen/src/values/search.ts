import type { Constants } from '../scalars.js';
import { Dice } from './dice.js';
import { Drawer, type Reach } from './draw.js';
import { Mutator } from './mutate.js';
import { fit, hasValues, MISFIT, type Shape } from './shape.js';
import { keyOf, partsIn, type Value } from './value.js';

export interface Space {
  shape: Shape;
  /** Tried first, and then mutated. Those that do not fit the shape are left out. */
  examples: readonly Value[];
  constants: Constants;
}

export interface Effort {
  seed: number;
  /** How many inputs to propose. */
  runs: number;
  /** It proposes fewer if trying them takes longer. */
  milliseconds: number;
}

/** Each with its share of the effort. Small inputs come first: they are quick, and make the best reports. */
const STAGES: readonly (readonly [Reach, number])[] = [
  ['small', 0.35],
  ['ordinary', 0.35],
  ['extreme', 0.3],
];
const MAX_PARENTS = 300;
const MAX_PARTS = 2000;

function withScalarsOf(examples: readonly Value[], { integers, fractions, texts }: Constants): Constants {
  const parts = examples.slice(0, MAX_PARENTS).flatMap(partsIn);
  const numbers = parts.filter((part) => typeof part === 'number').filter(Number.isFinite);
  const whole = [...parts.filter((part) => typeof part === 'bigint'), ...numbers.filter(Number.isInteger).map(BigInt)];
  return {
    integers: [...new Set([...integers, ...whole])],
    fractions: [...new Set([...fractions, ...numbers.filter((each) => !Number.isInteger(each))])],
    texts: [...new Set([...texts, ...parts.filter((part) => typeof part === 'string')])],
  };
}

/** Proposes distinct inputs: the examples, new ones, and mutations of those that proved useful. */
export class InputSearch {
  private readonly dice: Dice;
  private readonly drawer: Drawer;
  private readonly mutator: Mutator;
  private readonly examples: Value[];
  private readonly parents: Value[] = [];

  constructor(
    private readonly space: Space,
    private readonly effort: Effort,
  ) {
    this.examples = space.examples.map((example) => fit(example, space.shape)).filter((example) => example !== MISFIT);
    this.dice = new Dice(effort.seed);
    this.drawer = new Drawer(this.dice, withScalarsOf(this.examples, space.constants));
    this.mutator = new Mutator(this.dice, this.drawer);
  }

  /** Says that the code took this input seriously, so that more like it are proposed. */
  keep(input: Value): void {
    const { parents } = this;
    if (partsIn(input).length <= MAX_PARTS / 10)
      parents[parents.length < MAX_PARENTS ? parents.length : this.dice.below(MAX_PARENTS)] = input;
  }

  *[Symbol.iterator](): Generator<Value> {
    const { space, effort, examples } = this;
    if (!hasValues(space.shape)) return;
    const seen = new Set<string>();
    const isNew = (input: Value): boolean => seen.size < seen.add(keyOf(input)).size;
    const late = performance.now() + effort.milliseconds;
    for (const example of examples.slice(0, effort.runs)) if (performance.now() < late && isNew(example)) yield example;
    for (const [reach, share] of STAGES) {
      const end = performance.now() + effort.milliseconds * share;
      for (let count = 0; count < effort.runs * share && performance.now() < end; count++) {
        const input = fit(this.propose(reach), space.shape);
        if (input !== MISFIT && partsIn(input).length <= MAX_PARTS && isNew(input)) yield input;
      }
    }
  }

  private propose(reach: Reach): Value {
    const { dice, examples, parents } = this;
    const { shape } = this.space;
    const from = examples.length > 0 && (parents.length === 0 || dice.oneIn(2)) ? examples : parents;
    if (dice.oneIn(6)) return this.drawer.dense(shape);
    if (from.length === 0 || dice.oneIn(examples.length > 0 ? 4 : 2)) return this.drawer.value(shape, reach);
    let input = dice.pick(from);
    do {
      const next = fit(this.mutator.mutate(input, shape, reach), shape);
      if (next !== MISFIT) input = next;
    } while (dice.oneIn(2));
    return input;
  }
}
