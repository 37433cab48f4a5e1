import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { Api } from '../reading/api.js';
import { Closure } from '../reading/closure.js';
import { Literal } from '../reading/literal.js';
import type { Scope } from '../reading/scope.js';
import type { Trail } from '../reading/trail.js';
import { type Call, Constant, handOver, madeFrom, Subject, Unknown, Value } from '../reading/values.js';
import { evaluate } from './expressions.js';
import { type Frame, type Node, part, scopeOf, siteOf } from './frame.js';
import { Manager, testCaseMember } from './libraries.js';
import { runBlock } from './statements.js';

const ALWAYS_TRUE = /^(?:lambda [^:]*: *|(?:(?:"""[^"]*"""|#.*)\s*)*return +)True\s*$/;

const CATCHES_ASSERTIONS =
  /\bexcept(?:\b[^:\n]*\b(?:AssertionError|(?:Base)?Exception)\b[^:\n]*)?:[^\n]*\s*(?:pass|return|continue|print|log)/;

export interface Parameter {
  name: string;
  initial?: Node;
  isRest: boolean;
}

export function parametersOf(node: Node): Parameter[] {
  const list = childOf(node, 'parameters');
  return (list ? childrenOf(list) : []).flatMap((each): Parameter[] => {
    const [, stars, name] = /^(\**)\s*([\p{L}\p{N}_]+)/u.exec(each.text) ?? [];
    return name ? [{ name, initial: childOf(each, 'value'), isRest: stars !== '' }] : [];
  });
}

/** A function, with the decorators above it. */
export class Definition extends Closure {
  decorators: Node[] = [];
  /** The class that defines it. */
  owner?: PythonClass;

  constructor(
    readonly frame: Frame,
    readonly node: Node,
  ) {
    const parameters = parametersOf(node);
    super(
      {
        site: siteOf(frame, node),
        parameters: parameters.length,
        isAsync: node.text.startsWith('async'),
        enter: (call) => this.enter(call, parameters),
      },
      frame.trail,
    );
  }

  /** Whether, as a decorator or a context manager, it drops a failed assertion of the code inside it. */
  get swallows(): boolean {
    const { text } = this.node;
    return CATCHES_ASSERTIONS.test(text) && !/\b(?:raise|assert|fail)/.test(text);
  }

  isDecorated(pattern: RegExp): boolean {
    return this.decorators.some(({ text }) => pattern.test(text));
  }

  private enter(call: Call, parameters: readonly Parameter[]): Value {
    const { node, owner } = this;
    const scope = scopeOf(this.frame.outerScope ?? this.frame.scope, this.definition.site);
    const [self] = call.args;
    const inherited =
      owner && self instanceof Instance
        ? new Api({ get: (name, trail) => self.bound(owner.inherited(name, trail), name) })
        : undefined;
    const frame: Frame = { module: this.frame.module, trail: call.trail, scope, returned: [], inherited };
    for (const [at, { name, initial, isRest }] of parameters.entries()) {
      const given = isRest
        ? Literal.of([...call.args.slice(at), ...(call.keywords?.values() ?? [])], false)
        : (call.keywords?.get(name) ?? call.args[at]);
      // A call with `*` or `**` may have given it.
      scope.declare(
        name,
        given ?? (initial ? evaluate({ ...frame, scope: this.frame.scope }, initial).blurred() : new Value()),
      );
    }
    if (node.type === 'lambda') return evaluate(frame, part(node, 'body'));
    const completes = runBlock(frame, childrenOf(part(node, 'body'))) === 'goes on';
    if (this.isDecorated(/contextmanager/) && this.swallows) return new Manager('suppresses', 'Exception');
    const [first, ...others] = frame.returned;
    if (!first) return new Constant(null);
    return others.length === 0
      ? completes
        ? first.blurred()
        : first
      : (frame.returned.find((each) => each instanceof Closure) ?? madeFrom(frame.returned));
  }
}

export const closureOf = (frame: Frame, node: Node): Definition => new Definition(frame, node);

export class Instance extends Value {
  private readonly attributes = new Map<string, Value>();
  private isEscaping = false;

  constructor(readonly type: PythonClass) {
    super();
    const equality = type.written('__eq__');
    if (
      equality instanceof Definition &&
      ALWAYS_TRUE.test(equality.node.type === 'lambda' ? equality.node.text : part(equality.node, 'body').text)
    )
      this.flaw = 'always-equal';
  }

  override get(name: string, trail: Trail): Value {
    return this.attributes.get(name)?.blurred() ?? this.bound(this.type.get(name, trail), name);
  }

  bound(member: Value, name: string): Value {
    if (member instanceof Unknown) return testCaseMember(name) ?? member;
    if (!(member instanceof Definition) || member.isDecorated(/staticmethod/)) return member;
    if (member.isDecorated(/property/)) return new Unknown(name);
    const withSelf = (call: Call): Call => ({
      ...call,
      args: [this, ...call.args],
      textOf: (at) => call.textOf(at - 1),
    });
    const callBack = (call: Call, given: Value): void =>
      void member.call(
        withSelf({
          ...call,
          isDropped: false,
          keywords: undefined,
          args: Array.from({ length: member.definition.parameters }, () => given.derived()),
        }),
      );
    return new Api({ call: (call) => member.call(withSelf(call)), escape: callBack });
  }

  override set(name: string, value: Value, call: Call): void {
    this.attributes.set(name, value);
    if (value instanceof Closure) value.escape(call, new Subject());
  }

  override call(call: Call): Value {
    return this.get('__call__', call.trail).call(call);
  }

  /** Code that is not followed may call its methods, or the assertions of a test case. */
  override escape(call: Call, given: Value): void {
    if (this.isEscaping) return;
    if (this.type.testNames.length > 0) call.trail.doubt(call.site, 'is handed the test case');
    this.isEscaping = true;
    for (const name of this.type.testNames.length > 0 ? [] : this.type.methods)
      if (name !== '__init__') this.get(name, call.trail).escape(call, given);
    this.isEscaping = false;
  }

  override derived(): Value {
    return this.type.bases.length > 0 ? madeFrom(this.type.bases) : new Value();
  }
}

export class PythonClass extends Value {
  readonly bases: Value[];
  readonly methods: string[];
  decorators: Node[] = [];
  private readonly scope: Scope;

  constructor(
    frame: Frame,
    readonly node: Node,
  ) {
    super();
    const list = childOf(node, 'superclasses');
    this.bases = (list ? childrenOf(list) : [])
      .filter(({ type, text }) => type !== 'keyword_argument' && text !== 'object')
      .map((base) => evaluate(frame, base));
    this.scope = scopeOf(frame.scope, siteOf(frame, node));
    runBlock({ ...frame, scope: this.scope, returned: [], outerScope: frame.scope }, childrenOf(part(node, 'body')));
    this.methods = this.scope.names.filter((name) => this.own(name) instanceof Definition);
    for (const name of this.methods) (this.own(name) as Definition).owner ??= this;
  }

  get names(): string[] {
    return this.scope.names;
  }

  get testNames(): string[] {
    return this.methods.filter((name) => name.startsWith('test'));
  }

  own(name: string): Value | undefined {
    return this.scope.has(name) ? this.scope.read(name)?.blurred() : undefined;
  }

  /** In it or in a base that is followed. */
  written(name: string): Value | undefined {
    return (
      this.own(name) ??
      this.bases.map((base) => (base instanceof PythonClass ? base.written(name) : undefined)).find(Boolean)
    );
  }

  inherited(name: string, trail: Trail): Value {
    const found = this.bases.map((base) => base.get(name, trail));
    // A mixin may get it from the class that it is mixed into.
    return (
      found.find((each) => each instanceof Closure) ??
      testCaseMember(name) ??
      found.find((each) => each instanceof Unknown) ??
      found[0] ??
      (name === '__init__' ? new Value() : new Unknown(name))
    );
  }

  override get(name: string, trail: Trail): Value {
    return this.own(name) ?? this.inherited(name, trail);
  }

  override set(name: string, value: Value): void {
    this.scope.declare(name, value, false);
  }

  override call(call: Call): Value {
    const instance = new Instance(this);
    const creator = this.get('__init__', call.trail);
    if (creator instanceof Definition) creator.call({ ...call, args: [instance, ...call.args] });
    else handOver(call, instance.derived());
    // The methods of a base that is not followed may call its own.
    if (this.bases.some((base) => !(base instanceof PythonClass))) instance.escape(call, instance.derived());
    call.trail.ranCode ||= this.bases.length > 0;
    return instance;
  }

  override escape(call: Call, given: Value): void {
    if (call.trail.callbacks > 2) return;
    call.trail.callbacks++;
    this.call({ ...call, args: [], keywords: undefined }).escape(call, given);
    call.trail.callbacks--;
  }

  override derived(): Value {
    return madeFrom(this.bases);
  }
}
