import { applyWaivers, type ClauseResult, type Waiver } from '@isl-lang/evidence';
import { titleOf } from '@isl-lang/evidence/internal/text';
import type { Spec } from '@isl-lang/isl-parser';
import { Checker } from '@isl-lang/tristate-eval';
import { type Offer, scenariosFor } from '../search/scenarios.js';

/** One test: of a clause under its title, or of a scenario. */
export interface Case {
  group: string;
  name: string;
  /** Of a scenario. */
  lines?: string[];
  /** Why it cannot be tested. */
  problem?: string;
}

function problemOf(
  { status, unknownCategory, reason, behavior }: ClauseResult,
  { implemented }: Offer,
): string | undefined {
  if (status === 'skipped' || unknownCategory === 'unsupported_expr') return reason;
  return behavior === undefined || implemented.includes(behavior) ? undefined : `no function implements ${behavior}`;
}

export function casesOf(specs: readonly Spec[], offer: Offer, waivers: readonly Waiver[]): Case[] {
  const { clauses } = applyWaivers(new Checker(specs).report().clauses, waivers);
  const ofClauses = clauses.map(
    (clause): Case => ({ group: titleOf(clause), name: clause.expression, problem: problemOf(clause, offer) }),
  );
  return [
    ...new Map(ofClauses.map((found) => [JSON.stringify(found), found])).values(),
    ...scenariosFor(specs, offer).map(
      ({ name, lines, problem }): Case => ({ group: 'Scenario', name, lines, problem }),
    ),
  ];
}
