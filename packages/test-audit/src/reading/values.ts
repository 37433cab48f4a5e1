import type { Rule } from '../rules.js';
import type { Site } from '../source.js';
import type { Trail } from './trail.js';

export type Primitive = string | number | bigint | boolean | null | undefined;

export interface Call {
  trail: Trail;
  site: Site;
  args: readonly Value[];
  keywords?: ReadonlyMap<string, Value>;
  /** The source of each argument, without its spaces. */
  textOf(at: number): string | undefined;
  /** The same, as it is written. */
  written?(at: number): string | undefined;
  self?: Value;
  /** Nothing takes its result, so nothing waits for a promise. */
  isDropped?: boolean;
  hasTypeArguments?: boolean;
}

const ASSERTING = /^_?(?:assert|expect)(?:$|[A-Z_])/;
const MAY_ASSERT = /^_?(?:check|verify|ensure|should|must)(?:$|[A-Z_])/;
const BUILT_IN_METHODS =
  /^(?:push|pop|shift|slice|splice|concat|join|map|filter|reduce|forEach|some|every|find|includes|indexOf|sort|reverse|split|trim|replace|toString|toFixed|keys|values|entries|items|append|extend|strip|format|lower|upper|encode|decode|then|catch|finally)$/;

/** What is known of a value without running anything. This one is data, or a built-in: calling it asserts nothing. */
export class Value {
  /** Whether it is truthy, where that is certain, and the rule that an assertion of it then breaks. */
  declare truth?: boolean;
  declare flaw?: Rule;
  /** Equal for equal values that are written out. */
  declare spelling?: string;

  get(_name: string, _trail: Trail): Value {
    return this.derived();
  }

  set(_name: string, value: Value, call: Call): void {
    value.escape(call, this.derived());
  }

  /** Any of its items. */
  item(_call: Call): Value {
    return this.derived();
  }

  call(call: Call): Value {
    return handOver(call, this.derived());
  }

  /** It goes to code that is not followed, which may call it with values like `given`. */
  escape(_call: Call, _given: Value): void {}

  /** It stands alone as a statement. */
  discard(_call: Call): void {}

  /** What is left of it in a place that may be given another value. */
  blurred(): Value {
    return this.constructor === Value ? new Value() : this;
  }

  derived(): Value {
    return new Value();
  }
}

/** The least known of some values stands for what is made from them. */
export function madeFrom(values: readonly Value[]): Value {
  const derived = values.map((value) => value.derived());
  return (
    derived.find((each) => each instanceof Unknown) ?? derived.find((each) => each instanceof Subject) ?? new Value()
  );
}

/** Gives the arguments to code that is not followed, and that belongs to `owner`. */
export function handOver(call: Call, owner: Value): Value {
  const all = call.keywords ? [...call.args, ...call.keywords.values()] : call.args;
  const result = owner.constructor === Value ? madeFrom(all) : owner;
  for (const arg of all) arg.escape(call, result);
  return result;
}

export class Constant extends Value {
  constructor(readonly value: Primitive) {
    super();
    this.truth = Boolean(value);
    this.spelling = `${typeof value} ${value}`;
  }

  override blurred(): Value {
    return new Value();
  }
}

export function certain(truth: boolean, flaw?: Rule): Value {
  return Object.assign(new Value(), { truth, flaw });
}

/** From a package, or from where reading cannot follow. */
export class Unknown extends Value {
  constructor(readonly path = '') {
    super();
  }

  override get(name: string): Value {
    return new Unknown(`${this.path}.${name}`);
  }

  override call(call: Call): Value {
    const { trail, site } = call;
    const name = this.path.slice(this.path.lastIndexOf('.') + 1);
    if (ASSERTING.test(name)) trail.check(site);
    else if (!BUILT_IN_METHODS.test(name)) trail.doubt(site);
    trail.ranCode = true;
    return handOver(call, this.derived());
  }

  override derived(): Value {
    return new Unknown();
  }
}

let instances = 0;

/** The code under test, or something that it made. What it throws is no assertion. */
export class Subject extends Value {
  constructor(
    readonly path = `#${instances++}`,
    readonly isModule = false,
  ) {
    super();
  }

  override get(name: string, trail: Trail): Value {
    const path = `${this.path}.${name}`;
    // A getter is code too.
    trail.ranCode ||= this.path.startsWith('#') && !trail.stubs.has(path);
    return new Subject(path);
  }

  override set(name: string, value: Value, call: Call): void {
    if (value instanceof Mock && !value.passesThrough) call.trail.stubs.add(`${this.path}.${name}`);
    else call.trail.ranCode = true;
    value.escape(call, this.derived());
  }

  override call(call: Call): Value {
    const { trail, site } = call;
    if (trail.stubs.has(this.path)) return new Mock().call(call);
    const name = /[\w$]*$/.exec(this.path)?.[0] ?? '';
    const isAssertion =
      ASSERTING.test(name) && (call.hasTypeArguments || name === 'expect' || /\btesting\b/.test(this.path));
    if (isAssertion) trail.check(site);
    else if (ASSERTING.test(name) || MAY_ASSERT.test(name))
      trail.doubt(site, 'may be an assertion, or the code under test');
    trail.ranCode = true;
    return handOver(call, this.derived());
  }

  override escape({ trail }: Call): void {
    trail.ranCode = true;
  }

  override blurred(): Value {
    return new Subject(this.path, this.isModule);
  }

  override derived(): Value {
    return new Subject();
  }
}

const CONFIGURES =
  /^(?:mock[A-Z]\w*|returns|resolves|rejects|throws|callsFake|withArgs|on\w*Call|reset_mock|configure_mock|start|stop|restore)$/;

/** A stand-in for a function, what it gave, or what it recorded. */
export class Mock extends Value {
  /** It calls real code, or was given something that real code made. */
  passesThrough = false;

  constructor(
    readonly role: 'mock' | 'result' = 'mock',
    /** The path of what it spies on. */
    readonly target?: string,
    private readonly owner?: { mock: Mock; name: string },
  ) {
    super();
  }

  override get(name: string): Value {
    return Object.assign(new Mock(this.role, undefined, { mock: this, name }), { passesThrough: this.passesThrough });
  }

  override set(_name: string, value: Value, call: Call): void {
    this.configure({ ...call, args: [value] });
  }

  /** Takes what it is to do or to give. */
  configure(call: Call): this {
    const { trail } = call;
    const { ranCode } = trail;
    trail.ranCode = false;
    const given = handOver({ ...call, isDropped: false }, new Value());
    this.passesThrough = trail.ranCode || given.constructor !== Value;
    trail.ranCode ||= ranCode;
    if (this.passesThrough && this.owner) this.owner.mock.passesThrough = true;
    if (this.target && !this.passesThrough) trail.stubs.add(this.target);
    return this;
  }

  override call(call: Call): Value {
    const { owner } = this;
    if (owner && CONFIGURES.test(owner.name))
      return /^mock(?:Clear|Restore|Reset)|^restore|^stop/.test(owner.name) ? owner.mock : owner.mock.configure(call);
    if (owner && /^assert_|^verify$/.test(owner.name)) call.trail.check(call.site, 'AssertionError', true);
    else if (this.passesThrough) return new Subject().call(call);
    else call.trail.calledMock = true;
    handOver(call, new Value());
    return new Mock(
      this.role === 'mock' && owner && /^(?:called|getCall|callCount)/.test(owner.name) ? 'mock' : 'result',
    );
  }

  override item(): Value {
    return this.get('');
  }
}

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
    if (member) return member.blurred();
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
    this.escape({ ...call, isDropped: false }, this.derived());
    return this.derived();
  }

  override escape(call: Call, given: Value): void {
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

export interface Behaviour {
  get?(name: string, trail: Trail): Value | undefined;
  call?(call: Call): Value | undefined;
  escape?(call: Call, given: Value): void;
  discard?(call: Call): void;
}

/** Something of a test framework or of the language, whose behaviour is known. */
export class Api extends Value {
  constructor(private readonly behaviour: Behaviour) {
    super();
  }

  override get(name: string, trail: Trail): Value {
    return this.behaviour.get?.(name, trail) ?? new Value();
  }

  override call(call: Call): Value {
    return this.behaviour.call ? (this.behaviour.call(call) ?? new Value()) : super.call(call);
  }

  override escape(call: Call, given: Value): void {
    this.behaviour.escape?.(call, given);
  }

  override discard(call: Call): void {
    this.behaviour.discard?.(call);
  }
}

/** A function that does this when it is called. */
export function doing(act: (call: Call) => unknown): Value {
  return new Api({
    call: (call) => {
      const result = act(call);
      return result instanceof Value ? result : undefined;
    },
  });
}

export const textIn = (value: Value | undefined): string | undefined =>
  value instanceof Constant && typeof value.value === 'string' ? value.value : undefined;
