import type { Expr, Site } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { childrenOf, methodCall, type Node, unparenthesized } from '../syntax/nodes.js';
import { both, compare, either, hold, holdAll, intOf, ZERO } from '../values/basics.js';
import { containsText, equalItems } from '../values/comparisons.js';
import { unwrap } from '../values/convert.js';
import { hasKey } from '../values/dicts.js';
import { arithmetic, wholeOf } from '../values/numbers.js';
import { innerOf, isDict, isImmutable, isText, nameOf, retyped, traitsOf, withTraits } from '../values/types.js';
import { lowerExpression } from './expressions.js';
import { iterationOver, withIteration } from './iteration.js';
import { someOf } from './scans.js';
import { calledBy, type Scope } from './scope.js';
import { type Stream, streamOver, withStream } from './streams.js';

function inRange(scope: Scope, wanted: Expr, node: Node, site: Site): Expr {
  return withIteration(scope, node, ({ from, to, step }) => {
    const stride = intOf(step);
    if (stride === undefined || wanted.type.kind !== 'int')
      throw new Unsupported("this use of 'in' on a range", site, 'compare with its bounds');
    const isBetween = both(
      compare(stride > 0n ? '<=' : '>=', from, wanted),
      compare(stride > 0n ? '<' : '>', wanted, to),
    );
    const offset = arithmetic('%', arithmetic('-', wholeOf(wanted, site), from, site), step, site);
    return stride === 1n ? isBetween : both(isBetween, compare('==', offset, ZERO));
  });
}

/** `wanted in node`, where `wanted` is held. */
export function contains(scope: Scope, wanted: Expr, written: Node, site: Site): Expr {
  const node = unparenthesized(written);
  const isAmong = (stream: Stream): Expr => someOf(stream, (item) => equalItems(wanted, item, site));
  const refuseUnhashable = (): void => {
    if (!isImmutable(wanted.type)) throw new Unsupported(`looking for ${nameOf(wanted.type)} in a set or a dict`, site);
  };
  if (calledBy(scope, node) === 'range') return inRange(scope, wanted, node, site);
  if (node.type === 'set' || methodCall(node)?.name === 'keys') refuseUnhashable();
  if (/^(keys|values)$/.test(methodCall(node)?.name ?? '')) return withStream(scope, node, isAmong);
  if (['list', 'tuple', 'set'].includes(node.type)) {
    const items = childrenOf(node).map((item) => lowerExpression(scope, item));
    return holdAll(items, (held) => either(...held.map((item) => equalItems(wanted, item, site))));
  }
  return hold(unwrap(lowerExpression(scope, node), site), (whole) => {
    if (isDict(whole.type)) return hasKey(whole, wanted, site);
    if (isText(whole.type) && isText(innerOf(wanted.type))) return containsText(whole, wanted, site);
    if (whole.type.kind === 'string')
      throw new Unsupported(`looking for ${nameOf(wanted.type)} in ${nameOf(whole.type)}`, site);
    const isSet = traitsOf(whole.type).container === 'set';
    if (isSet) refuseUnhashable();
    const items = isSet ? retyped(whole, withTraits(whole.type, { container: 'tuple' })) : whole;
    return isAmong(streamOver(scope, iterationOver(items, site), site));
  });
}
