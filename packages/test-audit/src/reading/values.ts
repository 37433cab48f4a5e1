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
  /** It is neither null nor undefined. */
  declare isPresent?: boolean;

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
    if (ASSERTING.test(name) || trail.assertions.has(name)) trail.check(site);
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
    /** The path of the class or the function that made it. */
    private readonly maker?: string,
  ) {
    super();
  }

  override get(name: string, trail: Trail): Value {
    const path = `${this.path}.${name}`;
    if ([`${this.maker}.${name}`, `${this.maker}.prototype.${name}`].some((each) => trail.stubs.has(each)))
      return new Mock();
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
    if (trail.stubs.has(this.path) || trail.stubs.delete(`${this.path} once`)) return new Mock().call(call);
    const name = /[\w$]*$/.exec(this.path)?.[0] ?? '';
    const isAssertion =
      ASSERTING.test(name) && (call.hasTypeArguments || name === 'expect' || /\btesting\b/.test(this.path));
    if (isAssertion || trail.assertions.has(name)) trail.check(site);
    else if (ASSERTING.test(name) || MAY_ASSERT.test(name))
      trail.doubt(site, 'may be an assertion, or the code under test');
    trail.ranCode = true;
    return handOver(call, new Subject(undefined, false, this.path));
  }

  override item({ trail }: Call): Value {
    trail.ranCode = true;
    return this.derived();
  }

  override escape({ trail }: Call): void {
    trail.ranCode = true;
  }

  override blurred(): Value {
    return new Subject(this.path, this.isModule, this.maker);
  }

  override derived(): Value {
    return new Subject();
  }
}

const CONFIGURES =
  /^(?:mock[A-Z]\w*|returns|resolves|rejects|throws|callsFake|withArgs|on\w*Call|reset_mock|configure_mock|start|stop|restore|callThrough)$/;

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
    const member = Object.assign(new Mock(this.role, undefined, { mock: this, name }), {
      passesThrough: this.passesThrough,
    });
    return name.startsWith('assert_')
      ? Object.assign(member, { truth: true, flaw: 'missing-matcher' as const })
      : member;
  }

  override set(_name: string, value: Value, call: Call): void {
    this.configure({ ...call, args: [value] });
  }

  private restore({ trail }: Call): this {
    this.passesThrough ||= this.target !== undefined;
    trail.stubs.delete(this.target ?? '');
    return this;
  }

  /** Takes what it is to do or to give. */
  configure(call: Call, isOnce = false): this {
    const { trail } = call;
    const { ranCode } = trail;
    trail.ranCode = false;
    const given = handOver({ ...call, isDropped: false }, new Value());
    this.passesThrough = trail.ranCode || given.constructor !== Value;
    trail.ranCode ||= ranCode;
    if (this.passesThrough && this.owner) this.owner.mock.passesThrough = true;
    if (this.target && !this.passesThrough) trail.stubs.add(isOnce ? `${this.target} once` : this.target);
    // Whatever is not configured still goes to the real function.
    this.passesThrough ||= isOnce && this.target !== undefined;
    return this;
  }

  override call(call: Call): Value {
    const { owner } = this;
    if (owner && /^(?:mockRestore|mockReset|restore|stop|callThrough)$/.test(owner.name))
      return owner.mock.restore(call);
    if (owner && CONFIGURES.test(owner.name))
      return /^(?:mockClear|start)$/.test(owner.name)
        ? owner.mock
        : owner.mock.configure(call, /Once$|^on|^withArgs/.test(owner.name));
    if (owner && /^assert_|^verify$/.test(owner.name)) call.trail.check(call.site, 'AssertionError', true);
    else if (this.passesThrough) return new Subject().call(call);
    else call.trail.usedMock = true;
    handOver(call, new Value());
    return new Mock(
      this.role === 'mock' && owner && /^(?:called|getCall|callCount)/.test(owner.name) ? 'mock' : 'result',
    );
  }

  override item(): Value {
    return this.get('');
  }
}

/** What a handler has caught. That there is something says nothing of the code. */
export function caught(isOwnAssertion: boolean): Value {
  return Object.assign(new Subject(), {
    truth: true,
    flaw: isOwnAssertion ? 'swallowed-assertion' : 'constant-assertion',
  } as const);
}

export const textIn = (value: Value | undefined): string | undefined =>
  value instanceof Constant && typeof value.value === 'string' ? value.value : undefined;
