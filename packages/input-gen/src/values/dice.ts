import * as fc from 'fast-check';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** The same seed gives the same throws. */
export class Dice {
  private readonly random: fc.Random;

  constructor(seed: number) {
    const generator = xoroshiro128plus(seed);
    // The first throws of neighbouring seeds are alike.
    generator.jump();
    this.random = new fc.Random(generator);
  }

  below(count: number): number {
    return this.random.nextInt(0, Math.max(count, 1) - 1);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  from<Item>(arbitrary: fc.Arbitrary<Item>): Item {
    return arbitrary.generate(this.random, undefined).value;
  }
}
