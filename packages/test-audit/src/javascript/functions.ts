import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { Api } from '../reading/api.js';
import { Closure } from '../reading/closure.js';
import { Literal } from '../reading/literal.js';
import { type Call, Constant, handOver, madeFrom, Unknown, Value } from '../reading/values.js';
import { evaluate, finished } from './expressions.js';
import { type Frame, scopeOf, siteOf } from './frame.js';
import { bind, keyOf } from './patterns.js';
import { runBlock } from './statements.js';

type FunctionNode = Syntax.Function | Syntax.ArrowFunctionExpression;

function enter(outer: Frame, node: FunctionNode, call: Call): Value {
  const scope = scopeOf(outer.scope, siteOf(outer, node));
  const self = node.type === 'ArrowFunctionExpression' ? outer.self : call.self;
  const frame: Frame = {
    ...outer,
    trail: call.trail,
    scope,
    hoisting: scope,
    self,
    returned: [],
    isDropped: call.isDropped && !node.async,
  };
  const parameters = node.params.filter((each) => each.type !== 'Identifier' || each.name !== 'this');
  for (const [at, parameter] of parameters.entries()) {
    const given =
      parameter.type === 'RestElement'
        ? Literal.of(call.args.slice(at), false)
        : (call.args[at] ?? (call.args.at(-1) instanceof Spread ? new Value() : new Constant(undefined)));
    bind(frame, parameter, given, (name, value) => scope.declare(name, value));
  }
  if (!node.body) return new Value();
  if (node.body.type !== 'BlockStatement') return finished(frame, node.body, frame.isDropped);
  const completes = runBlock(frame, node.body.body) === 'goes on';
  const [first, ...others] = frame.returned;
  if (!first) return node.generator ? new Value() : new Constant(undefined);
  if (others.length === 0 && !completes) return first;
  return frame.returned.find((each) => each instanceof Closure || each instanceof Api) ?? madeFrom(frame.returned);
}

/** Stands for any number of arguments. */
export class Spread extends Value {}

export function closureOf(frame: Frame, node: FunctionNode): Closure {
  const definition = {
    site: siteOf(frame, node),
    parameters: node.params.length,
    isAsync: node.async,
    enter: (call: Call): Value => enter(frame, node, call),
  };
  return new Closure(definition, frame.trail);
}

/** A class is a table of its static members that makes a table of the others. */
export function classOf(frame: Frame, node: Syntax.Class): Value {
  const base = node.superClass ? evaluate(frame, node.superClass) : undefined;
  const membersOf = (inner: Frame, isStatic: boolean): [string, Value][] =>
    node.body.body.flatMap((member): [string, Value][] =>
      'key' in member && member.static === isStatic && member.value
        ? [[keyOf(inner, member.key, member.computed) ?? '', evaluate(inner, member.value)]]
        : [],
    );
  const statics = new Map(membersOf(frame, true));
  const construct = (call: Call): Value => {
    let instance = new Value();
    call.trail.enter(siteOf(frame, node), call.site, () => {
      instance = build(call);
    });
    return instance;
  };
  const build = (call: Call): Value => {
    const inherited = base?.call(call);
    const own = inherited instanceof Literal ? inherited : new Literal(new Map(), false);
    for (const [name, member] of membersOf({ ...frame, trail: call.trail, self: own }, false))
      own.members.set(name, member);
    const creator = own.members.get('constructor');
    own.members.delete('constructor');
    creator?.call({ ...call, self: own });
    if (!inherited || inherited instanceof Literal) return own;
    // Code that is not followed may call any of its methods.
    handOver({ ...call, args: [own] }, inherited.derived());
    return inherited instanceof Unknown ? inherited : inherited.derived();
  };
  return new Api({
    get: (name, trail) => statics.get(name)?.blurred() ?? base?.get(name, trail),
    call: construct,
    escape: (call, given) => {
      call.trail.callbacks++;
      call.trail.enter(siteOf(frame, node), call.site, () => build({ ...call, args: [given] }).escape(call, given));
      call.trail.callbacks--;
    },
  });
}
