import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { Closure } from '../reading/closure.js';
import { Literal } from '../reading/literal.js';
import { mayFail, type Signs } from '../reading/trail.js';
import { type Call, madeFrom, Subject, textIn, Unknown, Value } from '../reading/values.js';
import { evaluate, memberAt, unwrapped } from './expressions.js';
import { type Frame, type Node, siteOf } from './frame.js';
import { Spread } from './functions.js';

type CallNode = Syntax.CallExpression | Syntax.NewExpression;

function callFor(frame: Frame, node: CallNode, isDropped: boolean, dropsArguments = false): Call {
  const { text } = frame.module.source;
  const written = (at: number): string | undefined => {
    const arg = node.arguments[at];
    return arg && text.slice(arg.start, arg.end);
  };
  return {
    trail: frame.trail,
    site: siteOf(frame, node),
    isDropped,
    written,
    hasTypeArguments: Boolean(node.typeArguments),
    self: undefined,
    args: node.arguments.map((arg) => {
      const value = evaluate(frame, arg, dropsArguments);
      return arg.type === 'SpreadElement' && value.constructor === Value ? new Spread() : value;
    }),
    textOf: (at) => written(at)?.replace(/("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`)|\s+/g, '$1'),
  };
}

/** `then`, `catch` and `finally`: what came before fails only if a handler lets it, and if something waits. */
function chained(frame: Frame, node: CallNode, promise: Node, method: string, isDropped: boolean): Value {
  const { trail } = frame;
  let result = new Value();
  const whole = trail.apart(() => {
    const before = trail.apart(() => {
      result = evaluate(frame, promise).derived();
    });
    const call = callFor(frame, node, false);
    const run = (handler: Value | undefined): Signs =>
      trail.apart(() =>
        handler instanceof Closure
          ? void handler.callBack(call, result)
          : handler instanceof Unknown
            ? trail.doubt(call.site)
            : handler?.escape(call, result),
      );
    const [onValue, onError] = method === 'catch' ? [undefined, call.args[0]] : call.args;
    const handled = run(onError);
    const swallows = onError !== undefined && onError.truth !== false && !mayFail(handled);
    if (swallows) trail.lose('swallowed-assertion', before);
    else trail.keep(before);
    trail.keep(handled);
    trail.keep(run(onValue));
  });
  if (!isDropped || trail.waits) trail.keep(whole);
  else trail.lose('unawaited-assertion', whole);
  return result;
}

export function evaluateCall(frame: Frame, node: CallNode, isDropped: boolean): Value {
  const { trail, module, scope } = frame;
  const callee = unwrapped(node.callee);
  const method =
    callee.type === 'MemberExpression' && callee.property.type === 'Identifier' && !callee.computed
      ? callee.property.name
      : undefined;
  if (callee.type === 'MemberExpression' && (method === 'then' || method === 'catch' || method === 'finally'))
    return chained(frame, node, callee.object, method, isDropped);
  if (callee.type === 'Super') return madeFrom(callFor(frame, node, isDropped).args);
  if (callee.type === 'Identifier' && callee.name === 'require' && !scope.read('require')) {
    const specifier = textIn(callFor(frame, node, false).args[0]);
    return specifier === undefined ? new Subject() : module.load(specifier);
  }
  const name = callee.end - callee.start < 80 ? module.source.text.slice(callee.start, callee.end) : '';
  if (trail.assertions.has(name) || trail.assertions.has(method ?? name)) trail.check(siteOf(frame, node));
  if (
    name === 'Promise.allSettled' &&
    /(?:^|[;{\n])\s*await\s+$/.test(module.source.text.slice(Math.max(0, node.start - 40), node.start))
  ) {
    trail.lose(
      'swallowed-assertion',
      trail.apart(() => callFor(frame, node, false)),
    );
    return new Value();
  }
  if (
    name === 'Promise.reject' &&
    /(?:\breturn\s|\bawait\s|=>)\s*$/.test(module.source.text.slice(Math.max(0, node.start - 12), node.start))
  )
    trail.check(siteOf(frame, node), 'Error');
  const self = callee.type === 'MemberExpression' ? evaluate(frame, callee.object) : undefined;
  const target = callee.type === 'MemberExpression' && self ? memberAt(frame, callee, self) : evaluate(frame, callee);
  const call = callFor(frame, node, isDropped, isDropped && name.startsWith('Promise.'));
  call.self = self;
  const [first] = call.args;
  // `forEach` drops what its callback gives, and so does a `map` that nobody reads.
  const dropsPromises =
    first instanceof Closure &&
    !(target instanceof Closure) &&
    (method === 'forEach' || (method === 'map' && isDropped));
  if (!dropsPromises || (self instanceof Literal && self.isEmpty)) return target.call(call);
  first.callBack({ ...call, isDropped: true }, self?.item(call) ?? new Value());
  return new Value();
}
