import {
  and,
  array,
  compare,
  conditional,
  FALSE,
  field,
  literal,
  not,
  operation,
  or,
  share,
} from '../../../ir/build.js';
import type { Operator } from '../../../ir/operators.js';
import type { Expr } from '../../../ir/program.js';
import { machineInt, type Type } from '../../../ir/types.js';
import { hasKey } from '../lower/comparisons.js';
import type { Context } from '../lower/context.js';
import {
  after,
  isAbsent,
  isUndefined,
  knownPresent,
  required,
  shareAll,
  truthy,
  unified,
  unwrap,
} from '../lower/conversions.js';
import { lower } from '../lower/expressions.js';
import { joined, listIn, tuple } from '../lower/literals.js';
import {
  apply,
  asNumber,
  exactInt,
  fromSmallInt,
  INT32,
  numberIn,
  power,
  unbounded,
  wrapped,
} from '../lower/numbers.js';
import { asText } from '../lower/operators.js';
import { bare, type Call, type Node } from '../source/syntax.js';
import { allowsUndefined, innerOf, isExact, NEVER } from '../types/shapes.js';
import { generatedArray } from './new-arrays.js';
import { extremeOf } from './scans.js';

const ON_NUMBERS = new Map<string, Operator>([
  ['Math.abs', 'float.abs'],
  ['Math.sqrt', 'float.sqrt'],
  ['Math.floor', 'float.floor'],
  ['Math.ceil', 'float.ceil'],
  ['Math.trunc', 'float.trunc'],
  ['Math.round', 'float.roundHalfUp'],
]);

function toNumber(context: Context, value: Expr, node: Node): Expr {
  if (value.type.kind === 'int') return apply('int.toFloat', value);
  if (value.type.kind !== 'optional') return asNumber(context, value, node);
  return share(value, (it) => {
    const absence = conditional(isUndefined(it), literal(Number.NaN), literal(0));
    return conditional(isAbsent(it), absence, toNumber(context, knownPresent(context, it, node), node));
  });
}

function numberTest(context: Context, operator: Operator, value: Expr, node: Node): Expr {
  if (innerOf(value.type).kind !== 'float') return after(value, FALSE);
  if (value.type.kind === 'float') return apply(operator, value);
  return share(value, (it) => and(not(isAbsent(it)), apply(operator, knownPresent(context, it, node))));
}

function toBigInt(context: Context, given: Expr, node: Node): Expr {
  const check = context.check(node, 'traps');
  const value = unwrap(given, check);
  return value.type.kind === 'int' ? value : unbounded(exactInt(asNumber(context, value, node), 'bad argument', check));
}

/** A built-in function of one argument. It gives nothing if there is none of that name. */
export function globalOnValue(context: Context, name: string, value: Expr, node: Node): Expr | undefined {
  const operator = ON_NUMBERS.get(name);
  if (operator) return apply(operator, asNumber(context, value, node));
  const test = /^Number\.(isNaN|isFinite|isInteger|isSafeInteger)$/.exec(name)?.[1];
  if (test) return numberTest(context, `float.${test}` as Operator, value, node);
  switch (name) {
    case 'Math.sign':
      return share(asNumber(context, value, node), (it) =>
        conditional(
          compare('>', it, literal(0)),
          literal(1),
          conditional(compare('<', it, literal(0)), literal(-1), it),
        ),
      );
    case 'isNaN':
    case 'isFinite':
      return innerOf(value.type).kind === 'int' ? undefined : apply(`float.${name}`, toNumber(context, value, node));
    case 'Number':
      return toNumber(context, value, node);
    case 'BigInt':
      return toBigInt(context, value, node);
    case 'Boolean':
      return truthy(context, value, node);
    case 'String':
      return asText(context, { value, node });
    case 'Array.isArray': {
      const inner = innerOf(value.type);
      const isList = inner.kind === 'array' || (inner.kind === 'record' && inner.isTuple);
      return isList ? truthy(context, value, node) : after(value, FALSE);
    }
    default:
      return undefined;
  }
}

function extreme(context: Context, operator: 'float.min' | 'float.max', node: Call): Expr {
  const values = node.arguments.map((arg) =>
    arg.type === 'SpreadElement'
      ? extremeOf(context, operator, listIn(context, arg.argument), node)
      : asNumber(context, lower(context, arg), arg),
  );
  const [first = literal(operator === 'float.min' ? Infinity : -Infinity), ...rest] = values;
  return rest.reduce((all, value) => apply(operator, all, value), first);
}

/** `Object.keys`, `values` or `entries` of a literal whose fields are all there, in an order that is known. */
function objectList(context: Context, name: string, value: Expr, node: Node): Expr {
  const { type } = value;
  const isKnown =
    value.kind === 'record' &&
    type.kind === 'record' &&
    isExact(type) &&
    ![...type.fields.values()].some(allowsUndefined);
  if (!isKnown) throw context.refusal(node, `${name} of an object that is no constant`, 'list the fields in an array');
  const keys = Object.keys(Object.fromEntries(value.fields));
  return share(value, (it) => {
    const part = (key: string): Expr =>
      name === 'Object.keys'
        ? literal(key)
        : name === 'Object.values'
          ? field(it, key)
          : tuple([literal(key), field(it, key)]);
    const items = unified(context, keys.map(part), node);
    return array(items[0]?.type ?? NEVER, items);
  });
}

function onTwo(context: Context, name: string, first: Node, second: Node, node: Call): Expr | undefined {
  const number = (arg: Node): Expr => asNumber(context, lower(context, arg), arg);
  if (name === 'Math.pow') return power(context, number(first), number(second), node);
  if (name === 'Array.from') return generatedArray(context, first, second, node);
  if (name === 'Object.hasOwn') return hasKey(lower(context, second), lower(context, first));
  if (name === 'Math.imul') {
    const product = apply('int.mul', wrapped(number(first), INT32), wrapped(number(second), INT32));
    return fromSmallInt(operation('int.wrap', [product], { target: INT32 }));
  }
  if (name === 'Object.is') {
    const sides = [first, second].map((arg) => lower(context, arg));
    if (sides.some(({ type }) => type.kind !== 'float')) return undefined;
    return shareAll(sides, (shared) => {
      const [a, b] = shared as [Expr, Expr];
      const sign = (zero: Expr): Expr => apply('float.div', literal(1), zero);
      const isSame = and(compare('==', a, b), or(compare('!=', a, literal(0)), compare('==', sign(a), sign(b))));
      return or(isSame, and(apply('float.isNaN', a), apply('float.isNaN', b)));
    });
  }
  const sign = { 'BigInt.asIntN': 'signed' as const, 'BigInt.asUintN': 'unsigned' as const }[name];
  const bits = sign ? (numberIn(number(first)) ?? 0) : 0;
  if (!sign || !Number.isInteger(bits) || bits < 1 || bits > 512) return undefined;
  const value = operation('int.wrap', [required(context, lower(context, second), second)], {
    target: machineInt(bits, sign),
  });
  return unbounded(value);
}

function builtIn(context: Context, name: string, node: Call, hint?: Type): Expr | undefined {
  if (name === 'Math.min' || name === 'Math.max')
    return extreme(context, name === 'Math.min' ? 'float.min' : 'float.max', node);
  const [first, second, third] = node.arguments;
  if (!first || third || !/^(Math|Number|BigInt|Boolean|String|Array|Object|isNaN|isFinite)\b/.test(name))
    return undefined;
  if (second) return onTwo(context, name, first, second, node);
  if (name === 'Array.from') return joined(context, [listIn(context, first)], node);
  // What is frozen inside a function could be changed there, which throws.
  if (name === 'Object.freeze') {
    const isFinal =
      context.isLoading || /^(ReturnStatement|ArrowFunctionExpression)$/.test(context.script.placeOf(node).parent.type);
    if (!isFinal || !/^(Array|Object)Expression$/.test(bare(first).type)) return undefined;
    const value = lower(context, first, hint);
    // An inner function is written out in place, where its result must not pass for a new object.
    return context.expanding.size > 0 ? share(value, (frozen) => frozen) : value;
  }
  if (/^Object\.(keys|values|entries)$/.test(name)) return objectList(context, name, lower(context, first), node);
  return globalOnValue(context, name, lower(context, first), first);
}

export function globalFunction(context: Context, name: string, node: Call, hint?: Type): Expr {
  const value = builtIn(context, name, node, hint);
  if (value) return value;
  const suggestion = /^(Math\.random|Date\.now|performance\.now)$/.test(name)
    ? 'pass its value as a parameter'
    : 'call it in the caller, and pass the result as a parameter';
  throw context.refusal(node, `a call of ${context.script.text(node.callee)}`, suggestion);
}
