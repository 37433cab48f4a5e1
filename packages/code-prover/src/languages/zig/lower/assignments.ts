import { literal } from '../../../ir/build.js';
import { checkOf } from '../../compiled/arithmetic.js';
import { descendantsOf, type Node, part } from '../../compiled/file.js';
import type { Place } from '../../compiled/flow.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { fieldOf, itemOf } from '../../compiled/values.js';
import { entityOf, typeOf } from '../module/names.js';
import { child, hasModifier, nameOf, parts, rootOf, unbracketed } from '../syntax/nodes.js';
import { coerce } from '../values/coercion.js';
import { folded, isKnown } from '../values/constants.js';
import { isComptimeOnly, knownInt, NEVER, NOTHING, USIZE, unwrapped } from '../values/types.js';
import { discard } from './blocks.js';
import type { Body } from './body.js';
import { defaultsOf, itemName, itemValue } from './initializers.js';
import { calculateBinary, countTypeFor } from './operators.js';

function bindConstant(body: Body, name: string, value: Typed, isDoubtful: boolean): void {
  const { flow } = body;
  if (
    isKnown(value.expr) ||
    (value.expr.kind === 'read' &&
      !body.mutable.has(value.expr.variable) &&
      !isDoubtful &&
      value.expr.variable.name === name)
  )
    flow.bind(name, value);
  else {
    flow.declare(name, value.type, value.expr);
    flow.bind(name, { ...(flow.lookup(name) as Typed), variable: undefined });
  }
  if (isDoubtful) body.doubtful.add((flow.lookup(name) as Typed).expr);
}

export function bindCapture(body: Body, capture: Node | undefined, value: Typed | undefined, isDoubtful = false): void {
  if (capture?.type === 'pointer') body.refuse(capture, 'a capture by pointer', 'assign to the item by its index');
  if (capture && value && capture.text !== '_')
    bindConstant(body, nameOf(capture), value, isDoubtful || body.doubtful.has(value.expr));
}

function declare(body: Body, target: Node, lower: (type?: HostType) => Typed): Typed {
  const [name, written, before] = [nameOf(part(target, 'name')), child(target, 'type'), body.doubts];
  const type = written && typeOf(body, written);
  const given = lower(type);
  if (given === NEVER) return NEVER;
  const value = type ? coerce(given, type) : given;
  if (hasModifier(target, 'const')) bindConstant(body, name, value, body.doubts > before);
  else if (isComptimeOnly(value.type)) body.refuse(target, `a var of ${value.type.name}`, 'give it a type');
  else body.mutable.add(body.flow.declare(name, value.type, value.expr));
  return NOTHING;
}

function placeOf(body: Body, node: Node): Place {
  const { flow } = body;
  if (node.type === 'brackets') return placeOf(body, part(node, 'value'));
  // This refuses pointers and outer variables by their names.
  entityOf(body, node);
  if (node.type === 'identifier') {
    const variable = flow.lookup(nameOf(node))?.variable;
    const { type } = flow.lookup(nameOf(node)) ?? {};
    if (variable && body.mutable.has(variable)) return flow.variablePlace(nameOf(node));
    return type?.kind === 'array' && type.length === undefined
      ? body.refuse(node, 'a change to an item of a slice', 'slices are read-only here: return the new values')
      : body.refuse(node, `a change to the constant ${node.text}`);
  }
  if (node.type !== 'member' && node.type !== 'index') return body.refuse(node, 'this target of an assignment');
  const owner = placeOf(body, part(node, 'object'));
  if (node.type === 'member') return flow.fieldPlace(owner, nameOf(part(node, 'name')));
  const index = body.valueAs(part(node, 'from'), USIZE);
  if (owner.type.kind === 'struct') return flow.fieldPlace(owner, String(knownInt(index)));
  const place = flow.itemPlace(owner, index.expr, checkOf(body.siteOf(node)));
  // The index is checked before the right side runs.
  discard(body, { expr: place.get(), type: place.type });
  return place;
}

const isAnonymous = (node: Node): boolean => node.type === 'initializer' && !child(node, 'type');

/** Whether a branch of it is written straight into the target. */
function writesInPlace(node: Node): boolean {
  const passesOn = !['call', 'builtin_call', 'initializer'].includes(node.type);
  return isAnonymous(node) || (passesOn && node.children.some(writesInPlace));
}

function refuseOverlap(body: Body, value: Node, roots: readonly (string | undefined)[]): void {
  const mayNotice = (node: Node): boolean =>
    node.type === 'identifier'
      ? node.field !== 'name' && roots.includes(nameOf(node))
      : node.type === 'continue' || node.type === 'break';
  if (
    descendantsOf(value).some((node) => isAnonymous(node) && descendantsOf(node).some(mayNotice)) &&
    writesInPlace(value)
  )
    body.refuse(value, 'an initializer in a branch that reads its own target', 'compute it into a const first');
}

/** `.{ ... }` is written part by part into its target, so `p = .{ .x = p.y, .y = p.x }` does not swap. */
function store(body: Body, place: Place, written: Node, root: string | undefined): Typed {
  const [{ flow }, { type }, node] = [body, place, unbracketed(written)];
  if (
    !isAnonymous(node) ||
    (type.kind !== 'struct' && (type.kind !== 'array' || type.length !== parts(node, 'item').length))
  ) {
    if (unwrapped(type)?.kind === 'struct' || unwrapped(type)?.kind === 'array') refuseOverlap(body, node, [root]);
    const value = body.value(node, type);
    if (value !== NEVER) place.set(coerce(value, type).expr);
    return value === NEVER ? NEVER : NOTHING;
  }
  for (const [at, item] of parts(node, 'item').entries()) {
    const inner =
      type.kind === 'struct'
        ? flow.fieldPlace(place, itemName(item, at))
        : flow.itemPlace(place, literal(BigInt(at)), checkOf(body.siteOf(item)));
    store(body, inner, itemValue(item), root);
  }
  for (const [name, value] of type.kind === 'struct' ? defaultsOf(body, node, type) : [])
    flow.fieldPlace(place, name).set(value);
  return NOTHING;
}

function assignTo(body: Body, target: Node, value: Node): Typed {
  if (target.type === 'variable') {
    const entity = hasModifier(target, 'const') && !child(target, 'type') ? entityOf(body, value) : undefined;
    if (!entity || entity.kind === 'value') return declare(body, target, (type) => body.value(value, type));
    const local = { ...NOTHING };
    body.flow.bind(nameOf(part(target, 'name')), local);
    body.aliases.set(local, entity);
    return NOTHING;
  }
  if (target.text !== '_') return store(body, placeOf(body, target), value, rootOf(target));
  // `_ = &x` only silences the compiler.
  const isAddress = value.type === 'unary' && /^&\s*\w+$/.test(value.text);
  if (!isAddress) discard(body, body.value(value));
  return NOTHING;
}

export function lowerAssignment(body: Body, node: Node): Typed {
  const [target, value, operator] = [
    part(node, 'target'),
    part(node, 'value'),
    part(node, 'operator').text.slice(0, -1),
  ];
  if (!operator) return assignTo(body, target, value);
  const place = placeOf(body, target);
  const { type } = place;
  const wanted = /^(?:<<|>>)/.test(operator) ? countTypeFor(operator, place) : type;
  const [left, right] = body.flow.operands([
    () => ({ expr: place.get(), type }),
    () => (wanted ? body.valueAs(value, wanted) : body.value(value)),
  ]) as [Typed, Typed];
  place.set(coerce(calculateBinary(body, operator, left, right, body.siteOf(node)), type).expr);
  return NOTHING;
}

export function lowerDestructuring(body: Body, node: Node): Typed {
  const [targets, value] = [parts(node, 'target'), unbracketed(part(node, 'value'))];
  const items = parts(value, 'item');
  if (targets.some(({ type }) => type !== 'variable' && type !== 'identifier'))
    body.refuse(node, 'destructuring into a field or an item');
  if (isAnonymous(value) && items.length === targets.length) {
    for (const [at, target] of targets.entries()) assignTo(body, target, items[at] as Node);
    return NOTHING;
  }
  refuseOverlap(body, value, targets.map(rootOf));
  const given = body.value(value);
  const whole = body.stable(given);
  const inherit = (item: Typed): Typed => {
    if (body.doubtful.has(given.expr)) body.doubt();
    return folded(item);
  };
  for (const [at, target] of targets.entries()) {
    const item =
      whole.type.kind === 'array'
        ? itemOf(whole, literal(BigInt(at)), checkOf(body.siteOf(node)))
        : fieldOf(whole, `${at}`);
    if (target.type === 'variable') declare(body, target, () => inherit(item));
    else if (target.text !== '_') {
      const place = placeOf(body, target);
      place.set(coerce(item, place.type).expr);
    }
  }
  return NOTHING;
}
