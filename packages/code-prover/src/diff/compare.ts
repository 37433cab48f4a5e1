import type { Effort } from '@isl-lang/input-gen/internal/values';
import type { Solver } from '@isl-lang/smt-bridge';
import { contractOf } from '../contract/contract.js';
import { haveSameShape, type Type } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import { Claims } from '../trials/claims.js';
import { type Callable, keywordsOf } from '../trials/runtime.js';
import { argumentList, argumentsIn, type RecordedCall, spaceOf } from '../trials/space.js';
import { type Caller, SEARCHING, type Stage } from '../trials/stage.js';
import { refused } from '../verify/explain.js';
import type { Doubt } from '../verify/findings.js';
import { findGap } from '../verify/gaps.js';
import { ModelSearch } from './by-model.js';
import { type Side, SideBySide } from './by-running.js';
import type { Comparison, Difference } from './difference.js';
import { type Pair, type Rivalry, rivalryOf } from './pair.js';
import { type Probe, RivalProver } from './solve.js';

export interface Means {
  solver: Solver;
  effort: Effort;
  calls: readonly RecordedCall[];
  /** Those of the old and of the new file, if they are run in their language's runtime. */
  stages?: readonly [Stage, Stage];
  /** Why the new file does not load, although the old one does. It has then changed, whatever its functions say. */
  refusal?: string;
}

interface Searcher {
  difference?: Difference;
  objection?: Doubt;
  search(): Promise<void>;
  doubt(unproved: Doubt): Doubt;
}

function rivalryOrDoubt(pair: Pair, isRun: boolean): Rivalry | Doubt {
  try {
    return rivalryOf(pair);
  } catch (thrown) {
    if (!(thrown instanceof Unsupported)) throw thrown;
    const suggestion = isRun
      ? 'try more inputs with isl diff --runs or --traces, and waive this clause if that is enough'
      : thrown.suggestion;
    return refused(new Unsupported(thrown.construct, thrown.site, suggestion), pair.next.unit.site);
  }
}

async function gapInRequires({ old, next, language: { dialect } }: Pair, solver: Solver): Promise<Doubt | undefined> {
  return (await findGap(contractOf(old.unit, dialect), solver)) ?? findGap(contractOf(next.unit, dialect), solver);
}

/** Cheap inputs come before the solver, which takes long over some plain differences. */
async function decide(rivalry: Rivalry | Doubt, searcher: Searcher, solver: Solver, probe: Probe): Promise<Comparison> {
  await searcher.search();
  const solution =
    !searcher.difference && 'goal' in rivalry ? await new RivalProver(rivalry, solver, probe).solve() : undefined;
  if (searcher.difference) return { kind: 'different', difference: searcher.difference };
  if (searcher.objection) return { kind: 'open', doubt: searcher.objection };
  if (solution?.kind === 'proved') {
    const gap = await gapInRequires((rivalry as Rivalry).pair, solver);
    return gap ? { kind: 'open', doubt: searcher.doubt(gap) } : solution;
  }
  return { kind: 'open', doubt: searcher.doubt(solution?.kind === 'open' ? solution.doubt : (rivalry as Doubt)) };
}

/** Stands in where the versions cannot be run. A proof does not need that. */
function unableTo(doubt: Doubt): Searcher {
  return { search: async () => {}, doubt: () => doubt };
}

async function compareRunning(
  pair: Pair,
  { solver, effort, calls }: Means,
  stages: readonly [Stage, Stage],
  callers: readonly [Caller, Caller],
): Promise<Comparison> {
  const [{ runtime }, { dialect }, rivalry] = [stages[0], pair.language, rivalryOrDoubt(pair, true)];
  const [old, next] = (await Promise.all(callers.map((caller) => caller.describe()))) as [
    Callable | string,
    Callable | string,
  ];
  const unknown: Probe = async () => 'unknown';
  if (typeof old === 'string' || typeof next === 'string') {
    const reason = `it was not run, since in the ${typeof old === 'string' ? `old version ${old}` : `new version ${next}`}`;
    const doubt: Doubt = {
      category: 'evaluation_error',
      reason,
      suggestion: 'make it a function that can be called once its file is loaded',
    };
    return decide(typeof old === 'string' ? rivalry : doubt, unableTo(doubt), solver, unknown);
  }
  const versions = [pair.old, pair.next].map(({ unit, source }, at) => ({
    unit,
    callable: at === 0 ? old : next,
    fileText: source.text,
  }));
  for (const [at, { unit }] of versions.entries()) stages[at]?.keywords.set(unit, keywordsOf(old));
  const space = spaceOf({ versions, calls, dialect });
  if ('reason' in space) return decide(rivalry, unableTo(space), solver, unknown);
  const sides = versions.map(({ unit, callable }, at) => ({
    stage: stages[at],
    caller: callers[at],
    callable,
    claims: new Claims(unit, callable, dialect),
  })) as [Side, Side];
  const searcher = new SideBySide(pair, runtime, sides, space, effort);
  return decide(rivalry, searcher, solver, async (data) => {
    const values = data.map((each, at) =>
      runtime.realValueOf(each, (rivalry as Rivalry).goal.inputs[at]?.type as Type),
    );
    const rest = old.parameters.at(-1)?.isRest ? argumentsIn(values.pop()) : [];
    const trial = await searcher.probe(argumentList([...values, ...rest]));
    return searcher.difference
      ? 'found'
      : trial?.likeness === 'same' && trial.old.kind === 'threw'
        ? 'same'
        : 'unknown';
  });
}

/** A dynamic language may add a parameter with a default, or widen a type. The models then need other arguments. */
function takeTheSameArguments({ pair, goal: { inputs } }: Rivalry): boolean {
  const later = pair.next.unit.lower().parameters;
  return (
    !pair.language.runtime ||
    (later.length === inputs.length && later.every(({ type }, at) => haveSameShape(type, inputs[at]?.type as Type)))
  );
}

export async function compare(pair: Pair, means: Means): Promise<Comparison> {
  const { stages, solver, effort } = means;
  if (means.refusal)
    return {
      kind: 'open',
      doubt: {
        category: 'evaluation_error',
        reason: `in the new version ${means.refusal}`,
        suggestion: 'make the file load on its own',
      },
    };
  if (pair.areSame(pair.old.unit, pair.next.unit)) return { kind: 'unchanged' };
  if (stages)
    return stages[0].with(pair.old.unit, SEARCHING, (old) =>
      stages[1].with(pair.next.unit, SEARCHING, (next) => compareRunning(pair, means, stages, [old, next])),
    );
  const rivalry = rivalryOrDoubt(pair, false);
  if (!('goal' in rivalry)) return { kind: 'open', doubt: rivalry };
  // Its numbers would not stand for the same arguments in both.
  if (rivalry.obstacle)
    return {
      kind: 'open',
      doubt: {
        category: 'unsupported_expr',
        reason: rivalry.obstacle,
        suggestion: 'make that change apart from the rest, and review it',
      },
    };
  if (!takeTheSameArguments(rivalry))
    return decide(rivalry, { search: async () => {}, doubt: (unproved) => unproved }, solver, async () => 'unknown');
  const searcher = new ModelSearch(rivalry, effort);
  return decide(rivalry, searcher, solver, async (data) => {
    await searcher.probe(data);
    return searcher.difference ? 'found' : 'unknown';
  });
}
