import type { ClauseResult, Warning } from '@isl-lang/evidence';
import { directivesIn } from '../contract/directives.js';
import type { Unit } from '../ir/program.js';
import { clauseOf, doubted, type Heading, locationOf, provedBy } from '../report/clauses.js';
import type { Comparison } from './difference.js';
import type { Pair } from './pair.js';

export const requiresIn = (unit: Unit): string[] =>
  directivesIn(unit.comments).flatMap(({ name, argument }) => (name === 'requires' ? argument : []));

/** `shown` is the version whose place the clause gets. */
export function headingFor(old: Unit, shown: Unit, oldFile: string): Heading {
  return {
    clauseId: `${old.qualifiedName.replaceAll('::', '.')}_equivalence`,
    type: 'equivalence',
    behavior: old.name,
    expression: `${old.qualifiedName}(${old.outline?.().names.join(', ') ?? ''}) behaves as in ${oldFile}`,
    sourceLocation: locationOf(shown.site),
  };
}

export function clauseFor(heading: Heading, comparison: Comparison, hasRequires: boolean, seed: number): ClauseResult {
  if (comparison.kind === 'unchanged')
    return clauseOf(heading, {
      status: 'proven',
      basis: 'inspected',
      reason: 'its syntax tree and all that it uses are unchanged',
    });
  if (comparison.kind === 'proved') return clauseOf(heading, provedBy(comparison.lemmas, hasRequires));
  if (comparison.kind === 'open') return clauseOf(heading, doubted(comparison.doubt));
  const { summary, input, old, next, unconfirmed } = comparison.difference;
  return clauseOf(heading, {
    status: 'violated',
    reason: `${summary}${unconfirmed ? ` in the model; they were not run, since ${unconfirmed}` : ''} (seed ${seed})`,
    counterexample: { input, values: { old, new: next }, confirmed: !unconfirmed },
    suggestion:
      Object.keys(input).length > 0 ? 'if no caller passes such input, rule it out with @isl:requires' : undefined,
  });
}

/** What a comparison by position, on the inputs that both versions allow, leaves out. */
export function warningsAbout({ old: { unit: old }, next: { unit: next }, language }: Pair): Warning[] {
  const location = locationOf(next.site);
  const added = requiresIn(next).find((claim) => !requiresIn(old).includes(claim));
  const [before = [], after = []] = [old, next].map((unit) => unit.outline?.().names);
  const renamed = language.name === 'Python' && before.find((name) => !after.includes(name));
  return [
    ...(added
      ? [
          {
            code: 'new-requires',
            message: `only the new ${old.name} requires ${added}, and other inputs were not compared`,
            location,
          },
        ]
      : []),
    ...(renamed
      ? [
          {
            code: 'renamed-parameter',
            message: `${old.name} no longer has a parameter named ${renamed}, so a call that names it fails`,
            location,
          },
        ]
      : []),
  ];
}
