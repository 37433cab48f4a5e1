import { type Formula, smt, type Term } from '@isl-lang/smt-bridge';
import type { Expr } from '../../ir/program.js';
import type { LoopRun } from '../../symbolic/trail.js';
import type { Run } from '../goal.js';
import type { Inquiry, Lemma } from '../inquiry.js';
import { failsAt } from '../targets.js';
import { isHard } from './candidates.js';

export interface Candidate {
  /** That it holds at the start of any round. */
  assumption: Formula;
  /** That it is false on entry, or after a round. */
  fails: Formula;
  isHard: boolean;
}

export interface Established {
  assumptions: Formula[];
  lemmas: Lemma[];
  /** Those of the `extra` candidates that were proved. */
  kept?: Candidate[];
}

const quantified = new WeakMap<Term, boolean>();

/** A model may give no value for such a formula, and then a variable has to stand for it. */
function isQuantified(formula: Term): boolean {
  if (quantified.has(formula)) return quantified.get(formula) === true;
  const parts = new Set([formula]);
  for (const { args } of parts) for (const arg of args) parts.add(arg);
  const found = [...parts].some(({ binds }) => binds !== undefined);
  quantified.set(formula, found);
  return found;
}

/** Drops the candidates that do not follow from the rest until all that are left do, and proves those. */
export async function establish(
  inquiry: Inquiry,
  run: Run,
  candidatesOf: (loop: LoopRun) => readonly Expr[],
  extra: readonly Candidate[] = [],
): Promise<Established> {
  const { machine } = run;
  const seen = new Set<number>();
  let alive = machine.trail.loops.flatMap((loop): Candidate[] =>
    candidatesOf(loop).flatMap((claim): Candidate[] => {
      const assumption = loop.cut ? smt.implies(loop.cut.isAssumed, machine.holds(claim, loop.cut.head)) : smt.TRUE;
      const shape = machine.context.shapeOf(assumption);
      if (assumption === smt.TRUE || seen.has(shape)) return [];
      seen.add(shape);
      return [{ assumption, fails: failsAt(run, claim, loop.visits), isHard: isHard(claim) }];
    }),
  );
  alive.push(...extra);
  const question = 'whether the invariants of the loops can fail';
  for (;;) {
    const [assumptions, lemmas, dropped] = [
      alive.map(({ assumption }) => assumption),
      [] as Lemma[],
      new Set<Candidate>(),
    ];
    const easy = alive.filter(({ isHard }) => !isHard);
    for (const group of [easy, ...alive.filter(({ isHard }) => isHard).map((each) => [each])]) {
      // The easy ones go first, since dropping them is cheap and may make the hard ones easier.
      if (group.length === 0 || (group !== easy && easy.some((each) => dropped.has(each)))) continue;
      const failures = group.map(({ fails }) => fails);
      const given = alive.filter((each) => !dropped.has(each)).map(({ assumption }) => assumption);
      const flags = failures.map((fails) =>
        group === easy && isQuantified(fails) ? machine.context.fresh('fails', smt.BOOL) : fails,
      );
      // Given an equation, Z3 would put the formula back in the place of its flag.
      const meanings = failures.flatMap((fails, at) => {
        const flag = flags[at] as Formula;
        return flag === fails ? [] : [smt.implies(flag, fails), smt.implies(fails, flag)];
      });
      const answer = await inquiry.refute(run, [...given, ...meanings, smt.or(...flags)], group === easy ? flags : []);
      if (answer.status === 'unsat') {
        lemmas.push({ question, answer });
        continue;
      }
      const shown =
        answer.status === 'sat' && group === easy
          ? group.filter((_, at) => answer.model.get(flags[at] as Formula))
          : [];
      const culprits =
        shown.length > 0
          ? shown
          : inquiry.isTired
            ? alive.filter((each) => each.isHard || group.includes(each))
            : group;
      for (const each of culprits) dropped.add(each);
    }
    if (dropped.size === 0) return { assumptions, lemmas, kept: alive.filter((each) => extra.includes(each)) };
    alive = alive.filter((each) => !dropped.has(each));
  }
}
