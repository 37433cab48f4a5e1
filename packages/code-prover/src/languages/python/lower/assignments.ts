import type { Expr, Site } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { classOf } from '../module/classes.js';
import {
  argumentsIn,
  childOf,
  childrenOf,
  methodCall,
  type Node,
  namesIn,
  part,
  unparenthesized,
} from '../syntax/nodes.js';
import { checked, compare, constant, scalarOf } from '../values/basics.js';
import { fieldOf, lengthOf, recordLike, sequence, unwrap } from '../values/convert.js';
import { lookUp } from '../values/dicts.js';
import { concatenated, copied, indexed, isSequence, itemAt, sliced, withItem } from '../values/sequences.js';
import { innerOf, isDict, isImmutable, isList, isText, mutableDepth, nameOf, traitsOf } from '../values/types.js';
import { binary, lowerExpression } from './expressions.js';
import type { Flow } from './flow.js';
import { calledBy, localOf, meaningOf, readLocal, type Scope, siteOf } from './scope.js';
import { unpacked } from './streams.js';

const PATTERN = /^(pattern_list|tuple_pattern|list_pattern)$/;
const MAKES_NEW = /^(list|dictionary|list_comprehension|binary_operator)$/;

/** Whether it gives an object that nothing else has yet. */
export function isNew(scope: Scope, written: Node): boolean {
  const node = unparenthesized(written);
  if (node.type === 'subscript') return part(node, 'subscript').type === 'slice';
  if (node.type !== 'call') return MAKES_NEW.test(node.type);
  const callee = meaningOf(scope, part(node, 'function'));
  const method = methodCall(node);
  if (!callee) return method?.name === 'copy' && isList(innerOf(lowerExpression(scope, method.owner).type));
  return callee.kind === 'class' || /^(list|sorted|dataclasses\.replace)$/.test(calledBy(scope, node) ?? '');
}

/** Something else may now have the objects that `node` mentions, if its value is or holds one that can change. */
export function release(flow: Flow, node: Node, { type }: Expr): void {
  if (mutableDepth(type) <= (isNew(flow.scope, node) ? 1 : 0)) return;
  for (const name of namesIn(node)) {
    const local = flow.scope.locals.get(name);
    if (local && 'value' in local && local.isOwned) flow.setLocal(name, { ...local, isOwned: false });
  }
}

function owned(flow: Flow, node: Node, site: Site): Expr {
  if (localOf(flow.scope, node)?.isOwned) return unwrap(readLocal(flow.scope, node), site);
  const construct = `a change to ${node.text}, which another name may share`;
  throw new Unsupported(
    construct,
    site,
    'change only a list, a dict or a dataclass that is made here and has one name, or build a new one',
  );
}

function change(flow: Flow, node: Node, value: Expr, site: Site): void {
  flow.assign(node.text, value, { isOwned: true, inPlace: site });
}

/** An item or an attribute of a local. Its index has been evaluated. */
interface Place {
  get(): Expr;
  set(value: Expr): void;
}

function placeOf(flow: Flow, node: Node): Place {
  const [site, holder] = [siteOf(flow.scope, node), part(node, 0)];
  const owner = owned(flow, holder, site);
  const { type } = owner;
  const setField = (name: string, value: Expr): void => {
    const names = type.kind === 'record' ? [...type.fields.keys()] : [];
    change(
      flow,
      holder,
      recordLike(type, new Map(names.map((each) => [each, fieldOf(owner, each)])).set(name, value)),
      site,
    );
  };
  if (node.type === 'attribute') {
    const [name, of] = [part(node, 'attribute').text, classOf(type)];
    if (of?.form === 'dataclass' && !of.has('frozen') && of.fields.some((field) => field.name === name))
      return { get: () => fieldOf(owner, name), set: (value) => setField(name, value) };
  } else if (node.children.length === 4 && part(node, 'subscript').type !== 'slice') {
    const index = flow.snapshot(lowerExpression(flow.scope, part(node, 'subscript')));
    if (isList(type))
      return {
        get: () => indexed(owner, index, site),
        set: (value) => change(flow, holder, withItem(owner, index, value, site), site),
      };
    const key = scalarOf(index);
    const hasPlainKeys = traitsOf(type).key?.kind === 'string' && !classOf(traitsOf(type).key ?? type);
    if (isDict(type) && typeof key === 'string' && hasPlainKeys && !classOf(index.type))
      return { get: () => lookUp(owner, index, undefined, site), set: (value) => setField(key, value) };
  }
  throw new Unsupported(
    `assigning to ${node.text}`,
    site,
    'assign to a name, an item of a list or a field of a dataclass',
  );
}

function itemsOf(flow: Flow, whole: Expr, count: number, site: Site): Expr[] {
  const value = flow.snapshot(unwrap(whole, site));
  if (value.type.kind === 'record' || !isSequence(value)) return unpacked(value, count);
  flow.evaluate(checked(compare('==', lengthOf(value, site), constant(BigInt(count))), 'bad argument', site, value));
  return Array.from({ length: count }, (_, at) => itemAt(value, constant(BigInt(at)), site));
}

/** `source` is how the value is written, if this target alone gets it. */
export function assignTo(flow: Flow, written: Node, value: Expr, source?: Node): void {
  const node = unparenthesized(written);
  const site = siteOf(flow.scope, node);
  if (node.type === 'identifier') flow.assign(node.text, value, { isOwned: source && isNew(flow.scope, source) });
  else if (PATTERN.test(node.type)) {
    const targets = childrenOf(node);
    const listed = source?.type === 'expression_list' ? childrenOf(source) : [];
    const sources = listed.map((each) => (each.type === 'list' ? each : undefined));
    const items =
      value.kind === 'record'
        ? unpacked(value, targets.length).map((item) => flow.snapshot(item))
        : itemsOf(flow, value, targets.length, site);
    for (const [at, each] of targets.entries()) assignTo(flow, each, items[at] as Expr, sources[at]);
  } else if (node.type === 'attribute' || node.type === 'subscript') {
    const kept = flow.snapshot(value);
    placeOf(flow, node).set(kept);
  } else throw new Unsupported(`the target ${node.text}`, site, 'name each item');
}

/** `name.pop()`, which takes the last item. */
function popped(flow: Flow, node: Node): Expr | undefined {
  const method = methodCall(node);
  if (method?.name !== 'pop' || part(node, 'arguments').children.length !== 2) return undefined;
  const site = siteOf(flow.scope, node);
  const list = owned(flow, method.owner, site);
  if (!isList(list.type)) return undefined;
  const last = flow.snapshot(indexed(list, constant(-1n), site));
  change(flow, method.owner, sliced(list, undefined, constant(-1n), site), site);
  return last;
}

export function lowerAssignment(flow: Flow, node: Node): void {
  const targets = [part(node, 'left')];
  let right = childOf(node, 'right');
  for (; right?.type === 'assignment'; right = childOf(right, 'right')) targets.push(part(right, 'left'));
  if (!right) return;
  const { scope } = flow;
  const taken = popped(flow, right);
  const value = taken ?? lowerExpression(scope, right);
  const [only] = targets as [Node];
  if (!taken) release(flow, right, value);
  if (targets.length === 1) assignTo(flow, only, value, taken ? undefined : right);
  else {
    const kept = flow.snapshot(value);
    for (const each of targets) assignTo(flow, each, kept);
  }
}

function extend(flow: Flow, name: Node, more: Node, site: Site): void {
  const items = unwrap(lowerExpression(flow.scope, more), site);
  if (!isSequence(items) || isText(items.type))
    throw new Unsupported(`extending a list by ${nameOf(items.type)}`, site, 'pass a list');
  const copy = isList(items.type) ? items : copied(items, site);
  if (mutableDepth(copy.type) > 1) release(flow, more, copy);
  change(flow, name, concatenated(owned(flow, name, site), copy, site), site);
}

export function lowerAugmented(flow: Flow, node: Node): void {
  const [left, right, site] = [unparenthesized(part(node, 'left')), part(node, 'right'), siteOf(flow.scope, node)];
  const operator = part(node, 'operator').type.slice(0, -1);
  const place = left.type === 'identifier' ? undefined : placeOf(flow, left);
  const current = place?.get() ?? readLocal(flow.scope, left);
  if (!place && operator === '+' && isList(innerOf(current.type))) {
    extend(flow, left, right, site);
    return;
  }
  if (!isImmutable(current.type))
    throw new Unsupported(`${operator}= on ${nameOf(current.type)}`, site, 'build a new value');
  const value = binary(operator, current, lowerExpression(flow.scope, right), site);
  release(flow, right, value);
  if (place) place.set(flow.snapshot(value));
  else flow.assign(left.text, value);
}

/** Whether `node` is a call that changes a list, which is then lowered. */
export function lowerListChange(flow: Flow, node: Node): boolean {
  const method = methodCall(node);
  if (!method || !/^(append|extend|pop)$/.test(method.name)) return false;
  const site = siteOf(flow.scope, node);
  if (!isList(innerOf(lowerExpression(flow.scope, method.owner).type))) return false;
  if (method.name === 'pop') return popped(flow, node) !== undefined;
  const {
    positional: [argument, ...rest],
    keywords,
  } = argumentsIn(part(node, 'arguments'));
  if (!argument || rest.length > 0 || keywords.size > 0) return false;
  if (method.name === 'extend') extend(flow, method.owner, argument, site);
  else {
    const item = lowerExpression(flow.scope, argument);
    release(flow, argument, item);
    change(flow, method.owner, concatenated(owned(flow, method.owner, site), sequence([item], site), site), site);
  }
  return true;
}
