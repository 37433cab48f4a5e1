import type { Solver } from '@isl-lang/smt-bridge';
import { type Contract, contractOf } from '../contract/contract.js';
import { checkOwnership } from '../ir/ownership.js';
import { calleesOf } from '../ir/walk.js';
import { hasUnder, isRecursive, type ProofsOf, type Proven, promisesOf } from './callees.js';
import { explain, ofVacuity } from './explain.js';
import { type Doubt, type Finding, Findings } from './findings.js';
import { type Goal, mainGoal, propertyGoal, type Sample } from './goal.js';
import { Inquiry, type Lemma } from './inquiry.js';
import { longRunsIn } from './long-runs.js';
import { GoalProver } from './strategy.js';
import {
  calleeTarget,
  claimTarget,
  dividesFloats,
  invariantTarget,
  measureTarget,
  safetyTarget,
  type Target,
  terminationTarget,
  zeroDivisorTarget,
} from './targets.js';

export interface Verdict {
  target: Target;
  finding: Finding;
  /** The inputs on which any target of its goal failed. */
  faulty: Findings['faulty'];
  /** For an open target, inputs on which only the real code can tell. */
  longRuns: Sample[];
}

export interface Verification {
  verdicts: Verdict[];
}

export interface Workshop {
  solver: Solver;
  proofsOf: ProofsOf;
}

const UNTESTED: Doubt = {
  category: 'missing_trace',
  reason: 'no input was found on which the function ends this way and meets its guard',
  suggestion: 'make the function do so, or correct the clause',
};

function targetsOf(contract: Contract): Target[] {
  const { unit, dialect, ensures, invariants, measures, safe } = contract;
  const callees = [...calleesOf(unit)];
  const mayBeEndless = hasUnder(unit, 'loop') || callees.some(isRecursive);
  return [
    ...ensures.map((claim): Target => ({ ...claimTarget(claim), isPromise: true })),
    safetyTarget(safe),
    ...(safe && dialect.numbersAreFloats && dividesFloats(unit) ? [zeroDivisorTarget(safe)] : []),
    ...(callees.some((callee) => callee !== unit && contractOf(callee, dialect).requires.length > 0)
      ? [calleeTarget]
      : []),
    ...invariants.map(invariantTarget),
    ...measures.map(measureTarget),
    ...(mayBeEndless ? [terminationTarget] : []),
  ];
}

/** A run that was too long to finish shows as much as one that returned, if it can only end by returning. */
function canReturn({ witness, samples, proved, targets, goal }: Findings): boolean {
  const endsWell =
    targets.includes(terminationTarget) &&
    targets.every((each) => !['safety', 'termination'].includes(each.kind) || proved.has(each));
  return witness !== undefined || (samples.length > 0 && endsWell && !hasUnder(goal.contract.unit, 'throw'));
}

async function verdictsOf(prover: GoalProver, withheld?: Doubt): Promise<Verdict[]> {
  const { findings } = prover;
  const doubts = new Map<Target, Doubt>();
  if (!findings.witness) await prover.findWitness();
  for (const target of findings.targets)
    if (!findings.proved.has(target) && !findings.broken.has(target)) doubts.set(target, await explain(prover, target));
  for (const target of findings.proved.keys()) {
    if (!target.isTested) continue;
    await prover.findSample(target.isTested, () => findings.tested.has(target));
    if (!findings.tested.has(target)) doubts.set(target, UNTESTED);
  }
  const vacuity = canReturn(findings) ? undefined : await ofVacuity(prover);
  const longRuns = longRunsIn(findings);
  const endless = withheld ?? doubts.get(terminationTarget);
  return findings.targets.map((target): Verdict => {
    // A sample overrules a proof, which would then be a bug of ours.
    const [sample, lemmas = []] = [findings.broken.get(target), findings.proved.get(target)];
    const doubt =
      doubts.get(target) ??
      vacuity ??
      (target.kind === 'claim' && endless
        ? { ...endless, reason: `it holds if the function returns, but ${endless.reason}` }
        : undefined);
    return {
      target,
      faulty: findings.faulty,
      longRuns: !sample && doubts.has(target) && target.breaks && !target.resultOn ? longRuns : [],
      finding: sample ? { kind: 'broken', sample } : doubt ? { kind: 'open', doubt } : { kind: 'proved', lemmas },
    };
  });
}

export function lemmasOf(verdicts: readonly Verdict[]): Lemma[] | undefined {
  const needed = verdicts.filter(
    ({ target }) => ['safety', 'zero divisor', 'termination'].includes(target.kind) || target.isPromise,
  );
  const all = needed.map(({ finding }) => (finding.kind === 'proved' ? finding.lemmas : undefined));
  return all.every((lemmas) => lemmas !== undefined) ? [...new Set(all.flat())] : undefined;
}

function proverFor(goal: Goal, targets: readonly Target[], { solver, proofsOf }: Workshop, own?: Proven): GoalProver {
  return new GoalProver(new Findings(goal, targets), new Inquiry(solver), proofsOf, own);
}

/** Proves or breaks a function's `ensures`, its safety and its termination. Throws `Unsupported`. */
export async function verifyContract(contract: Contract, workshop: Workshop): Promise<Verification> {
  checkOwnership(contract.unit);
  const prover = proverFor(mainGoal(contract), targetsOf(contract), workshop);
  await prover.decide();
  return { verdicts: await verdictsOf(prover) };
}

/** Decides further targets of a function, once its own contract is verified. */
export async function verifyBeside(
  goal: Goal,
  targets: readonly Target[],
  { verdicts }: Verification,
  workshop: Workshop,
): Promise<Verdict[]> {
  const { contract } = goal;
  const lemmas = lemmasOf(verdicts);
  const own = {
    lemmas: lemmas ?? [],
    promises: promisesOf(contract, lemmas ? contract.ensures.map(({ expr }) => expr) : []),
  };
  const prover = proverFor(goal, targets, workshop, own);
  await prover.decide();
  const ending = verdicts.find(({ target }) => target === terminationTarget)?.finding;
  return verdictsOf(prover, ending?.kind === 'open' ? ending.doubt : undefined);
}

export async function verifyProperties(
  contract: Contract,
  verification: Verification,
  workshop: Workshop,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const property of contract.properties)
    verdicts.push(
      ...(await verifyBeside(propertyGoal(contract, property), [claimTarget(property)], verification, workshop)),
    );
  return verdicts;
}

/** Whether all of the contract is proved, with the inputs that showed otherwise. It spends little on a failure. */
export async function tryContract(
  contract: Contract,
  targets: readonly Target[],
  workshop: Workshop,
): Promise<{ holds: boolean; findings: Findings }> {
  const prover = proverFor(mainGoal(contract), targets, workshop);
  const { findings } = prover;
  await prover.proveOnly();
  const isProved = findings.faulty.length === 0 && findings.unproved.length === 0;
  if (isProved && !findings.witness) await prover.findWitness();
  return { holds: isProved && canReturn(findings), findings };
}
