import type { Expr, Site } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { classOf, type PythonClass } from '../module/classes.js';
import { type Arguments, type Node, part } from '../syntax/nodes.js';
import { after, apply, compare, constant, either, hold, holdAll, intOf, NONE_VALUE } from '../values/basics.js';
import { choose, fieldOf, fieldsOf, unwrap } from '../values/convert.js';
import { lookUp } from '../values/dicts.js';
import { copied, indexed, isSequence, sliced } from '../values/sequences.js';
import { type EnumMember, isDict, isList, isText, isTuple, nameOf, traitsOf } from '../values/types.js';
import { callFunction } from './calls.js';
import { lowerExpression } from './expressions.js';
import { iterationOver, reversedIteration } from './iteration.js';
import { countOf, indexIn, listOf } from './scans.js';
import { type Scope, siteOf, valueOfMeaning } from './scope.js';
import { streamOver } from './streams.js';

function enumPart(owner: Expr, of: PythonClass, pick: (member: EnumMember) => Expr, site: Site): Expr {
  const members = traitsOf(owner.type).class?.members ?? [];
  return hold(owner, (held) =>
    members.reduceRight(
      (rest, member) => choose(compare('==', held, of.valueOf(member)), pick(member), rest, site),
      pick(members.at(-1) as EnumMember),
    ),
  );
}

export function lowerAttribute(scope: Scope, node: Node): Expr {
  const [site, name] = [siteOf(scope, node), part(node, 'attribute').text];
  const owner = unwrap(lowerExpression(scope, part(node, 'object')), site);
  const of = classOf(owner.type);
  if (!of) throw new Unsupported(`the attribute ${name} of ${nameOf(owner.type)}`);
  if (owner.type.kind === 'record' && owner.type.fields.has(name)) return fieldOf(owner, name);
  if (owner.type.kind !== 'record' && (name === 'name' || name === 'value')) {
    const isItself = name === 'value' && of.form === 'value enum';
    return isItself
      ? { ...owner, type: { kind: owner.type.kind as 'int' } }
      : enumPart(owner, of, (member) => constant(member[name]), site);
  }
  const meaning = scope.module.memberOf({ kind: 'class', class: of }, name);
  if (meaning?.kind === 'function' && meaning.function.role === 'property')
    return callFunction(scope, meaning.function, { positional: [], keywords: new Map() }, site, owner);
  const value = meaning?.kind === 'assigned' ? valueOfMeaning(scope.module, meaning, name) : undefined;
  if (!value) throw new Unsupported(`${node.text} as a value`);
  return after(owner, value);
}

function lowerSlice(scope: Scope, of: Expr, slice: Node, site: Site): Expr {
  const bounds: (Expr | undefined)[] = [];
  let place = 0;
  for (const child of slice.children) {
    if (child.type === ':') place += 1;
    else if (child.type !== 'none') bounds[place] = lowerExpression(scope, child);
  }
  const [lower, upper, step] = bounds;
  if (step && intOf(step) === -1n && !lower && !upper && isList(of.type))
    return listOf(streamOver(scope, reversedIteration(iterationOver(of, site), site), site));
  if (step && intOf(step) !== 1n) throw new Unsupported('a slice with a step', site, 'loop over a range');
  return holdAll([lower ?? NONE_VALUE, upper ?? NONE_VALUE], ([from, to]) =>
    sliced(of, lower && from, upper && to, site),
  );
}

export function lowerSubscript(scope: Scope, node: Node): Expr {
  const site = siteOf(scope, node);
  const index = part(node, 'subscript');
  if (node.children.length !== 4) throw new Unsupported('an index that is a tuple');
  return hold(unwrap(lowerExpression(scope, part(node, 'value')), site), (of) => {
    if (isDict(of.type)) return hold(lowerExpression(scope, index), (key) => lookUp(of, key, undefined, site));
    if (!isSequence(of)) throw new Unsupported(`an index into ${nameOf(of.type)}`);
    return index.type === 'slice'
      ? lowerSlice(scope, of, index, site)
      : indexed(of, lowerExpression(scope, index), site);
  });
}

/** `owner` and `args` are held. */
function builtInMethod(scope: Scope, owner: Expr, name: string, args: readonly Expr[], site: Site): Expr | undefined {
  const [first, second] = args;
  const { type } = owner;
  if (name === 'get' && isDict(type) && first && args.length <= 2)
    return lookUp(owner, first, second ?? NONE_VALUE, site);
  if (second) return undefined;
  if (!first) {
    if (name === 'copy' && isList(type)) return copied(owner, site);
    const isFloat = type.kind === 'float' && traitsOf(type).intBound === undefined;
    return name === 'is_integer' && isFloat ? apply('float.isInteger', [owner]) : undefined;
  }
  if (isText(type)) {
    const operator = ({ startswith: 'string.startsWith', endswith: 'string.endsWith' } as const)[name as 'endswith'];
    const affixes = isTuple(first.type) ? fieldsOf(first) : [unwrap(first, site)];
    const isKnown = /^(starts|ends)with$/.test(name) && affixes.every((affix) => isText(affix.type));
    return isKnown ? either(...affixes.map((affix) => apply(operator, [owner, affix]))) : undefined;
  }
  if (!isSequence(owner) || (name !== 'count' && name !== 'index')) return undefined;
  return (name === 'count' ? countOf : indexIn)(streamOver(scope, iterationOver(owner, site), site), first);
}

export function lowerMethodCall(scope: Scope, callee: Node, args: Arguments, site: Site): Expr {
  const name = part(callee, 'attribute').text;
  const owner = unwrap(lowerExpression(scope, part(callee, 'object')), site);
  const of = classOf(owner.type);
  const meaning = of?.bindings.has(name) ? scope.module.memberOf({ kind: 'class', class: of }, name) : undefined;
  if (meaning?.kind === 'function' && meaning.function.role === 'method')
    return callFunction(scope, meaning.function, args, site, owner);
  const refuse = (): never => {
    const changes = /^(append|extend|pop)$/.test(name);
    throw new Unsupported(
      `the method ${name} of ${nameOf(owner.type)}`,
      site,
      changes ? 'call it in a statement of its own, on a list made here' : undefined,
    );
  };
  if (meaning || args.keywords.size > 0) refuse();
  return holdAll(
    [owner, ...args.positional.map((arg) => lowerExpression(scope, arg))],
    ([held, ...rest]) => builtInMethod(scope, held, name, rest, site) ?? refuse(),
  );
}
