import type { UnknownCategory } from '@isl-lang/evidence';
import { smt } from '@isl-lang/smt-bridge';
import type { Data } from '../ir/types.js';
import { GaveUp } from '../symbolic/context.js';
import { type Goal, runOnData, type Sample } from './goal.js';
import { strangeness } from './guesses.js';
import type { Lemma } from './inquiry.js';
import { anyHazard, type Target } from './targets.js';

export interface Doubt {
  category: UnknownCategory;
  reason: string;
  suggestion: string;
}

export type Finding =
  | { kind: 'proved'; lemmas: Lemma[] }
  /** In the model. The real code has yet to be run. */
  | { kind: 'broken'; sample: Sample }
  | { kind: 'open'; doubt: Doubt };

/** In steps of the evaluator. */
export const SHORT_RUN = 4000;
export const LONG_RUN = 300_000;

const rank = ({ data }: Sample): number => strangeness(data);

/** What is known so far of a goal's targets. */
export class Findings {
  readonly samples: Sample[] = [];
  readonly proved = new Map<Target, Lemma[]>();
  /** The plainest sample that breaks each. */
  readonly broken = new Map<Target, Sample>();
  /** A sample on which it fails, though not so that the real code could show it. */
  readonly failed = new Map<Target, Sample>();
  /** Every input on which something failed. */
  readonly faulty: (readonly Data[])[] = [];
  readonly tested = new Set<Target>();
  /** A sample that left the model. */
  escaped?: Sample;
  /** A sample on which every call returned. */
  witness?: Sample;

  constructor(
    readonly goal: Goal,
    readonly targets: readonly Target[],
  ) {}

  /** Those that may yet be proved. */
  get unproved(): Target[] {
    return this.targets.filter(
      (each) => !each.obstacle && !this.proved.has(each) && !this.broken.has(each) && !this.failed.has(each),
    );
  }

  /** Those that may yet be broken, or shown to fail. */
  get undecided(): Target[] {
    return this.targets.filter((each) => each.kind !== 'termination' && !this.isDecided(each));
  }

  isDecided(target: Target): boolean {
    return this.proved.has(target) || this.broken.has(target) || (this.failed.has(target) && !target.breaks);
  }

  /** Runs the goal on these inputs, if they meet its assumptions, and notes what that shows. */
  observe(data: readonly Data[], fuel = SHORT_RUN): Sample | undefined {
    const sample = runOnData(this.goal, data, fuel);
    if (!sample) return undefined;
    this.samples.push(sample);
    if (sample.end.reach === smt.TRUE) this.witness ??= sample;
    if (anyHazard(sample, 'unmodelled', 'continues') === smt.TRUE) this.escaped ??= sample;
    const failing = this.targets.filter((target) => this.judge(target, sample));
    if (failing.length > 0 || this.escaped === sample) this.faulty.push(data);
    return sample;
  }

  private judge(target: Target, sample: Sample): boolean {
    try {
      if (target.isTested?.(sample) === smt.TRUE) this.tested.add(target);
      if (target.fails(sample) !== smt.TRUE) return false;
      const worst = target.breaks?.(sample) === smt.TRUE ? this.broken : this.failed;
      const known = worst.get(target);
      if (!known || rank(sample) < rank(known)) worst.set(target, sample);
      return true;
    } catch (thrown) {
      if (thrown instanceof GaveUp) return false;
      throw thrown;
    }
  }
}
