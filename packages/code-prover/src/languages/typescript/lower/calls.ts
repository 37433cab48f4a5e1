import { call as callOf } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { isNumeric, type Type } from '../../../ir/types.js';
import { arrayMethod } from '../built-ins/arrays.js';
import { collectionMethod } from '../built-ins/collections.js';
import { globalFunction } from '../built-ins/functions.js';
import { filledArray } from '../built-ins/new-arrays.js';
import { numberMethod, stringMethod } from '../built-ins/strings.js';
import { ensureUnpatched } from '../names/patches.js';
import { type Meaning, takenOff } from '../names/resolve.js';
import { ensureBuiltIn } from '../names/stability.js';
import { bare, type Call, keyOf, type Node } from '../source/syntax.js';
import { spell } from '../types/shapes.js';
import type { ScriptUnit } from '../unit.js';
import { expand, localFunction } from './callbacks.js';
import { hasKey } from './comparisons.js';
import type { Context } from './context.js';
import { convert, UNDEFINED } from './conversions.js';
import { lower, lowerAs } from './expressions.js';
import { asList, listOfItems } from './literals.js';
import { ownerOf } from './members.js';
import { outerMeaning } from './names.js';

function noSpread(context: Context, args: readonly Node[]): readonly Node[] {
  const spread = args.find(({ type }) => type === 'SpreadElement');
  if (spread) throw context.refusal(spread, 'a spread argument', 'pass the arguments one by one');
  return args;
}

/** Arguments that are left out are `undefined`. */
export function callWith(context: Context, unit: ScriptUnit, args: readonly Expr[], node: Node): Expr {
  const { parameters, result = unit.lower().result } = unit.signature;
  const given = parameters.map(({ name, type }, at) => {
    if (!args[at] && type.kind !== 'optional') throw context.refusal(node, `a call of ${unit.name} without '${name}'`);
    return convert(context, args[at] ?? UNDEFINED, type, node);
  });
  if (context.isLoading && unit.script.scopes.declaredIn(unit.script.tree.program).some(({ kind }) => kind === 'var'))
    throw context.refusal(node, "a call while the file loads, when a 'var' may have no value yet", "use 'const'");
  if (unit.script !== context.script) ensureUnpatched(context.script);
  return callOf(unit, { parameters, result }, given, context.script.site(node));
}

function callUnit(context: Context, unit: ScriptUnit, node: Call): Expr {
  const { parameters, hasRest } = unit.signature;
  const fixed = parameters.length - Number(hasRest);
  const args = noSpread(context, node.arguments.slice(0, fixed)).map((arg, at) =>
    lowerAs(context, arg, parameters[at]?.type as Type),
  );
  const [rest, others] = [parameters[fixed]?.type, node.arguments.slice(fixed)];
  if (rest?.kind !== 'array' && others[0])
    throw context.refusal(others[0], `an argument that ${unit.name} does not declare`);
  if (rest?.kind === 'array') args[fixed] = listOfItems(context, others, node, rest.element);
  return callWith(context, unit, args, node);
}

/** The function that is called, if it is declared outside this one. */
export function calleeOf(context: Context, node: Call): Meaning | undefined {
  return outerMeaning(context, node.callee);
}

function method(context: Context, node: Call, hint?: Type): Expr {
  const callee = bare(node.callee);
  const name = callee.type === 'MemberExpression' ? keyOf(callee) : undefined;
  const unknown = `a call of ${context.script.text(callee).slice(0, 60)}`;
  if (callee.type !== 'MemberExpression' || name === undefined) throw context.refusal(node, unknown);
  const value = collectionMethod(context, node, callee, name) ?? filledArray(context, node, callee, hint);
  if (value) return value;
  const owner = ownerOf(context, callee);
  const [key, extra] = node.arguments;
  const isOwn = name === 'hasOwnProperty' && key && !extra ? hasKey(lower(context, key), owner) : undefined;
  if (isOwn) {
    ensureBuiltIn(context.script, ['Object', 'prototype', name]);
    return isOwn;
  }
  if (isNumeric(owner.type)) {
    ensureBuiltIn(context.script, [owner.type.kind === 'int' ? 'BigInt' : 'Number', 'prototype', name]);
    return numberMethod(context, owner, name, node);
  }
  const isList = owner.type.kind === 'array' || (owner.type.kind === 'record' && owner.type.isTuple);
  if (!isList && owner.type.kind !== 'string')
    throw context.refusal(node, `the method ${name} of ${spell(owner.type)}`);
  ensureBuiltIn(context.script, [isList ? 'Array' : 'String', 'prototype', name]);
  noSpread(context, node.arguments);
  return isList
    ? arrayMethod(context, asList(context, owner, callee.object), name, node)
    : stringMethod(context, owner, name, node);
}

export function call(context: Context, node: Call, hint?: Type): Expr {
  const meaning = calleeOf(context, node);
  if (node.type === 'NewExpression')
    throw context.refusal(node, `'new ${context.script.text(node.callee)}'`, 'use plain objects and arrays');
  if (meaning?.kind === 'global') return globalFunction(context, meaning.name, node, hint);
  if (meaning?.kind === 'function') {
    if (bare(node.callee).type === 'Identifier') takenOff(meaning);
    return callUnit(context, meaning.unit, node);
  }
  const local = localFunction(context, node.callee);
  if (!local) return method(context, node, hint);
  return expand(
    context,
    local,
    noSpread(context, node.arguments).map((arg) => lower(context, arg)),
  );
}
