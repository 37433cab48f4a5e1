import { Unsupported } from '../../../ir/unsupported.js';
import { LowerAgain } from '../../compiled/front-end.js';
import { I32, mapParts, NEVER, partsOf, type RustType, typesIn, unsized } from './types.js';

/**
 * Finds the types that the source leaves out. A hole stands in as `i32`, which is also its default, and a body is
 * lowered again until a pass learns nothing new.
 */
export class Inference {
  private readonly solved = new Map<object, RustType>();
  private checks: (() => void)[] = [];
  private hasLearnt = false;

  hole(origin: object): RustType {
    return this.settled({ ...I32, hole: origin });
  }

  settled(type: RustType): RustType {
    const solution = type.hole && this.solved.get(type.hole);
    return solution ? this.settled(solution) : mapParts(type, (part) => this.settled(part));
  }

  isOpen(type: RustType): boolean {
    return typesIn(this.settled(type)).some(({ hole }) => hole);
  }

  /** Gives the type that has the values of both. */
  unify(first: RustType, second: RustType): RustType {
    const [a, b] = [this.settled(first), this.settled(second)];
    if (a === NEVER || b === NEVER) return a === NEVER ? b : a;
    if (a.hole && a.hole === b.hole) return a;
    if (a.hole || b.hole) return a.hole ? this.solve(a.hole, b) : this.solve(b.hole as object, a);
    const [parts, others] = [partsOf(a), partsOf(b)];
    const isAlike = a.kind === b.kind && a.item === b.item && parts.length === others.length;
    if (!isAlike || (parts.length === 0 && a.name !== b.name) || a.isResult !== b.isResult)
      throw new Unsupported(`a value of type ${b.name} in the place of ${a.name}`);
    for (const [at, part] of parts.entries()) this.unify(part, others[at] as RustType);
    const both = this.settled(a);
    return both.name === this.settled(b).name ? both : unsized(both);
  }

  private solve(hole: object, type: RustType): RustType {
    if (typesIn(type).some((part) => part.hole === hole)) throw new Unsupported('a type that holds itself');
    this.solved.set(hole, type);
    this.hasLearnt = true;
    // What has been built so far has the wrong shape.
    if (type.kind !== 'int') throw new LowerAgain();
    return type;
  }

  /** Runs `check` once all types are known. */
  finally(check: () => void): void {
    this.checks.push(check);
  }

  /** Throws `LowerAgain` unless this pass had the final types. */
  pass<Result>(lower: () => Result): Result {
    [this.checks, this.hasLearnt] = [[], false];
    const result = lower();
    if (this.hasLearnt) throw new LowerAgain();
    for (const check of this.checks) check();
    return result;
  }
}
