import { type Call, type CallOrigin, type ClauseResult, Redactor, type Warning } from '@isl-lang/evidence';
import { type FoldSummary, reportOnFold } from '@isl-lang/evidence/internal';
import { parseSpec, type Spec } from '@isl-lang/isl-parser';
import { closestName, secretsOf } from '@isl-lang/isl-parser/internal';
import { nextCall } from './compile/per-call.js';
import { forgetIndexes } from './compile/rows.js';
import { Runtime, type UserFunction } from './compile/scope.js';
import { type Plan, Plans, type Step } from './plans.js';
import { summarize } from './summarize.js';
import type { Tally } from './tally.js';
import { missing } from './values/value.js';

export interface CheckOptions {
  /** Functions that clauses may call, such as `hash`. */
  functions?: Readonly<Record<string, UserFunction>>;
  /** The milliseconds that one clause may take on one call. Default: 5000. */
  timeoutPerClause?: number;
  /** Hides what looks like personal data in the results, besides marked fields and credentials. Default: true. */
  redactPii?: boolean;
  /** Learns secrets from every call, even if the spec marks none. For a caller with other text to redact. */
  learnsSecrets?: boolean;
}

export interface CheckReport {
  clauses: ClauseResult[];
  warnings: Warning[];
}

/** Bounds memory. The calls that a result cites are learned from in any case. */
const MAX_LEARNED_SECRETS = 50_000;
const MAX_TRACKED_STRAYS = 100;
const MAX_TRACKED_NAMES = 10_000;
const WHICH_SPEC = missing(
  'more than one spec declares this behavior, and the call does not say which it belongs to',
  "pass 'domain' to record()",
);

function inDomain(plans: Plan[], domain: Call['domain']): Plan[] {
  return domain ? plans.filter(({ domains }) => domains.has(domain)) : plans;
}

/** Compiles specs once, and folds a stream of calls through their clauses without keeping the calls. */
export class Checker {
  /** Knows the marked fields and the secrets seen so far. */
  readonly redactor: Redactor;
  private readonly plans: Plans;
  private readonly files: string[];
  private readonly learnsSecrets: boolean;
  private readonly calledBehaviors = new Set<string>();
  private readonly loggingBehaviors = new Set<string>();
  private readonly strays = new Map<string, number>();
  private count = 0;

  constructor(specs: Spec | readonly Spec[], options: CheckOptions = {}) {
    const all = [specs].flat();
    const { fields, results } = secretsOf(all);
    this.redactor = new Redactor({ fields, results, redactPii: options.redactPii });
    this.learnsSecrets = fields.length + results.length > 0 || options.learnsSecrets === true;
    const runtime = new Runtime(all, options.functions ?? {}, this.redactor);
    this.plans = new Plans(all, runtime, options.timeoutPerClause ?? 5000);
    this.files = all.flatMap(({ sources }) => sources.map(({ file }) => file));
  }

  /** `call` is plain JSON with tags, as a trace holds it. */
  add(call: Call, origin: CallOrigin = { file: 'calls', position: this.count + 1 }): void {
    this.count++;
    nextCall();
    if (this.learnsSecrets && this.redactor.size < MAX_LEARNED_SECRETS) this.redactor.learnCall(call);
    if (call.logs?.length && this.loggingBehaviors.size < MAX_TRACKED_NAMES) this.loggingBehaviors.add(call.behavior);
    const plans = inDomain(this.plans.byBehavior.get(call.behavior) ?? [], call.domain);
    if (plans.length === 0) this.addStray(call, origin, inDomain(this.plans.forStrays, call.domain));
    const isAmbiguous = plans.length > 1 && !call.domain;
    for (const plan of plans) {
      if (!plan.wasCalled) this.calledBehaviors.add(call.behavior);
      const steps = plan.stepsFor(call);
      for (let at = 0; at < steps.length; at++) {
        const { check, tally } = steps[at] as Step;
        if (!isAmbiguous) tally.add(check, call, origin);
        else if (!tally.identity.derived) tally.addUnknown(WHICH_SPEC, call, origin);
      }
    }
    forgetIndexes();
  }

  /** The clauses that this call violates. The call is not counted. */
  violationsOf(call: Call): Pick<ClauseResult, 'clauseId' | 'type' | 'behavior'>[] {
    nextCall();
    const steps = inDomain(this.plans.byBehavior.get(call.behavior) ?? [], call.domain).flatMap((plan) =>
      plan.stepsFor(call),
    );
    const violated = steps.filter(({ check, tally }) => tally.isViolatedBy(check, call));
    forgetIndexes();
    return violated.map(({ tally }) => tally.identity);
  }

  /** The counts so far, redacted, in the order of the specs. The summaries of several checkers can be joined. */
  summary(): FoldSummary {
    const { files, redactor, plans } = this;
    const rank = ({ identity }: Tally): number => files.indexOf(identity.span.file ?? '');
    const tallies = plans.tallies.sort((a, b) => rank(a) - rank(b) || a.identity.span.start - b.identity.span.start);
    for (const { firstViolation, firstUnknown } of tallies) {
      for (const cited of [firstViolation, firstUnknown]) if (cited) redactor.learnCall(cited.call);
    }
    const safeName = (name: string): string => (plans.byBehavior.has(name) ? name : redactor.text(name));
    return {
      files,
      tallies: tallies.map((tally) => summarize(tally, redactor, safeName)),
      calledBehaviors: [...this.calledBehaviors],
      loggingBehaviors: [...this.loggingBehaviors].map(safeName),
      strays: [...this.strays].map(([name, count]) => ({ name: safeName(name), count, closest: this.closestTo(name) })),
    };
  }

  /** The results so far, redacted, in the order of the specs. */
  report(): CheckReport {
    return reportOnFold(this.summary());
  }

  private addStray(call: Call, origin: CallOrigin, plans: Plan[]): void {
    const name = call.domain ? `${call.domain}.${call.behavior}` : call.behavior;
    if (this.strays.size < MAX_TRACKED_STRAYS || this.strays.has(name))
      this.strays.set(name, (this.strays.get(name) ?? 0) + 1);
    const steps = new Map(plans.flatMap((plan) => plan.stepsFor(call)).map(({ tally, check }) => [tally, check]));
    for (const [tally, check] of steps) tally.add(check, call, origin);
  }

  private closestTo(name: string): string | undefined {
    const known = [...this.plans.byBehavior].flatMap(([behavior, plans]) => [
      behavior,
      ...plans.flatMap(({ domains }) => [...domains].map((domain) => `${domain}.${behavior}`)),
    ]);
    return closestName(name, known);
  }
}

/** Checks calls against a spec, or against the text of one. Throws if that text has an error. */
export function checkCalls(spec: Spec | string, calls: Iterable<Call>, options: CheckOptions = {}): CheckReport {
  const reading =
    typeof spec === 'string'
      ? parseSpec(spec, { functions: Object.keys(options.functions ?? {}) })
      : { spec, diagnostics: [] };
  if (!reading.spec) {
    const errors = reading.diagnostics.filter(({ severity }) => severity === 'error');
    throw new SyntaxError(errors.map(({ span, message }) => `${span.line}:${span.column}: ${message}`).join('\n'));
  }
  const checker = new Checker(reading.spec, options);
  for (const call of calls) checker.add(call);
  return checker.report();
}
