import { Api } from './api.js';
import { type Call, Constant, handOver, madeFrom, Subject, Value } from './values.js';

/** An array, an object or a dict that is written out. */
export class Literal extends Value {
  private isEscaping = false;

  constructor(
    readonly members: Map<string, Value>,
    /** False once it has a name, through which it may change. */
    public isFresh = true,
  ) {
    super();
    const parts = [...members].map(([key, { spelling }]) => spelling && `${key}: ${spelling}`);
    if (isFresh && !parts.includes(undefined)) this.spelling = `{${parts}}`;
  }

  static of(items: readonly Value[], isFresh = true): Literal {
    return new Literal(new Map(items.map((item, at) => [`${at}`, item])), isFresh);
  }

  get isEmpty(): boolean {
    return this.isFresh && this.members.size === 0;
  }

  override get(name: string): Value {
    const member = this.members.get(name);
    if (member) return this.spelling ? member : member.blurred();
    if (name === 'length' && this.isFresh) return new Constant(this.members.size);
    return new Api({
      call: (call: Call): Value => {
        if (this.isEmpty && /^(?:forEach|map|filter|some|every)$/.test(name))
          call.trail.dead('unreachable-assertion', () => handOver(call, new Value()));
        else handOver(call, this.item(call).derived());
        if (/^(?:push|append|add|unshift|extend)$/.test(name))
          this.members.set(`${this.members.size}`, madeFrom(call.args));
        return this.derived();
      },
      get: () => this.derived(),
    });
  }

  override set(name: string, value: Value, call: Call): void {
    this.blurred();
    this.members.set(name, value);
    // The object may be in the hands of other code already.
    value.escape(call, new Subject());
  }

  override item(call: Call): Value {
    const given = this.derived();
    this.eachMember((member) => member.escape({ ...call, isDropped: false }, given));
    return this.derived();
  }

  override escape(call: Call, given: Value): void {
    this.blurred();
    this.eachMember((member) => member.escape(call, given));
  }

  override blurred(): Value {
    [this.isFresh, this.spelling, this.truth] = [false, undefined, undefined];
    return this;
  }

  override derived(): Value {
    return madeFrom(this.eachMember((member) => member.derived()));
  }

  /** It may hold itself. */
  private eachMember<Result>(visit: (member: Value) => Result): Result[] {
    if (this.isEscaping) return [];
    this.isEscaping = true;
    const results = [...this.members.values()].map(visit);
    this.isEscaping = false;
    return results;
  }
}
