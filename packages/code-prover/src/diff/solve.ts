import { type Formula, type Solver, smt } from '@isl-lang/smt-bridge';
import type { Expr } from '../ir/program.js';
import type { Data } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import { calleesOf } from '../ir/walk.js';
import { GaveUp } from '../symbolic/context.js';
import { type Attempt, measureLemma } from '../verify/attempt.js';
import { hasUnder, isRecursive } from '../verify/callees.js';
import { ofEscape, ofSilence } from '../verify/explain.js';
import { type Doubt, Findings, LONG_RUN } from '../verify/findings.js';
import { type Run, runOnUnknowns, type Setting } from '../verify/goal.js';
import { Guesser } from '../verify/guesses.js';
import { Inquiry, type Lemma } from '../verify/inquiry.js';
import { likelyInvariants, writtenInvariants } from '../verify/invariants/candidates.js';
import { type Established, establish } from '../verify/invariants/establish.js';
import { hasLongInput } from '../verify/long-runs.js';
import { EXTREME, IN_BITS, inputsWhere, ORDINARY, type Wish } from '../verify/search.js';
import { forInputs } from '../verify/wording.js';
import { aimingAt } from './aims.js';
import { lockstepOf } from './lockstep.js';
import { escapesOf, mismatchOf, promisesFor, type Twins, twinsIn } from './mismatch.js';
import type { Rivalry } from './pair.js';
import { StopKinds, stopsOf } from './stops.js';

/** Tries an input. `found` ends the search, and `same` says that the real versions behaved alike. */
export type Probe = (data: readonly Data[]) => Promise<'found' | 'same' | 'unknown'>;

export type Solution = { kind: 'proved'; lemmas: Lemma[] } | { kind: 'found' } | { kind: 'open'; doubt: Doubt };

/** Enough for a loop over the bits of a word. */
const DEEP = 66;
const MAX_LESSONS = 16;
const MAX_SILENCES = 2;
const WISHES = [...ORDINARY, ...EXTREME.slice(0, 4)];
const REPEATING: Doubt = {
  category: 'smt_unknown',
  reason: 'their loops or recursive calls could not be matched, and need not end within 66 rounds',
  suggestion: 'bound the inputs with @isl:requires, state an invariant of each loop, or change one thing at a time',
};
const ROUGH: Doubt = {
  category: 'smt_unknown',
  reason: "the solver's model of them may differ, but not on any input that it gave",
  suggestion: 'narrow the inputs with @isl:requires, or keep the order of the operations on floats and texts',
};

/** Proves that two versions in the subset behave alike, or finds an input for `probe` on which they do not. */
export class RivalProver {
  private readonly inquiry: Inquiry;
  private readonly findings: Findings;
  private readonly kinds: StopKinds;
  private readonly twins: Twins;
  private doubt?: Doubt;
  private lessons = 0;

  constructor(
    private readonly rivalry: Rivalry,
    solver: Solver,
    private readonly probe: Probe,
  ) {
    this.inquiry = new Inquiry(solver);
    this.findings = new Findings(rivalry.goal, []);
    this.kinds = new StopKinds(rivalry.pair);
    this.twins = twinsIn(rivalry);
  }

  async solve(): Promise<Solution> {
    const { pair, goal, obstacle } = this.rivalry;
    const units = [pair.old.unit, pair.next.unit];
    const repeats = units.some((unit) => hasUnder(unit, 'loop') || [...calleesOf(unit)].some(isRecursive));
    const guesser = new Guesser(goal);
    for (const reach of ['small', 'ordinary'] as const)
      for (const data of guesser.draw(repeats ? 48 : 4, reach)) this.findings.observe(data);
    const plans: [Setting, readonly Wish[]][] = repeats
      ? [
          [{ theory: 'opaque', promisesOf: promisesFor(this.twins) }, []],
          [{ theory: 'arithmetic', unroll: 4, maxItems: 4n }, WISHES],
          [{ theory: 'arithmetic', promisesOf: promisesFor(this.twins) }, ORDINARY.slice(0, 3)],
          [{ theory: 'arithmetic', unroll: DEEP, fuel: 20_000 }, WISHES],
          [{ theory: 'bits', unroll: DEEP, fuel: 20_000 }, IN_BITS],
        ]
      : [
          [{ theory: 'linear' }, []],
          [{ theory: 'arithmetic' }, WISHES],
          [{ theory: 'bits', unroll: 0 }, IN_BITS],
        ];
    for (const [setting, wishes] of plans) {
      // A search of unrolled loops that got no answer says nothing of a proof by their invariants.
      const isHopeless = this.inquiry.silences.length >= MAX_SILENCES && !setting.promisesOf;
      if (isHopeless || (setting.unroll === DEEP && !this.mayBeShort())) continue;
      const solution = await this.attempt(setting, wishes);
      if (solution?.kind === 'proved' && obstacle) break;
      if (solution) return solution;
    }
    const [silence] = this.inquiry.silences;
    const unprovable: Doubt | undefined = obstacle
      ? {
          category: 'unsupported_expr',
          reason: obstacle,
          suggestion: 'make that change apart from the rest, and review it',
        }
      : undefined;
    const left = this.findings.samples.find((sample) => escapesOf(sample, this.rivalry) === smt.TRUE);
    const escaped = left && ofEscape(left);
    return {
      kind: 'open',
      doubt: unprovable ?? this.doubt ?? escaped ?? (repeats ? REPEATING : silence ? ofSilence(silence) : ROUGH),
    };
  }

  /** Unrolling cannot prove anything of loops that were seen to go round longer. */
  private mayBeShort(): boolean {
    return this.findings.samples.every(
      ({ isUnfinished, machine }) => !isUnfinished && machine.trail.loops.every(({ rounds }) => rounds.length <= DEEP),
    );
  }

  private async attempt(setting: Setting, wishes: readonly Wish[]): Promise<Solution | undefined> {
    try {
      const run = runOnUnknowns(this.rivalry.goal, setting);
      const { context } = run.machine;
      if (setting.unroll === DEEP && hasLongInput(run)) return undefined;
      // If nothing was left open, this would be the attempt in full arithmetic twice.
      if (setting.theory === 'opaque' && !context.isNonlinear) return undefined;
      const { assumptions, lemmas, ends } = await this.invariantsOf(run);
      for (let lessons = -1; lessons < this.lessons && this.lessons < MAX_LESSONS; ) {
        lessons = this.lessons;
        const escapes = escapesOf(run, this.rivalry);
        const { differs, isCutOff, hypotheses } = mismatchOf(run, this.rivalry, this.twins, this.kinds);
        const given = [...assumptions, ...hypotheses];
        const answer = context.isRestricted
          ? undefined
          : await this.inquiry.refute(run, [...given, smt.or(differs, escapes, isCutOff)]);
        const ending = answer?.status === 'unsat' && !context.isRestricted ? await ends() : undefined;
        if (answer?.status === 'unsat' && ending)
          return this.unlessVacuous(run, [
            ...lemmas,
            { question: `whether the versions of ${run.goal.contract.unit.name} can differ`, answer },
            ...ending,
          ]);
        if (answer?.status === 'unsat') return undefined;
        // Where the solver had no answer, it may still have one for small inputs.
        const asked = answer?.status === 'unknown' ? wishes.slice(0, 1) : wishes;
        const isLeftBehind = smt.and(isCutOff, smt.or(...run.exits.map(({ reach }) => reach)));
        if (
          (await this.search(run, [...given, differs], asked)) ||
          (await this.search(run, [...given, isLeftBehind], asked.slice(2, 3))) ||
          (await this.search(run, [...given, escapes], asked.slice(0, 3)))
        )
          return { kind: 'found' };
      }
    } catch (thrown) {
      if (!(thrown instanceof GaveUp || thrown instanceof Unsupported)) throw thrown;
    }
    return undefined;
  }

  /** It ends early when it learns that two stops are alike, since the question is then another. */
  private async search(run: Run, assertions: readonly Formula[], wishes: readonly Wish[]): Promise<boolean> {
    if (assertions.includes(smt.FALSE) || wishes.length === 0) return false;
    if (wishes.length > 3 && (await this.inquiry.explore(run, assertions)).status === 'unsat') return false;
    for await (const data of inputsWhere(this.inquiry, run, assertions, wishes)) {
      const sample = this.findings.observe(data, LONG_RUN);
      const outcome = sample ? await this.probe(data) : 'unknown';
      if (outcome === 'found') return true;
      const [[a], [b]] = sample ? stopsOf(sample, !this.rivalry.pair.language.runtime) : [[], []];
      if (!sample || !a || !b || this.kinds.areAlike(a, b)) continue;
      if (outcome === 'same' && this.kinds.learn(a, b)) {
        this.lessons++;
        return false;
      }
      this.doubt = {
        category: 'unsupported_expr',
        reason: `${forInputs(sample)} both fail, on lines ${a.site.line} and ${b.site.line}, with errors that isl cannot compare`,
        suggestion:
          "write the two errors alike, from constants and arguments but not a callee's or a recursive call's, or review them and waive this clause",
      };
      return false;
    }
    return false;
  }

  /** `ends` proves that neither version can go on for ever unless the other does. */
  private async invariantsOf(run: Run): Promise<Established & { ends(): Promise<Lemma[] | undefined> }> {
    const { inquiry, findings } = this;
    const loops = run.machine.trail.loops.filter(({ cut }) => cut);
    if (loops.length === 0) return { assumptions: [], lemmas: [], ends: async () => [] };
    const { old, next } = this.rivalry.pair;
    const goals = [aimingAt(run.goal, old.unit, next.unit), aimingAt(run.goal, next.unit, old.unit)];
    const guesses = new Map(
      loops.map((loop) => {
        const goal = goals.find(({ contract }) => contract.unit === loop.unit) ?? run.goal;
        return [loop, [...writtenInvariants(loop, goal), ...likelyInvariants(loop, goal, findings.samples)]];
      }),
    );
    const guessesFor = (loop: (typeof loops)[number]): Expr[] => guesses.get(loop) ?? [];
    const lockstep = lockstepOf(run);
    const together =
      lockstep && (await establish(inquiry, run, guessesFor, [...lockstep.relations, ...lockstep.paces]));
    const isInStep = lockstep?.paces.every((pace) => together?.kept?.includes(pace));
    const established = together && isInStep ? together : await establish(inquiry, run, guessesFor);
    const ends = async (): Promise<Lemma[] | undefined> => {
      const answer =
        lockstep && isInStep
          ? await inquiry.refute(run, [...established.assumptions, lockstep.startsAlone])
          : undefined;
      if (answer?.status === 'unsat') return [{ question: 'whether one version can enter a loop alone', answer }];
      const attempt: Attempt = { run, ...established, setbacks: new Map() };
      const lemmas: Lemma[] = [];
      for (const loop of new Set(loops.map((each) => each.loop))) {
        const lemma = await measureLemma(inquiry, attempt, findings, loop);
        if (!lemma) return undefined;
        lemmas.push(lemma);
      }
      return lemmas;
    };
    return { ...established, ends };
  }

  private async unlessVacuous(run: Run, lemmas: Lemma[]): Promise<Solution> {
    const { findings } = this;
    if (findings.samples.length === 0)
      for await (const data of inputsWhere(this.inquiry, run, [run.isAdmitted], WISHES))
        if (findings.observe(data)) break;
    if (findings.samples.length > 0) return { kind: 'proved', lemmas };
    return {
      kind: 'open',
      doubt: {
        category: 'missing_data',
        reason: 'no input was found that meets the requires of both versions',
        suggestion: 'correct them',
      },
    };
  }
}
