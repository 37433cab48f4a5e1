import { GiveUp, LIMITS } from '../limits.js';
import { type Formula, Formulas } from './formulas.js';
import { keyOf, type Sum } from './linear.js';
import { Samples } from './samples.js';
import { isSatisfiable } from './search.js';

const MAX_CANDIDATES = 4;

/**
 * Formulas in which a new leaf gives way to an older value that is proved to equal it always. Z3 may rewrite a whole
 * function body in one step: merged from the inside out, its two sides become one formula and need no case split.
 */
export class MergingFormulas extends Formulas {
  private readonly samples = new Samples((units) => this.budget.spend(units));
  private readonly alike = new Map<string, Sum[]>();
  private readonly merged = new Map<string, Sum>();

  override choose(condition: Formula, yes: Sum, no: Sum): Sum {
    return this.merge(super.choose(condition, yes, no), () => this.samples.ofChoice(condition, yes, no), [yes, no]);
  }

  override floor(of: Sum): Sum {
    return this.merge(super.floor(of), () => this.samples.of(of).map(Math.floor));
  }

  override call(symbol: string, args: Sum[], isInteger: boolean): Sum {
    return this.merge(super.call(symbol, args, isInteger), () => this.samples.ofCall(symbol, args));
  }

  private merge(sum: Sum, values: () => number[], parts: Sum[] = []): Sum {
    if (!this.samples.adopt(sum, values)) return this.merged.get(keyOf(sum)) ?? sum;
    const look = this.samples.of(sum).join();
    const older = this.alike.get(look) ?? [];
    const candidates = [...parts.filter((part) => this.samples.of(part).join() === look), ...older];
    const twin = candidates.find((candidate) => this.isAlways(this.equal(sum, candidate)));
    if (twin) this.merged.set(keyOf(sum), twin);
    else this.alike.set(look, [sum, ...older].slice(0, MAX_CANDIDATES));
    return twin ?? sum;
  }

  private isAlways(formula: Formula): boolean {
    try {
      return !isSatisfiable([formula.not], this, LIMITS.workPerAttempt);
    } catch (error) {
      if (error instanceof GiveUp) return false;
      throw error;
    }
  }
}
