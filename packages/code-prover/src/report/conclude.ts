import type { ClauseResult } from '@isl-lang/evidence';
import { smt } from '@isl-lang/smt-bridge';
import type { Invocation, Outcome, Regression } from '../language.js';
import type { Draft } from '../prove-unit.js';
import type { Sample } from '../verify/goal.js';
import type { Query } from '../verify/inquiry.js';
import { finishedBy } from '../verify/long-runs.js';
import type { Target } from '../verify/targets.js';
import { clauseOf, doubted, provedBy, queriesOf } from './clauses.js';
import { invocationsOf, type Judgement, judgeSample } from './confirm.js';

export interface Conclusion {
  clause: ClauseResult;
  queries: Query[];
  isOfSpec: boolean;
  regression?: Regression;
}

type Replayed = ReadonlyMap<Sample, Outcome[]>;

function samplesOf({ finding, longRuns = [] }: Draft): readonly Sample[] {
  return finding.kind === 'broken' ? [finding.sample] : longRuns;
}

/** The sample that breaks the draft's target, with what the real code did. */
function breachOf({ finding, target, longRuns = [] }: Draft, replayed: Replayed): [Sample, Outcome[]] | undefined {
  if (finding.kind === 'broken') return [finding.sample, replayed.get(finding.sample) ?? []];
  for (const sample of longRuns) {
    const outcomes = replayed.get(sample) ?? [];
    const finished = finishedBy(sample, outcomes[0]);
    if (finished && target?.breaks?.(finished) === smt.TRUE) return [finished, outcomes];
  }
  return undefined;
}

function regressionOf({ heading, target }: Draft, { goal, data, args }: Sample): Regression {
  const given = goal.inputs.map((variable, place) => ({ variable, value: data[place] }));
  const title = `${heading.behavior}: ${heading.expression}`;
  return { unit: goal.contract.unit, title, given, calls: goal.calls.slice(0, args.length), claim: target?.expr };
}

function conclusionOf(draft: Draft, replayed: Replayed): Conclusion {
  const { heading, finding, target, mend, hasRequires = false, isOfSpec = false } = draft;
  if (finding.kind === 'proved')
    return {
      clause: {
        ...clauseOf(heading, provedBy(finding.lemmas, hasRequires)),
        ...(draft.isVacuous && { rule: 'vacuous' }),
      },
      queries: queriesOf(finding.lemmas),
      isOfSpec,
    };
  const breach = breachOf(draft, replayed);
  const judgement = (
    breach ? judgeSample(target as Target, ...breach) : finding.kind === 'open' && doubted(finding.doubt)
  ) as Judgement;
  if (mend)
    judgement.suggestion = `if no caller passes such input, add @isl:requires ${mend}; with it, the whole contract is proved`;
  // A test passes on a rejection, so it cannot hold a clause about one.
  const isTestable = breach && judgement.status === 'violated' && (target?.expr || !isOfSpec);
  return {
    clause: clauseOf(heading, judgement),
    queries: [],
    isOfSpec,
    regression: isTestable ? regressionOf(draft, breach[0]) : undefined,
  };
}

/** One call of `replay` serves all the counterexamples of a file. */
export async function conclude(
  drafts: readonly Draft[],
  replay: (calls: Invocation[]) => Promise<Outcome[]>,
): Promise<Conclusion[]> {
  const calls = new Map(drafts.flatMap(samplesOf).map((sample) => [sample, invocationsOf(sample)]));
  const outcomes = calls.size > 0 ? await replay([...calls.values()].flat()) : [];
  const replayed = new Map([...calls].map(([sample, own]) => [sample, outcomes.splice(0, own.length)]));
  return drafts.map((draft) => conclusionOf(draft, replayed));
}
