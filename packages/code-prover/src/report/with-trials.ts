import type { Effort } from '@isl-lang/input-gen/internal/values';
import { type Directive, mayBeRequires } from '../contract/directives.js';
import type { Unit } from '../ir/program.js';
import type { OpenFile } from '../project.js';
import { refute } from '../trials/refute.js';
import type { Stage } from '../trials/stage.js';
import { triedText } from '../trials/wording.js';
import { clauseOf, directiveHeading, headingOf } from './clauses.js';
import type { Conclusion } from './conclude.js';

const REFUTABLE = ['postcondition', 'property', 'safety'];

/** Tries the real function where the solver left a clause of its own open. A clause can only become violated. */
export async function withTrials(
  { source, language }: OpenFile,
  unit: Unit,
  directives: readonly Directive[],
  conclusions: readonly Conclusion[],
  stage: Stage,
  effort: Effort,
): Promise<Conclusion[]> {
  const open = conclusions.filter(
    ({ clause, isOfSpec }) => clause.status === 'not_proven' && !isOfSpec && REFUTABLE.includes(clause.type),
  );
  const isPlaced = ({ site }: Directive): boolean =>
    unit.comments.some(({ start, end }) => start <= site.start && site.start < end);
  // The inputs of a behavior, and a `requires` in the wrong place, are not known here.
  if (
    open.length === 0 ||
    directives.some((each) => each.name === 'implements' || (mayBeRequires(each) && !isPlaced(each)))
  )
    return [...conclusions];
  const safety = headingOf(unit, { kind: 'safety' });
  const safe = directives.find(({ name }) => name === 'safe');
  const ownerOf = (directive?: Directive): Conclusion | undefined => {
    const ids = directive
      ? [directiveHeading(unit.name, directive).clauseId]
      : [safety.clauseId, safe && directiveHeading(unit.name, safe).clauseId];
    return conclusions.find(
      ({ clause }) =>
        ids.includes(clause.clauseId) && (!directive || clause.sourceLocation?.column === directive.site.column),
    );
  };
  const isOpen = (directive?: Directive): boolean =>
    ownerOf(directive) ? open.includes(ownerOf(directive) as Conclusion) : !directive;
  const { breaches, tried } = await refute({ unit, source, dialect: language.dialect, isOpen }, stage, effort);
  const broken = breaches.map(({ directive, reason, counterexample, regression }) => {
    const judgement = {
      status: 'violated',
      reason: `${reason} on the real code, by a drawn input (seed ${effort.seed})`,
      counterexample,
    } as const;
    const clause = clauseOf(directive ? directiveHeading(unit.name, directive) : safety, judgement);
    return { replaces: ownerOf(directive), conclusion: { clause, queries: [], isOfSpec: false, regression } };
  });
  const noted = (each: Conclusion): Conclusion =>
    open.includes(each) && tried > 0
      ? {
          ...each,
          clause: {
            ...each.clause,
            reason: `${each.clause.reason}; nothing was found on ${triedText(tried, effort.seed)}`,
          },
        }
      : each;
  return [
    ...conclusions.map((each) => broken.find(({ replaces }) => replaces === each)?.conclusion ?? noted(each)),
    ...broken.flatMap(({ replaces, conclusion }) => (replaces ? [] : conclusion)),
  ];
}
