import type { Call, CallOrigin } from '@isl-lang/evidence';
import { type Answer, type Check, IDLE, type Identity, Unrecorded, type Values } from './checks/check.js';
import type { Runtime } from './compile/scope.js';
import { OutOfTime } from './values/budget.js';
import { failure, Unknown } from './values/value.js';

export interface Citation {
  call: Call;
  origin: CallOrigin;
}

const TOO_DEEP = failure(
  'a value nests too deeply, or grows too large, to be evaluated',
  'record less of it, or simplify the clause',
);
/** A clause that ran away once is likely to do so on every call. */
const RETRY_LIMIT_MS = 50;
const MAX_TIMEOUTS = 20;

/** What the calls so far say about one clause. It keeps counts and at most one call for each status. */
export class Tally {
  /** Calls that it applied to, whether or not they exercised it. */
  applied = 0;
  held = 0;
  violated = 0;
  unknown = 0;
  /** Of the unknown calls, those that did not record what a derived clause is about. */
  unrecorded = 0;
  /** By behavior, the calls on which it held only if their empty log can be trusted. */
  readonly heldInSilence = new Map<string, number>();
  firstHeld?: CallOrigin;
  firstViolation?: Citation & { values: Values };
  firstUnknown?: Citation & { unknown: Unknown };
  private timeouts = 0;
  private readonly timedOut: Unknown;

  constructor(
    readonly identity: Identity,
    private readonly runtime: Runtime,
    private readonly timeoutMs: number,
    /** Why the clause is informal, if it is. */
    readonly problem?: string,
  ) {
    this.timedOut = new Unknown(
      'timeout',
      `it took longer than ${timeoutMs} ms on one call`,
      "simplify its pattern or its nested quantifiers, or raise 'timeoutPerClause'",
    );
  }

  add(check: Check, call: Call, origin: CallOrigin): void {
    this.applied++;
    const answer = this.attempt(check, call);
    if (answer === true) {
      if (this.held++ === 0) this.firstHeld = { ...origin };
    } else if (answer === false) {
      if (this.violated++ === 0)
        this.firstViolation = { call, origin: { ...origin }, values: this.explain(check, call) };
    } else if (answer !== IDLE && !this.holdsInSilence(check, call)) this.addUnknown(answer, call, origin);
  }

  /** Counts nothing. */
  isViolatedBy(check: Check, call: Call): boolean {
    const answer = this.attempt(check, call);
    this.runtime.metSilence = false;
    return answer === false;
  }

  addUnknown(unknown: Unknown, call: Call, origin: CallOrigin): void {
    this.unknown++;
    if (unknown instanceof Unrecorded) this.unrecorded++;
    this.firstUnknown ??= { call, origin: { ...origin }, unknown };
  }

  private attempt(check: Check, call: Call): Answer {
    if (this.timeouts >= MAX_TIMEOUTS) return this.timedOut;
    this.runtime.budget.start(this.timeouts === 0 ? this.timeoutMs : Math.min(this.timeoutMs, RETRY_LIMIT_MS));
    try {
      return check.run(call);
    } catch (thrown) {
      if (thrown instanceof RangeError) return TOO_DEEP;
      if (!(thrown instanceof OutOfTime)) throw thrown;
      this.timeouts++;
      return this.timedOut;
    }
  }

  private explain(check: Check, call: Call): Values {
    this.runtime.budget.start(this.timeoutMs);
    try {
      return check.explain(call);
    } catch (thrown) {
      if (thrown instanceof RangeError || thrown instanceof OutOfTime) return {};
      throw thrown;
    }
  }

  /** Whether a call that logged nothing counts depends on the other calls of its behavior, so it is set aside. */
  private holdsInSilence(check: Check, call: Call): boolean {
    const { runtime } = this;
    if (!runtime.metSilence) return false;
    runtime.metSilence = false;
    runtime.trustsSilence = true;
    const answer = this.attempt(check, call);
    runtime.trustsSilence = false;
    if (answer === true) this.heldInSilence.set(call.behavior, (this.heldInSilence.get(call.behavior) ?? 0) + 1);
    return answer === true;
  }
}
