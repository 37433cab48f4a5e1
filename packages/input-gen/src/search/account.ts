import {
  type Call,
  type ClauseResult,
  createClauseResult,
  Redactor,
  type SourceLocation,
  type Warning,
} from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import type { Span, Spec } from '@isl-lang/isl-parser';
import { FAILURE_OUTCOMES, secretsOf } from '@isl-lang/isl-parser/internal';
import { narrate } from './narrate.js';
import { scenariosFor } from './scenarios.js';
import type { Search } from './search.js';

const ADD_STATE = 'export const isl = { reset, state } from the implementation, where state() gives the rows by entity';

function locationOf({ file, line, column }: Span): SourceLocation {
  return { file, line, column };
}

interface Setting {
  /** How to draw the same calls again. */
  replay: string;
  /** A call of the search, counted from 1. */
  callAt(position: number): Call | undefined;
  redactPii?: boolean;
}

/** Tells of a search in the terms of the result model. It changes no status. */
export class Account {
  private readonly redactor: Redactor;

  constructor(
    private readonly specs: readonly Spec[],
    private readonly search: Search,
    private readonly setting: Setting,
  ) {
    this.redactor = new Redactor({ ...secretsOf(specs), redactPii: setting.redactPii });
  }

  /** A clause's result on the calls of the search, said of generated calls. */
  readonly reword = (clause: ClauseResult): ClauseResult => {
    const { status, calls, unknownCategory } = clause;
    const { seed, failures, hasState } = this.search;
    if (status === 'proven')
      return {
        ...clause,
        basis: 'generated',
        reason: `held on ${plural(calls?.held ?? 0, 'generated call')} (seed ${seed})`,
      };
    // The trace is gone when the result is read, so the call that it cites is spelt out.
    const { traceId, ...rest } = clause;
    const cited = traceId === undefined ? undefined : this.setting.callAt(Number(traceId.split(':').at(-1)));
    if (status === 'violated') {
      const failure = failures.find(({ clauseId }) => clauseId === clause.clauseId);
      const steps = narrate(failure?.events ?? [cited ?? []].flat(), this.redactor);
      const reason = [`violated by a generated call (seed ${seed})${failure ? ', shrunk to' : ''}:`, ...steps].join(
        '\n',
      );
      const smallest = failure?.counterexample && this.redactor.counterexample(failure.counterexample, clause.behavior);
      return { ...rest, counterexample: smallest ?? clause.counterexample, reason, suggestion: this.setting.replay };
    }
    if (unknownCategory === 'missing_trace') return { ...clause, ...this.unexercised(clause) };
    const lacksState = !hasState && /\bstate\b/.test(clause.suggestion ?? '');
    const first = cited ? narrate([cited], this.redactor).map((line) => `first on ${line} (seed ${seed})`) : [];
    return {
      ...rest,
      reason: [clause.reason, ...first].join('\n'),
      suggestion: lacksState ? ADD_STATE : clause.suggestion,
    };
  };

  /** One result for each scenario that ran. */
  scenarios(): ClauseResult[] {
    return scenariosFor(this.specs, this.search).flatMap(({ name, span }, at): ClauseResult[] => {
      const run = this.search.scenarios.find((found) => found.name === name);
      if (!run) return [];
      const { events, stop } = run;
      const steps = narrate(events, this.redactor);
      const base = {
        clauseId: `scenario_${at + 1}`,
        type: 'test',
        behavior: 'Scenario',
        expression: name,
        sourceLocation: locationOf(span),
      } as const;
      if (!stop)
        return [
          createClauseResult({
            ...base,
            status: 'proven',
            basis: 'observed',
            reason: `held on ${plural(events.length, 'call')}`,
          }),
        ];
      const finding = `${stop.text} ${stop.unknown === undefined ? 'is false' : `is unknown: ${stop.unknown}`}`;
      const reason = [this.redactor.text(finding) + (steps.length > 0 ? ', after:' : ''), ...steps].join('\n');
      if (stop.counterexample)
        return [
          createClauseResult({
            ...base,
            status: 'violated',
            reason,
            counterexample: this.redactor.counterexample(stop.counterexample),
          }),
        ];
      const suggestion = 'see that the calls end as the scenario expects, and that the adapter gives the state';
      return [
        createClauseResult({ ...base, status: 'not_proven', unknownCategory: 'missing_data', reason, suggestion }),
      ];
    });
  }

  /** What did not run, and has no clause to say so. */
  warnings(): Warning[] {
    const skipped = scenariosFor(this.specs, this.search).flatMap(({ name, problem, span }) =>
      problem
        ? [
            {
              code: 'scenario-not-run',
              message: `the scenario ${JSON.stringify(name)} was not run: ${problem}`,
              location: locationOf(span),
            },
          ]
        : [],
    );
    const unreached = this.specs.flatMap(({ behaviors, clauses }) =>
      behaviors.flatMap(({ name, errors, span }): Warning[] => {
        const isSaid = (outcome: string): boolean =>
          clauses.some((clause) => clause.behavior === name && clause.outcome === outcome);
        const outcomes = ['success', ...(errors?.codes ?? [])].filter(
          (outcome) => !this.reached(name, outcome) && !isSaid(outcome),
        );
        const message = `no generated call of ${name} ended with ${outcomes.join(' or ')}; ${this.nextStep(name)}`;
        return outcomes.length > 0 ? [{ code: 'outcome-not-reached', message, location: locationOf(span) }] : [];
      }),
    );
    return [...skipped, ...unreached];
  }

  private reached(behavior: string, outcome: string): boolean {
    const isIt = (ending: string): boolean =>
      outcome === 'always' || (FAILURE_OUTCOMES.includes(outcome) ? ending !== 'success' : ending === outcome);
    return this.search.reached.some(([name, ending]) => name === behavior && isIt(ending));
  }

  private nextStep(behavior: string | undefined): string {
    const { implemented, hasReset } = this.search;
    if (behavior !== undefined && !implemented.includes(behavior))
      return `export a function named ${behavior} or wrapped in record('${behavior}', ...), or return one from isl.reset()`;
    const ofState = hasReset
      ? 'start from a state that allows it in isl.reset()'
      : 'add isl.reset() if it takes several calls';
    return `in the implementation's export 'isl', list an input that gets there under examples, or ${ofState}; or draw more runs`;
  }

  private unexercised({
    behavior,
    entity,
    type,
    outcome = 'always',
  }: ClauseResult): Pick<ClauseResult, 'reason' | 'suggestion'> {
    const { implemented, reached, seed, hasState } = this.search;
    const suggestion = this.nextStep(behavior);
    if (entity && !hasState)
      return {
        reason: `no generated call showed a value of ${entity}`,
        suggestion: ADD_STATE,
      };
    if (behavior !== undefined && !implemented.includes(behavior))
      return { reason: `no exported function implements ${behavior}`, suggestion };
    const wanted = type === 'precondition' ? 'success' : outcome;
    if (behavior === undefined || this.reached(behavior, wanted))
      return { reason: `no generated call gave it anything to check (seed ${seed})`, suggestion };
    const endings = reached
      .flatMap(([name, ending]) => (name === behavior ? this.redactor.text(ending) : []))
      .slice(0, 8);
    return {
      reason: `no generated call ended with ${wanted}, only with ${endings.join(', ')} (seed ${seed})`,
      suggestion,
    };
  }
}
