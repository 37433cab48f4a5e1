import { contains, type Site, textAt } from '../source.js';
import { Api } from './api.js';
import type { Trail } from './trail.js';
import { type Call, Unknown, Value } from './values.js';

export interface Definition {
  site: Site;
  parameters: number;
  isAsync: boolean;
  /** Reads its body with these arguments. */
  enter(call: Call): Value;
}

/** It may define a test, end the process, or lose an assertion in a way that is worth a warning. */
const STILL_MATTERS = /\btest\(|exit\(|\bcatch\b/;

/** A function of a test or of a helper. */
export class Closure extends Value {
  isUsed = false;
  private members?: Map<string, Value>;
  private lastEscape?: { trail: Trail; list: unknown };

  constructor(
    readonly definition: Definition,
    trail: Trail,
  ) {
    super();
    [this.truth, this.flaw] = [true, 'constant-assertion'];
    trail.closures.push(this);
  }

  override get(name: string): Value {
    const member = this.members?.get(name);
    if (member) return member.blurred();
    if (name === 'call')
      return new Api({
        call: (call) =>
          this.call({ ...call, self: call.args[0], args: call.args.slice(1), textOf: (at) => call.textOf(at + 1) }),
      });
    if (name !== 'apply' && name !== 'bind') return new Unknown(name);
    return new Api({ call: (call) => void this.escape(call, new Unknown()) });
  }

  override set(name: string, value: Value): void {
    this.members = (this.members ?? new Map()).set(name, value);
  }

  override call(call: Call): Value {
    const { trail, site, isDropped } = call;
    this.isUsed = true;
    if (
      trail.running.at(-1)?.start === this.definition.site.start &&
      trail.running.at(-1)?.source === this.definition.site.source
    )
      return new Value();
    if (trail.isSettled && !STILL_MATTERS.test(textAt(this.definition.site))) return new Value();
    let result = new Value();
    const enter = (): void =>
      trail.enter(this.definition.site, site, () => {
        result = this.definition.enter(call);
      });
    if (this.definition.isAsync && isDropped && !trail.waits)
      trail.lose('unawaited-assertion', {
        checks: trail
          .apart(enter)
          .checks.map((check) => ({ ...check, site: contains(site, check.site) ? check.site : site })),
      });
    else enter();
    return result;
  }

  /** Whoever gets it may wait for it. */
  override escape(call: Call, given: Value): void {
    const { trail } = call;
    if (this.lastEscape?.trail === trail && this.lastEscape.list === trail.checks) return;
    this.lastEscape = { trail, list: trail.checks };
    this.callBack({ ...call, isDropped: false }, given).escape(call, given);
  }

  callBack(call: Call, given: Value): Value {
    const args = Array.from({ length: this.definition.parameters }, () => given.derived());
    call.trail.callbacks++;
    const result = this.call({ ...call, args, keywords: undefined, self: given.derived(), textOf: () => undefined });
    call.trail.callbacks--;
    return result;
  }
}

/** A call without arguments, for what the reading itself sets off. */
export function bareCall(trail: Trail, site: Site, args: readonly Value[] = []): Call {
  return { trail, site, args, textOf: () => undefined };
}
