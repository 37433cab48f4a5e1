import type { ClauseResult, SourceLocation } from '@isl-lang/evidence';
import type { Expression, Span, Spec, SpecClause } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import { type Formula, smt } from '@isl-lang/smt-bridge';
import { Checker } from '@isl-lang/tristate-eval';
import { and, compare, literal, not, or, TRUE } from '../ir/build.js';
import type { Expr } from '../ir/program.js';
import { Unsupported } from '../ir/unsupported.js';
import type { Heading } from '../report/clauses.js';
import type { State } from '../symbolic/trail.js';
import type { Run, Sample } from '../verify/goal.js';
import { anyHazard, type Target } from '../verify/targets.js';
import { translateBuiltIn } from './built-ins.js';
import { callOf, type Ending, type Link } from './link.js';
import { endedAs, Translation } from './translation.js';
import { fieldIn, hasValidField, isValid } from './validity.js';

export interface SpecTarget extends Target {
  heading: Heading;
}

/** A clause for one ending, and what must be true for it to have something to check. */
type Reading = (translation: Translation) => { claim: Expr; guard?: Expr };

const OF_STATE = ['rows', 'query', 'subject-field', 'logs'];

const isAt = (place: SourceLocation | undefined, span: Span | undefined): boolean =>
  place?.file === span?.file && place?.line === span?.line && place?.column === span?.column;

function guardOf(translation: Translation, node: Expression, core: Expression | undefined): Expr {
  if (node.kind === 'quantifier' && node.operator === 'all')
    return translateBuiltIn(translation, { name: 'is_not_empty', args: [node.collection] }).expr;
  if (node.kind !== 'binary' || node.operator !== 'implies') return TRUE;
  return and(translation.truth(node.left), node === core ? TRUE : guardOf(translation, node.right, core));
}

/** Nothing for a clause that is informal, or about entities or logs. */
function written({ bound, core }: SpecClause): Reading | undefined {
  if (!bound || [...bound.meanings.values()].some(({ reference }) => OF_STATE.includes(reference?.kind ?? '')))
    return undefined;
  return (translation: Translation): ReturnType<Reading> => {
    const own = translation.about(bound);
    return { claim: own.whole(), guard: guardOf(own, bound.expression, core) };
  };
}

function derived(
  { behavior: { input, success, errors }, inputs }: Link,
  { type, outcome, sourceLocation }: Heading,
): Reading {
  const core = coreOf(type === 'precondition' ? input : success);
  const declared =
    core.kind === 'record' ? [...core.fields.values()].find(({ span }) => isAt(sourceLocation, span)) : undefined;
  return (translation: Translation): ReturnType<Reading> => {
    const { result, code } = translation.call;
    if (outcome === 'failure')
      return { claim: or(...(errors?.codes ?? []).map((each) => compare('==', code as Expr, literal(each)))) };
    if (!declared) return { claim: isValid(translation, { expr: result as Expr }, success, false) };
    const value =
      type === 'precondition'
        ? inputs.get(declared.name)
        : fieldIn(translation.unwrapped({ expr: result as Expr }).expr, declared.name);
    return { claim: hasValidField(translation, value, declared, false) };
  };
}

function stateAt({ machine, end }: Run, { thrown }: Ending): State {
  const rejections = machine.trail.rejections.filter(({ statement }) => statement?.code === thrown);
  return thrown ? { reach: smt.or(...rejections.map(({ reach }) => reach)), bindings: end.bindings } : end;
}

const isSample = (run: Run): run is Sample => 'data' in run;

function targetOf(link: Link, heading: Heading, reading: Reading, resultOn: Required<Target>['resultOn']): SpecTarget {
  const outcome = heading.type === 'precondition' ? 'success' : (heading.outcome ?? 'always');
  const says = (sample: Sample, status: ClauseResult['status']): Formula =>
    smt.bool(resultOn(sample)?.status === status);
  let cases: { ending: Ending; claim: Expr; isTested: Expr }[] = [];
  let obstacle: Unsupported | undefined;
  try {
    const endings = link.endings.filter(
      ({ code, thrown }) =>
        outcome === 'always' ||
        (outcome === 'success'
          ? !code
          : code && (!thrown || endedAs(outcome, { code }).kind === 'literal' || thrown === outcome)),
    );
    cases = endings.map((ending) => {
      const [applies, { claim, guard = TRUE }] = [
        and(ending.applies, endedAs(outcome, ending)),
        reading(new Translation(ending)),
      ];
      return { ending, claim: or(not(applies), claim), isTested: and(applies, guard) };
    });
  } catch (thrown) {
    if (!(thrown instanceof Unsupported)) throw thrown;
    obstacle = thrown;
  }
  const where = (run: Run, holds: (each: (typeof cases)[number], state: State) => Formula): Formula =>
    smt.or(
      ...cases
        .map((each) => ({ each, state: stateAt(run, each.ending) }))
        .map(({ each, state }) => (state.reach === smt.FALSE ? smt.FALSE : smt.and(state.reach, holds(each, state)))),
    );
  const breaks = (run: Run): Formula =>
    isSample(run) ? says(run, 'violated') : where(run, ({ claim }, state) => smt.not(run.machine.holds(claim, state)));
  // An error of the language, or one whose code is not certain, may be any failure.
  const failsOtherwise = (run: Run): Formula =>
    outcome === 'success'
      ? smt.FALSE
      : smt.or(
          anyHazard(run, 'traps'),
          ...run.machine.trail.rejections.filter(({ statement }) => !statement?.code).map(({ reach }) => reach),
        );
  return {
    ...{ kind: 'claim', directive: link.directive, heading, resultOn, obstacle, breaks },
    expr: outcome === 'success' ? cases[0]?.claim : undefined,
    fails: (run: Run): Formula =>
      isSample(run)
        ? smt.or(
            breaks(run),
            failsOtherwise(run),
            where(run, ({ claim }, state) => smt.not(run.machine.holds(claim, state))),
          )
        : smt.or(breaks(run), failsOtherwise(run)),
    isTested: (run: Run): Formula =>
      isSample(run) ? says(run, 'proven') : where(run, ({ isTested }, state) => run.machine.holds(isTested, state)),
  };
}

/** A target for each clause of the behavior that is about its input and result alone. */
export function specTargets(link: Link, specs: readonly Spec[]): SpecTarget[] {
  const { spec, behavior } = link;
  const probe = new Checker(specs);
  for (const end of [{ result: null }, { error: { code: '' } }])
    probe.add({ v: 1, behavior: behavior.name, domain: behavior.domain, input: {}, ...end });
  const results = new WeakMap<Sample, ClauseResult[]>();
  const resultsOn = (sample: Sample): ClauseResult[] => {
    const call = results.has(sample) ? undefined : callOf(link, sample);
    if (call) {
      const checker = new Checker(specs, { redactPii: false });
      checker.add(call);
      results.set(sample, checker.report().clauses);
    }
    return results.get(sample) ?? [];
  };
  const headings = probe
    .summary()
    .tallies.map(({ clause }) => clause)
    .filter((each) => each.behavior === behavior.name && each.sourceLocation?.file === behavior.span.file);
  return headings.flatMap((heading): SpecTarget[] => {
    const clause = spec.clauses.find(
      ({ scope, span, type, outcome }) =>
        scope.kind === 'behavior' &&
        scope.behavior === behavior &&
        type === heading.type &&
        outcome === heading.outcome &&
        isAt(heading.sourceLocation, span),
    );
    const reading = heading.derived ? derived(link, heading) : clause && written(clause);
    return reading
      ? [
          targetOf(link, heading, reading, (sample) =>
            resultsOn(sample).find(({ clauseId }) => clauseId === heading.clauseId),
          ),
        ]
      : [];
  });
}
