import { array, assign, compare, conditional, field, literal, operation, read, record } from '../../../ir/build.js';
import type { Expr, Statement } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { ensureBuiltIn } from '../names/stability.js';
import type { Binding } from '../source/scopes.js';
import { bare, type Call, keyOf, type Member, type Node } from '../source/syntax.js';
import { exact, isExact, spell } from '../types/shapes.js';
import { keep, variableFor } from './assignments.js';
import { equals } from './comparisons.js';
import type { Context } from './context.js';
import { convert, either, failing, required, shareAll } from './conversions.js';
import { lower } from './expressions.js';
import { joined, listOfItems } from './literals.js';
import { itemOrUndefined, keyFor, lengthOf } from './members.js';
import { isLocal } from './names.js';
import { apply, exactInt, fromSmallInt, ZERO } from './numbers.js';

export const CHANGING_METHODS = /^(push|pop|shift|unshift)$/;

const BUILD_ANEW = 'build a new value and return that';

interface Owner {
  binding: Binding;
  value: Expr;
  /** Its type, if it has an annotation. */
  declared?: Type;
}

/** Only an object that a local variable holds directly can be changed. */
function ownerOfChange(context: Context, { object }: Member, change: Node): Owner {
  const node = bare(object);
  const binding = node.type === 'Identifier' ? context.script.scopes.bindingOf(node) : undefined;
  if (!binding || !isLocal(context.script, binding) || context.aliases.has(binding))
    throw context.refusal(
      change,
      `a change to ${context.script.text(object)}, which another name may share`,
      BUILD_ANEW,
    );
  const value = lower(context, node);
  if (value.type.kind !== 'array' && value.type.kind !== 'record')
    throw context.refusal(change, `a change to a value of type ${spell(value.type)}`, BUILD_ANEW);
  return { binding, value, declared: context.declaredTypes.get(binding) };
}

function store(context: Context, { binding }: Owner, changed: Expr, node: Node): Statement {
  const variable = variableFor(context, binding, changed.type, node);
  return assign(variable, convert(context, changed, variable.type, node), context.script.site(node));
}

function withItem(context: Context, list: Expr, node: Member, item: Expr): Expr {
  const check = context.check(node, 'unmodelled');
  const key = required(context, lower(context, node.property), node.property);
  if (key.type.kind !== 'float') throw context.refusal(node, `an index of type ${spell(key.type)}`);
  return shareAll([key, item], (shared) => {
    const [at, value] = shared as [Expr, Expr];
    const index = exactInt(at, 'bad index', check);
    const longer = joined(context, [list, array(value.type, [value])], node);
    const { element } = longer.type as Type & { kind: 'array' };
    const changed = operation(
      'array.set',
      [convert(context, list, longer.type, node), index, convert(context, value, element, node)],
      { check },
    );
    // Writing just past the end appends. Any further would leave holes.
    return conditional(compare('==', index, lengthOf(list)), longer, changed);
  });
}

function withField(owner: Expr, name: string, value: Expr): Expr {
  const type = owner.type as Type & { kind: 'record' };
  const fields = new Map([...type.fields.keys()].map((other) => [other, field(owner, other)]));
  const changed = record(fields.set(name, value), type);
  if (isExact(type)) exact(changed.type);
  return changed;
}

function withComputedField(context: Context, owner: Expr, node: Member, item: Expr): Expr {
  const key = required(context, lower(context, node.property), node.property);
  const { fields } = owner.type as Type & { kind: 'record' };
  return shareAll([key, item], (shared) => {
    const [it, value] = shared as [Expr, Expr];
    return [...fields.keys()].reduceRight(
      (rest, name) => {
        const named = keyFor(name, key.type);
        return named
          ? either(context, equals(context, it, named, node), withField(owner, name, value), rest, node)
          : rest;
      },
      failing(owner.type, 'bad index', context.check(node, 'unmodelled')),
    );
  });
}

/** `owner[key] = …` or `owner.name = …`. The new value is lowered for the declared type of its place. */
export function changeMember(context: Context, node: Member, newValue: (declared?: Type) => Expr): Statement[] {
  const owner = ownerOfChange(context, node, node);
  const { value, declared } = owner;
  const name = keyOf(node);
  if (value.type.kind === 'array') {
    if (!node.computed) throw context.refusal(node, `an assignment to the ${name} of an array`, 'use slice');
    return [store(context, owner, withItem(context, value, node, newValue(declared && value.type.element)), node)];
  }
  const { fields, isTuple } = value.type as Type & { kind: 'record' };
  if (name === undefined) return [store(context, owner, withComputedField(context, value, node, newValue()), node)];
  if (!fields.has(name) && (isTuple || name in Object.prototype || !isExact(value.type)))
    throw context.refusal(node, `an assignment to the new field '${name}'`, 'declare the field');
  const changed = shareAll([newValue(declared && fields.get(name))], ([it]) => withField(value, name, it as Expr));
  return [store(context, owner, changed, node)];
}

/** `push`, `pop`, `shift` or `unshift`, and the value that it gives. */
export function changeArray(context: Context, node: Call, callee: Member, isUsed: boolean): [Statement[], Expr] {
  const name = keyOf(callee) as string;
  const owner = ownerOfChange(context, callee, node);
  const { value: list, binding } = owner;
  if (list.type.kind !== 'array') throw context.refusal(node, `the method ${name} of ${spell(list.type)}`);
  ensureBuiltIn(context.script, ['Array', 'prototype', name]);
  const length = lengthOf(list);
  if (name === 'push' || name === 'unshift') {
    const added = listOfItems(context, node.arguments, node, owner.declared && list.type.element);
    const change = store(context, owner, joined(context, name === 'push' ? [list, added] : [added, list], node), node);
    const [kept, result] = keep(fromSmallInt(lengthOf(read(variableFor(context, binding, list.type, node)))), 'length');
    return [isUsed ? [change, ...kept] : [change], result];
  }
  if (node.arguments.length > 0) throw context.refusal(node, `an argument to ${name}`);
  const [one, isLast] = [literal(1n), name === 'pop'];
  const last = apply('int.sub', length, one);
  const [kept, result] = keep(itemOrUndefined(context, list, isLast ? last : ZERO, node), 'taken');
  const rest = operation('array.slice', isLast ? [list, ZERO, last] : [list, one, length], {
    check: context.check(node, 'unmodelled'),
  });
  return [
    [...(isUsed ? kept : []), store(context, owner, conditional(compare('==', length, ZERO), list, rest), node)],
    result,
  ];
}
