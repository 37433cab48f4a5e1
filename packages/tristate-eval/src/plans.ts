import type { Call } from '@isl-lang/evidence';
import type { Behavior, Span, Spec } from '@isl-lang/isl-parser';
import { createIdSource } from '@isl-lang/isl-parser/internal';
import type { Check, Identity } from './checks/check.js';
import { derivedBehaviorChecks } from './checks/derived-behavior.js';
import { derivedEntityChecks } from './checks/derived-entity.js';
import { type CheckMaker, identityOfClause, writtenCheck } from './checks/written.js';
import { endedAs } from './compile/references.js';
import type { Runtime } from './compile/scope.js';
import { Tally } from './tally.js';

export interface Step {
  check: Check;
  tally: Tally;
}

const MAX_CACHED_CODES = 1000;

/** The checks for the calls of one behavior. */
export class Plan {
  readonly domains = new Set<string>();
  private readonly byOutcome = new Map<string | number | undefined, Step[]>();
  private steps?: Step[];
  private readonly sources: (() => Step[])[] = [];

  /** The steps are made on the first call, so that a large spec pays only for the behaviors that are called. */
  include(source: () => Step[]): void {
    this.sources.push(source);
  }

  get wasCalled(): boolean {
    return this.steps !== undefined;
  }

  stepsFor(call: Call): Step[] {
    const code = call.error?.code;
    let steps = this.byOutcome.get(code);
    if (!steps) {
      this.steps ??= [
        ...new Map(this.sources.flatMap((source) => source()).map((step) => [step.tally, step])).values(),
      ];
      steps = this.steps.filter(({ check }) => endedAs(check.appliesTo, call));
      if (this.byOutcome.size < MAX_CACHED_CODES) this.byOutcome.set(code, steps);
    }
    return steps;
  }
}

function placeOf({ file, start }: Span): string {
  return `${file}:${start}`;
}

/** Compiles the clauses of several specs. A clause or a behavior that two of them import is one and the same. */
export class Plans {
  readonly byBehavior = new Map<string, Plan[]>();
  /** One for each spec: what applies to a call of a behavior that no spec declares. */
  readonly forStrays: Plan[] = [];
  private readonly byPlace = new Map<string, Plan>();
  private readonly talliesByKey = new Map<string, Tally>();
  private readonly uniqueId = createIdSource();

  constructor(
    specs: readonly Spec[],
    private readonly runtime: Runtime,
    private readonly timeoutMs: number,
  ) {
    // Written clauses take their ids first, so that adding a declaration never renames one.
    for (const clause of specs.flatMap(({ clauses }) => clauses))
      this.tallyFor(identityOfClause(clause), clause.problem);
    for (const spec of specs) this.addSpec(spec);
  }

  get tallies(): Tally[] {
    return [...this.talliesByKey.values()];
  }

  private tallyFor(identity: Identity, problem?: string): Tally {
    const key = [placeOf(identity.span), identity.behavior, identity.outcome, identity.expression].join('\n');
    const tally =
      this.talliesByKey.get(key) ??
      new Tally({ ...identity, clauseId: this.uniqueId(identity.clauseId) }, this.runtime, this.timeoutMs, problem);
    this.talliesByKey.set(key, tally);
    return tally;
  }

  private planFor({ name, span }: Behavior): Plan {
    const known = this.byPlace.get(placeOf(span));
    if (known) return known;
    const plan = new Plan();
    this.byPlace.set(placeOf(span), plan);
    this.byBehavior.set(name, [...(this.byBehavior.get(name) ?? []), plan]);
    return plan;
  }

  private addSpec(spec: Spec): void {
    const toSteps = (checks: Check[]): Step[] =>
      checks.map((check) => ({ check, tally: this.tallyFor(check.identity) }));
    const makers = spec.clauses.map((clause): CheckMaker => writtenCheck(clause, spec, this.runtime));
    const ofEntities = toSteps(spec.entities.flatMap((entity) => derivedEntityChecks(entity, this.runtime)));
    const stepsFor = (behavior: Behavior | undefined): Step[] => [
      ...toSteps(makers.flatMap((make) => make(behavior) ?? [])),
      ...ofEntities,
    ];
    for (const behavior of spec.behaviors) {
      const plan = this.planFor(behavior);
      const derived = toSteps(derivedBehaviorChecks(behavior, this.runtime));
      plan.domains.add(spec.name).add(behavior.domain ?? spec.name);
      plan.include((): Step[] => [...stepsFor(behavior), ...derived]);
    }
    const stray = new Plan();
    stray.domains.add(spec.name);
    stray.include((): Step[] => stepsFor(undefined));
    this.forStrays.push(stray);
  }
}
