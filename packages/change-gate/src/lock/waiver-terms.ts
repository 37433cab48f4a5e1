import { applyWaivers, type ClauseResult, createClauseResult, type Waiver } from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import { Checker } from '@isl-lang/tristate-eval';
import { formOf } from './clause-form.js';
import { fingerprintOf, type Term, withoutSpaces } from './term.js';

interface Target {
  result: ClauseResult;
  text: string;
}

/** Written and derived clauses, under the ids that a run of these specs gives them. */
function targetsIn(specs: readonly Spec[]): Target[] {
  const written = new Map(
    specs
      .flatMap(({ clauses }) => clauses)
      .map((clause) => [`${clause.span.file}:${clause.span.line}:${clause.span.column}`, clause]),
  );
  return new Checker(specs).summary().tallies.map(({ clause }): Target => {
    const { file, line, column } = clause.sourceLocation ?? {};
    const source = clause.derived ? undefined : written.get(`${file}:${line}:${column}`);
    return {
      result: createClauseResult({ ...clause, status: 'not_proven' }),
      text: source ? formOf(source).text : clause.expression,
    };
  });
}

function termOf(waiver: Waiver, target?: Target): Term {
  const { behavior, entity, outcome, sourceLocation: location } = target?.result ?? {};
  const owner = (target ? (behavior ?? entity) : waiver.behavior) ?? '';
  const waived = target?.text ?? waiver.clause;
  const term = { kind: 'waiver', owner, outcome, text: `${waived} (waived: ${waiver.reason})`, location, mentions: [] };
  return { ...term, fingerprint: fingerprintOf(term, withoutSpaces(term.text)) };
}

/**
 * A waiver is sealed as the clauses that it waives: an id names another clause once lines move.
 * `runs` are the sets of specs that may be verified together.
 */
export function termsOfWaivers(waivers: readonly Waiver[], runs: readonly (readonly Spec[])[]): Term[] {
  if (waivers.length === 0) return [];
  const targets = runs.flatMap(targetsIn);
  return waivers.flatMap((waiver: Waiver): Term[] => {
    const covered = targets.filter(({ result }) => applyWaivers([result], [waiver]).clauses[0]?.status === 'skipped');
    return covered.length > 0 ? covered.map((target) => termOf(waiver, target)) : [termOf(waiver)];
  });
}
