import {
  applyWaivers,
  createError,
  type PipelineError,
  type ResultParts,
  type VerificationResult,
} from '@isl-lang/evidence';
import { plural, warnOfUnusedWaivers } from '@isl-lang/evidence/internal';
import { runCampaign } from './campaign.js';
import { Lane, type Setting } from './lane.js';
import { openLanes, passes } from './lanes.js';
import { mutantsOf } from './mutants.js';
import { measureReach } from './reach.js';
import { reportOnSource, reportOnUnloaded } from './report/source-clauses.js';
import { reportOnClauses } from './report/spec-clauses.js';
import { findSources } from './sources.js';
import { type Fate, limitFor, type Trial } from './trial.js';

const NOT_PASSING = createError(
  'test_failure',
  'no mutant was tried, since the unmutated code does not pass in a copy of the project',
  {
    suggestion:
      'mend that first; if it passes in the project itself, the tests need something that the copy lacks, such as .git',
  },
);
const NOT_PROBED = createError(
  'evaluation_error',
  'the tests fail once a line is added to the source files, so a failure would say nothing about a mutant',
  {
    suggestion:
      'look for a test that fails now and then or that reads the source as text, or name fewer files with --impl',
  },
);
const UNSTEADY = createError(
  'evaluation_error',
  'the unmutated code passed before the mutants and failed after them, so their failures say nothing',
  {
    suggestion: 'look for a test that fails now and then, or that keeps state outside the project',
  },
);
const NO_MUTANTS = createError(
  'evaluation_error',
  "the tests load none of the project's own source that has anything to mutate",
  {
    suggestion: 'name the files that they load with --impl, even if those are built or lie beside the tests',
  },
);

function isSound({ errors, summary, tests }: VerificationResult): boolean {
  return errors.length === 0 && summary.violated === 0 && (tests?.passed ?? 0) > 0;
}

function errorsOfTime(fates: readonly Fate[], budget: number): PipelineError[] {
  const late = fates.filter(({ kind }) => kind === 'late').length;
  const message = `${late} of ${plural(fates.length, 'mutant')} did not run within ${budget} ms`;
  const suggestion = 'raise --budget, or name fewer files with --impl';
  return late > 0 ? [createError('timeout', message, { suggestion })] : [];
}

/** The whole audit, within a scratch folder that the caller removes. */
export async function auditInCopies(setting: Setting, deadline: AbortSignal): Promise<ResultParts> {
  const { impl, budget, waivers = [], onProgress } = setting;
  const first = new Lane(setting, 0);
  const run = await first.run();
  const unmutated = await first.judge(run);
  const { domain, version, specHash, tests, clauseResults, warnings: ofSpec } = unmutated;
  const head = { domain, version, specHash, tests, warnings: ofSpec };
  const stopped = (error: PipelineError): ResultParts => ({ ...head, clauses: [], errors: [error] });
  if (!isSound(unmutated)) {
    const isMisconfigured = unmutated.errors.some(
      ({ category }) => category === 'config_error' || category === 'spec_error',
    );
    const clauses = clauseResults.filter(({ status }) => status === 'violated');
    return { ...head, clauses, errors: [...unmutated.errors, ...(isMisconfigured ? [] : [NOT_PASSING])] };
  }

  const sources = findSources(setting, first, run);
  if (!Array.isArray(sources)) return stopped(sources);
  const reach = await measureReach(first, sources, 2 * limitFor(run));
  if (!reach) return stopped(NOT_PROBED);
  const loaded = sources.filter(reach.loads);
  const mutants = loaded.flatMap(mutantsOf);
  const reached = new Set(mutants.filter((mutant) => reach.runs(mutant.source, mutant)));

  const { lanes, timeout, warnings: ofLanes } = await openLanes(setting, first, run, reached.size);
  const { clauses } = applyWaivers(clauseResults, waivers);
  const fates = await runCampaign([...reached], { lanes, timeout, deadline, onProgress, clauses });
  if (!(await Promise.all(lanes.map(passes))).every(Boolean)) return stopped(UNSTEADY);

  const trials = mutants.flatMap((mutant): Trial[] => {
    const fate = reached.has(mutant) ? fates.get(mutant) : ({ kind: 'unreached' } as const);
    return fate ? [[mutant, fate]] : [];
  });
  const ofSources = [
    ...loaded.flatMap((source) => reportOnSource(source, trials)),
    ...(impl ? sources.filter((source) => !reach.loads(source)).map(reportOnUnloaded) : []),
  ];
  const late = errorsOfTime([...fates.values()], budget);
  if (ofSources.length === 0 && late.length === 0) return stopped(NO_MUTANTS);
  const all = [...reportOnClauses(clauseResults, trials), ...ofSources];
  // A waiver excuses a doubt. One whose clause has since been shown to fail, or whose mutant is noticed, is unused.
  const open = all.filter(({ status }) => status === 'not_proven');
  return {
    ...head,
    clauses: all.flatMap((clause) =>
      clause.status === 'not_proven' ? applyWaivers([clause], waivers).clauses : clause,
    ),
    errors: late,
    warnings: [...ofSpec, ...ofLanes, ...(late.length > 0 ? [] : warnOfUnusedWaivers(open, waivers))],
  };
}
