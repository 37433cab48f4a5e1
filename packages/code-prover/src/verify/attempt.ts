import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Loop } from '../ir/program.js';
import { type Findings, LONG_RUN } from './findings.js';
import type { Run } from './goal.js';
import type { Inquiry, Lemma, Silence } from './inquiry.js';
import type { Established } from './invariants/establish.js';
import { inputsWhere, type Wish } from './search.js';
import { escapes, type Target, terminationTarget } from './targets.js';
import { descends, likelyMeasures, roundsOf } from './termination.js';

/** One symbolic run, with the invariants that were proved of it. */
export interface Attempt extends Established {
  run: Run;
  /** Why each target that it was asked about stayed unproved. A loop is one for which no measure was found. */
  setbacks: Map<Target, Silence | 'sat' | 'leans' | { endless?: Loop }>;
}

const MAX_MEASURES_ASKED = 6;
const MAX_ROUNDS_COMPARED = 120;

async function lemmaFor(
  inquiry: Inquiry,
  { run, assumptions }: Attempt,
  question: string,
  fails: Formula,
): Promise<Lemma | Silence | 'sat'> {
  const answer = await inquiry.refute(run, [...assumptions, fails]);
  return answer.status === 'unsat' ? { question, answer } : answer.status === 'sat' ? 'sat' : answer;
}

const isLemma = (found: Lemma | Silence | 'sat'): found is Lemma => found !== 'sat' && 'answer' in found;

export async function measureLemma(
  inquiry: Inquiry,
  attempt: Attempt,
  { samples }: Findings,
  loop: Loop | undefined,
): Promise<Lemma | undefined> {
  const { run } = attempt;
  const unit = run.machine.trail.loops.find((each) => each.loop === loop)?.unit ?? run.goal.contract.unit;
  const rounds = roundsOf(run, loop);
  const seen = samples
    .flatMap((sample) =>
      roundsOf(sample, loop)
        .slice(0, 5)
        .map((round) => ({ sample, round })),
    )
    .slice(-MAX_ROUNDS_COMPARED);
  for (const { sample } of seen) sample.machine.context.refuel(1e6);
  let asked = 0;
  for (const measure of [...likelyMeasures(run, unit, loop, rounds), []]) {
    if (!seen.every(({ sample, round }) => descends(sample, measure, round) === smt.TRUE)) continue;
    const fails = smt.or(...rounds.map((round) => smt.and(round.end.reach, smt.not(descends(run, measure, round)))));
    const found = await lemmaFor(
      inquiry,
      attempt,
      `whether ${loop ? `the loop at line ${loop.site.line}` : 'the recursion'} can go on for ever`,
      fails,
    );
    if (isLemma(found)) return found;
    if (++asked >= MAX_MEASURES_ASKED || inquiry.isTired) break;
  }
  return undefined;
}

async function terminationLemmas(inquiry: Inquiry, attempt: Attempt, findings: Findings): Promise<Lemma[] | undefined> {
  const { loops, calls } = attempt.run.machine.trail;
  const recurs = calls.some(({ outer, isByContract }) => outer && isByContract);
  const lemmas: Lemma[] = [];
  for (const loop of [
    ...new Set(loops.filter(({ cut }) => cut).map(({ loop }) => loop)),
    ...(recurs ? [undefined] : []),
  ]) {
    const lemma = await measureLemma(inquiry, attempt, findings, loop);
    if (!lemma) {
      attempt.setbacks.set(terminationTarget, { endless: loop });
      return undefined;
    }
    lemmas.push(lemma);
  }
  return lemmas;
}

/** The targets that the attempt proves, each with what its proof rests on. */
export async function proveTargets(
  inquiry: Inquiry,
  attempt: Attempt,
  findings: Findings,
  targets: readonly Target[],
): Promise<Map<Target, Lemma[]>> {
  const { run, setbacks } = attempt;
  const proved = new Map<Target, Lemma[]>();
  const { name } = run.goal.contract.unit;
  for (const target of targets) {
    const fails = smt.or(target.fails(run), escapes(run, target));
    if (run.machine.context.isRestricted) continue;
    const what = target.directive ? `line ${target.directive.site.line}` : `the ${target.kind} check`;
    const found = await lemmaFor(inquiry, attempt, `whether ${what} of ${name} can fail`, fails);
    if (!isLemma(found)) {
      setbacks.set(target, found);
      continue;
    }
    const more = target === terminationTarget ? await terminationLemmas(inquiry, attempt, findings) : [];
    if (more) proved.set(target, [...attempt.lemmas, found, ...more]);
  }
  return run.machine.context.isRestricted ? new Map() : proved;
}

/** Asks the solver for inputs that break a target, and runs them. */
export async function searchFor(
  inquiry: Inquiry,
  { run, assumptions }: Attempt,
  findings: Findings,
  target: Target,
  wishes: readonly Wish[],
): Promise<void> {
  const known = findings.broken.get(target);
  for await (const data of inputsWhere(inquiry, run, [...assumptions, (target.breaks ?? target.fails)(run)], wishes)) {
    findings.observe(data, LONG_RUN);
    if (known ? findings.broken.get(target) !== known : findings.isDecided(target)) return;
  }
}
