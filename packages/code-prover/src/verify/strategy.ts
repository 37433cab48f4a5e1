import type { Formula } from '@isl-lang/smt-bridge';
import type { Contract } from '../contract/contract.js';
import type { Expr, Unit } from '../ir/program.js';
import { calleesOf } from '../ir/walk.js';
import { GaveUp } from '../symbolic/context.js';
import type { Promises } from '../symbolic/machine.js';
import { type Attempt, proveTargets, searchFor } from './attempt.js';
import { hasUnder, isRecursive, type ProofsOf, type Proven, promisesOf, provenCallees } from './callees.js';
import { type Findings, LONG_RUN } from './findings.js';
import { type Run, runOnUnknowns, type Setting } from './goal.js';
import { Guesser, type Reach, strangeness } from './guesses.js';
import type { Inquiry } from './inquiry.js';
import { likelyInvariants, writtenInvariants } from './invariants/candidates.js';
import { establish } from './invariants/establish.js';
import { hasLongInput, sizeOf } from './long-runs.js';
import { EXTREME, IN_BITS, inputsWhere, ORDINARY, type Wish } from './search.js';
import type { Target } from './targets.js';

interface Plan extends Omit<Setting, 'promisesOf'> {
  /** The callees whose contracts stand in for them. */
  callees?: ReadonlyMap<Unit, Proven>;
  infers?: boolean;
}

const SHALLOW: Plan = { theory: 'arithmetic', unroll: 4, maxItems: 4n };
const MIDDLING: Plan = { theory: 'arithmetic', unroll: 12, maxItems: 12n, fuel: 20_000 };
/** Enough for a loop over the bits of a word. */
const DEEP: Plan = { theory: 'arithmetic', unroll: 66, fuel: 20_000 };
const MAX_LONG_RUNS = 6;

/** Tries one way after another to prove or break the targets of a goal, the cheapest first. */
export class GoalProver {
  /** The last attempt that cut its loops, which says best why a proof failed. */
  best?: Attempt;
  /** Why there was no such attempt. */
  obstacle?: string | Unit;
  private readonly guesser: Guesser;
  private readonly guessed = new Set<Reach>();
  private readonly contract: Contract;
  private readonly hasLoops: boolean;
  /** The one whose models come closest to real runs. */
  private exact?: Attempt;

  constructor(
    readonly findings: Findings,
    readonly inquiry: Inquiry,
    private readonly proofsOf: ProofsOf,
    /** What its recursive calls may be taken to give, if that is proved already. */
    private readonly own?: Proven,
  ) {
    this.guesser = new Guesser(findings.goal);
    this.contract = findings.goal.contract;
    this.hasLoops = hasUnder(this.contract.unit, 'loop');
  }

  /** Gives up on the first sign that a target fails, and so only serves to see whether all hold. */
  async proveOnly(): Promise<void> {
    this.guessOrdinary();
    this.guess(40, 'extreme');
    if (this.findings.faulty.length === 0) await this.prove();
  }

  async decide(): Promise<void> {
    const { findings } = this;
    this.guessOrdinary();
    await this.prove();
    if (this.hasLoops || this.best?.run.machine.trail.calls.some(({ isByContract }) => isByContract) || !this.best)
      await this.unroll();
    for (const reach of ['ordinary', 'extreme'] as const) if (findings.undecided.length > 0) this.guessMore(reach);
    for (const target of findings.targets.filter(
      (each) => findings.undecided.includes(each) || this.isOnlyBrokenByNaN(each),
    ))
      await this.search(this.exact, [target], EXTREME);
    if (this.exact?.run.machine.context.isLoose || this.hasFloatInputs) await this.inBits();
  }

  /** Looks for an input on which every call returns. */
  findWitness(): Promise<void> {
    return this.findSample(
      ({ end }) => end.reach,
      () => this.findings.witness !== undefined,
    );
  }

  async findSample(wanted: (run: Run) => Formula, isFound: () => boolean): Promise<void> {
    const { findings, inquiry } = this;
    for (const attempt of new Set([this.exact, this.best])) {
      if (!attempt || isFound()) continue;
      for await (const data of inputsWhere(
        inquiry,
        attempt.run,
        [...attempt.assumptions, wanted(attempt.run)],
        [...ORDINARY, ...EXTREME],
      )) {
        findings.observe(data, LONG_RUN);
        if (isFound()) break;
      }
    }
    for (const reach of ['ordinary', 'extreme'] as const) if (!isFound()) this.guess(60, reach);
  }

  private get hasFloatInputs(): boolean {
    return (this.exact?.run.machine.context.doubles.size ?? 0) > 0;
  }

  private isOnlyBrokenByNaN(target: Target): boolean {
    return strangeness(this.findings.broken.get(target)?.data ?? []) === 3;
  }

  private guess(count: number, reach: Reach): void {
    const near = this.findings.samples.slice(-20).map(({ data }) => data);
    for (const data of this.guesser.draw(count, reach, reach === 'small' ? [] : near)) this.findings.observe(data);
  }

  private guessMore(reach: Reach): void {
    if (this.guessed.has(reach)) return;
    this.guessed.add(reach);
    for (const data of this.guesser.uniform(reach)) this.findings.observe(data);
    this.guess(200, reach);
  }

  private guessOrdinary(): void {
    const count = this.hasLoops || isRecursive(this.contract.unit) ? 48 : 8;
    this.guess(count, 'small');
    this.guess(count, 'ordinary');
  }

  private async prove(): Promise<void> {
    const { contract, proofsOf, hasLoops } = this;
    const hasPromises = ({ unit, ensures }: Contract): boolean => isRecursive(unit) || ensures.length > 0;
    const callees = await provenCallees(
      contract,
      proofsOf,
      (each) => isRecursive(each.unit) || (hasPromises(each) && hasUnder(each.unit, 'loop')),
    );
    this.obstacle = [...calleesOf(contract.unit)].find(
      (each) => isRecursive(each) && !callees.has(each) && !calleesOf(each).has(contract.unit),
    );
    if (this.obstacle) return;
    const plan: Plan = { theory: 'arithmetic', callees };
    const first = hasLoops ? undefined : await this.attempt({ ...plan, theory: 'linear' });
    if (hasLoops ? contract.invariants.length > 0 : first?.run.machine.context.isNonlinear) await this.attempt(plan);
    if (hasLoops) await this.attempt({ ...plan, infers: true });
    const recursive = new Map([...callees].filter(([callee]) => isRecursive(callee)));
    if (recursive.size < callees.size) await this.attempt({ ...plan, infers: true, callees: recursive });
    if (this.findings.unproved.length === 0 || (this.best && this.inquiry.silences.length === 0)) return;
    const all = await provenCallees(contract, proofsOf, hasPromises);
    if (all.size > callees.size) await this.attempt({ ...plan, infers: true, callees: all });
  }

  /** Of the runs that were cut short, takes some of every size. */
  private finishLongRuns(): void {
    const { findings } = this;
    this.guess(60, 'ordinary');
    const unfinished = findings.samples
      .filter(({ isUnfinished }) => isUnfinished)
      .sort((a, b) => sizeOf(a) - sizeOf(b));
    const largestOfEachSize = new Map(unfinished.map((sample) => [Math.floor(Math.log2(sizeOf(sample))), sample]));
    for (const { data } of [...largestOfEachSize.values()].slice(-MAX_LONG_RUNS))
      if (findings.undecided.length > 0) findings.observe(data, LONG_RUN);
  }

  private async unroll(): Promise<void> {
    const { findings } = this;
    if (findings.undecided.length > 0) await this.attempt(SHALLOW);
    if (findings.undecided.length > 0) this.finishLongRuns();
    // Where the loops are short enough to be unrolled whole, that is a proof.
    const mayBeShort = !findings.samples.some(({ isUnfinished }) => isUnfinished);
    const isLong = this.best && hasLongInput(this.best.run);
    if (this.inquiry.isTired || (findings.undecided.length === 0 && (isLong || !mayBeShort))) return;
    await this.attempt(isLong ? MIDDLING : DEEP);
  }

  private async inBits(): Promise<void> {
    const isBounded = this.hasLoops || calleesOf(this.contract.unit).size > 0;
    if (this.findings.undecided.length > 0) await this.attempt({ theory: 'bits', unroll: isBounded ? 4 : 0 });
    if (this.findings.undecided.length > 0 && this.hasLoops && !this.inquiry.isTired)
      await this.attempt({ ...DEEP, theory: 'bits' });
  }

  private async search(
    attempt: Attempt | undefined,
    targets: readonly Target[],
    wishes: readonly Wish[],
  ): Promise<void> {
    for (const target of targets) {
      const isOpen = !this.findings.isDecided(target) || this.isOnlyBrokenByNaN(target);
      // Where the solver had no answer, it may still have one for small inputs.
      const wasSilent = typeof attempt?.setbacks.get(target) === 'object';
      if (!attempt || !isOpen || (wasSilent && (this.inquiry.isTired || wishes === EXTREME))) continue;
      await searchFor(this.inquiry, attempt, this.findings, target, wasSilent ? wishes.slice(0, 2) : wishes);
    }
  }

  private async attempt(plan: Plan): Promise<Attempt | undefined> {
    const { findings } = this;
    if (findings.unproved.length + findings.undecided.length === 0) return undefined;
    try {
      const attempt = await this.run(plan);
      const { context, trail } = attempt.run.machine;
      const isRough = plan.theory === 'linear' && context.isNonlinear;
      if (plan.unroll === undefined) this.best = attempt;
      if (plan.theory !== 'bits' && !isRough && (plan === SHALLOW || !this.exact)) this.exact = attempt;
      // A model of rounding or of products seldom survives a run, and takes long to find.
      if (findings.undecided.length > 0 && (context.isLoose || context.isNonlinear)) this.guessMore('ordinary');
      const wishes =
        plan.theory === 'bits' ? IN_BITS : trail.loops.some(({ cut }) => cut) ? ORDINARY.slice(0, 1) : ORDINARY;
      await this.search(attempt, isRough ? [] : findings.undecided, wishes);
      return attempt;
    } catch (thrown) {
      if (!(thrown instanceof GaveUp)) throw thrown;
      this.obstacle ??= thrown.message;
      return undefined;
    }
  }

  private async run({ callees, infers, ...setting }: Plan): Promise<Attempt> {
    const { findings, inquiry, contract, own } = this;
    // By induction, a recursive call gives what is being proved. Those claims then stand or fall together.
    const hypotheses = own
      ? []
      : findings.targets.filter(
          (each) => each.kind === 'claim' && each.isPromise && !findings.broken.has(each) && !findings.failed.has(each),
        );
    const ownPromises =
      own?.promises ??
      promisesOf(
        contract,
        hypotheses.map(({ expr }) => expr as Expr),
      );
    const promises = (callee: Unit, isRunning: boolean): Promises | undefined =>
      callee === contract.unit && isRunning ? ownPromises : callees?.get(callee)?.promises;
    const run = runOnUnknowns(findings.goal, { ...setting, promisesOf: callees && promises });
    const established = await establish(inquiry, run, (loop) =>
      loop.cut
        ? [...writtenInvariants(loop, run.goal), ...(infers ? likelyInvariants(loop, run.goal, findings.samples) : [])]
        : [],
    );
    const attempt: Attempt = { run, ...established, setbacks: new Map() };
    const proved = await proveTargets(inquiry, attempt, findings, findings.unproved);
    const believed = new Set(
      run.machine.trail.calls.filter(({ isByContract }) => isByContract).map(({ callee }) => callee),
    );
    const leanedOn = [...believed].flatMap((callee) =>
      callee === contract.unit
        ? [own?.lemmas ?? [], ...hypotheses.map((each) => proved.get(each) ?? findings.proved.get(each))]
        : [callees?.get(callee)?.lemmas],
    );
    if (leanedOn.every((lemmas) => lemmas !== undefined))
      for (const [target, lemmas] of proved) findings.proved.set(target, [...new Set([...leanedOn.flat(), ...lemmas])]);
    else for (const target of proved.keys()) attempt.setbacks.set(target, 'leans');
    return attempt;
  }
}
