import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Operator } from '../ir/operators.js';
import type { Type, TypeOf } from '../ir/types.js';
import type { Context } from './context.js';
import { deriveText } from './derived-texts.js';
import type { Arithmetic, Integral } from './floats/by-value.js';
import type { Float } from './floats/float.js';
import * as floats from './floats/operations.js';
import { bitwise, withPower, wrap } from './numbers/bits.js';
import { divide, type Rounding } from './numbers/division.js';
import * as exact from './numbers/exact.js';
import { atMost, knownValue, less, type Num, TWO, ZERO } from './numbers/exact.js';
import { multiply } from './numbers/products.js';
import type { Range } from './numbers/ranges.js';
import { isIn } from './quantify.js';
import { areEqual } from './relations.js';
import {
  codeOfText,
  concatTexts,
  lengthOfText,
  relateTexts,
  sliceText,
  type Text,
  type TextRelation,
} from './texts.js';
import { type Bool, bool, choose, type List, list, listOf, type Optional, some, type Value } from './values.js';

export interface Meaning<Args extends Value[] = Value[]> {
  /** `apply` may count on this. */
  isDefined?(context: Context, args: Args, type: Type): Formula;
  apply(context: Context, args: Args, type: Type): Value;
}

/** The builder has checked the types of the arguments. */
function on<Args extends Value[]>(apply: Meaning<Args>['apply'], isDefined?: Meaning<Args>['isDefined']): Meaning {
  return { apply, isDefined } as Meaning;
}

function rangeOf(type: Type): Required<Range> {
  const { min, max } = type as TypeOf<'int'>;
  return { lo: min as bigint, hi: max as bigint };
}

const hasDivisor = (_: Context, [, b]: [Num, Num]): Formula => smt.not(exact.equal(b, ZERO));
const hasCount = (_: Context, [, b]: [Num, Num]): Formula => atMost(ZERO, b);
const isSlice = (start: Num, end: Num, length: Num): Formula =>
  smt.and(atMost(ZERO, start), atMost(start, end), atMost(end, length));
const hasIndex = (_: Context, [{ length }, index]: [List, Num, ...Value[]]): Formula =>
  isIn(index, { from: ZERO, to: length });

const ordering = (relation: 'less' | 'atMost'): Meaning =>
  on<[Num | Float, Num | Float]>((c, [a, b]) => bool(floats.compare(c, relation, a, b)));
const division = (rounding: Rounding, part: 'quotient' | 'remainder'): Meaning =>
  on<[Num, Num]>((c, [a, b]) => divide(c, rounding, a, b)[part], hasDivisor);
const onBits = (operator: 'and' | 'or' | 'xor'): Meaning => on<[Num, Num]>((c, [a, b]) => bitwise(c, operator, a, b));
const arithmetic = (operator: Arithmetic): Meaning =>
  on<[Float, Float]>((c, [a, b]) => floats.calculate(c, operator, a, b));
const unary = (operator: 'neg' | 'abs' | 'sqrt'): Meaning => on<[Float]>((c, [a]) => floats.unary(c, operator, a));
const integral = (operator: Integral): Meaning => on<[Float]>((c, [a]) => floats.toIntegral(c, operator, a));
const onTexts = (relation: TextRelation): Meaning =>
  on<[Text, Text]>((c, [a, b]) => bool(relateTexts(c, relation, a, b)));

function withItems(context: Context, like: List, items: readonly Value[]): List {
  context.spend(items.length >> 4);
  return listOf(context, items, () => like.at(ZERO));
}

function set(context: Context, [whole, index, item]: [List, Num, Value]): List {
  const known = knownValue(index);
  if (whole.items && known !== undefined) return withItems(context, whole, whole.items.with(Number(known), item));
  return list(whole.length, (at) => choose(context, exact.equal(at, index), item, whole.at(at)), {
    kind: 'set',
    whole,
    index,
    item,
  });
}

function concat(context: Context, [a, b]: [List, List]): List {
  if (a.items?.length === 0 || b.items?.length === 0) return a.items?.length === 0 ? b : a;
  if (a.items && b.items) return withItems(context, a, [...a.items, ...b.items]);
  return list(
    exact.add(a.length, b.length),
    (at) => choose(context, less(at, a.length), a.at(at), b.at(exact.sub(at, a.length))),
    { kind: 'concat', first: a, second: b },
  );
}

function slice(context: Context, [whole, start, end]: [List, Num, Num]): List {
  const [from, to] = [knownValue(start), knownValue(end)];
  if (whole.items && from !== undefined && to !== undefined)
    return withItems(context, whole, whole.items.slice(Number(from), Number(to)));
  return list(exact.narrowed(exact.sub(end, start), { lo: 0n, hi: whole.length.hi }), (at) =>
    whole.at(exact.add(at, start)),
  );
}

function filled(context: Context, [count, item]: [Num, Value]): List {
  const known = knownValue(count);
  if (known === undefined) return list(exact.narrowed(count, { lo: 0n }), () => item, { kind: 'filled', item });
  context.spend(Number(known));
  return listOf(context, Array(Number(known)).fill(item), () => item);
}

export const MEANINGS: Record<Operator, Meaning> = {
  not: on<[Bool]>((_, [{ holds }]) => bool(smt.not(holds))),
  equal: on<[Value, Value]>((c, [a, b]) => bool(areEqual(c, a, b))),
  same: on<[Value, Value]>((c, [a, b]) => bool(areEqual(c, a, b, true))),
  less: ordering('less'),
  atMost: ordering('atMost'),

  'int.add': on<[Num, Num]>((_, [a, b]) => exact.add(a, b)),
  'int.sub': on<[Num, Num]>((_, [a, b]) => exact.sub(a, b)),
  'int.mul': on<[Num, Num]>((c, [a, b]) => multiply(c, a, b)),
  'int.truncDiv': division('trunc', 'quotient'),
  'int.truncRem': division('trunc', 'remainder'),
  'int.floorDiv': division('floor', 'quotient'),
  'int.floorRem': division('floor', 'remainder'),
  'int.pow': on<[Num, Num]>((c, [a, b]) => withPower(c, a, b, (power) => power), hasCount),
  'int.and': onBits('and'),
  'int.or': onBits('or'),
  'int.xor': onBits('xor'),
  'int.shiftLeft': on<[Num, Num]>((c, [a, b]) => withPower(c, TWO, b, (power) => exact.mul(a, power)), hasCount),
  'int.shiftRight': on<[Num, Num]>(
    (c, [a, b]) => withPower(c, TWO, b, (power) => divide(c, 'floor', a, power).quotient),
    hasCount,
  ),
  'int.wrap': on<[Num]>((c, [a], type) => wrap(c, a, rangeOf(type))),
  'int.fit': on<[Num]>(
    (_, [a], type) => exact.narrowed(a, rangeOf(type)),
    (_, [a], type) => exact.isInside(a, rangeOf(type)),
  ),
  'int.toFloat': on<[Num]>((c, [a]) => floats.fromInteger(c, a)),
  'int.ratio': on<[Num, Num]>((c, [a, b]) => floats.fromRatio(c, a, b), hasDivisor),

  'float.add': arithmetic('add'),
  'float.sub': arithmetic('sub'),
  'float.mul': arithmetic('mul'),
  'float.div': arithmetic('div'),
  'float.rem': arithmetic('rem'),
  'float.min': arithmetic('min'),
  'float.max': arithmetic('max'),
  'float.neg': unary('neg'),
  'float.abs': unary('abs'),
  'float.sqrt': unary('sqrt'),
  'float.floor': integral('floor'),
  'float.ceil': integral('ceil'),
  'float.trunc': integral('trunc'),
  'float.roundHalfUp': integral('roundHalfUp'),
  'float.roundHalfEven': integral('roundHalfEven'),
  'float.isNaN': on<[Float]>((_, [a]) => bool(floats.isNotANumber(a))),
  'float.isFinite': on<[Float]>((_, [a]) => bool(floats.isFiniteNumber(a))),
  'float.isInteger': on<[Float]>((_, [a]) => bool(floats.isInteger(a))),
  'float.isSafeInteger': on<[Float]>((c, [a]) => bool(floats.isSafeInteger(c, a))),
  'float.toInt': on<[Float]>(
    (c, [a]) => floats.toInteger(c, a),
    (_, [a]) => floats.isFiniteNumber(a),
  ),
  'float.wrap': on<[Float]>((c, [a], type) =>
    exact.choose(c, floats.isFiniteNumber(a), wrap(c, floats.toInteger(c, a), rangeOf(type)), ZERO),
  ),

  'string.length': on<[Text]>((c, [a]) => lengthOfText(c, a)),
  'string.less': onTexts('less'),
  'string.code': on<[Text]>((c, [a]) => codeOfText(c, a)),
  'string.concat': on<[Text, Text]>((c, [a, b]) => concatTexts(c, a, b)),
  'string.contains': onTexts('contains'),
  'string.startsWith': onTexts('startsWith'),
  'string.endsWith': onTexts('endsWith'),
  'string.derive': on<[Text, Text | Num | Float]>((c, [how, value]) => deriveText(c, how, value)),
  'string.slice': on<[Text, Num, Num]>(
    (c, args) => sliceText(c, ...args),
    (c, [a, start, end]) => isSlice(start, end, lengthOfText(c, a)),
  ),

  'optional.of': on<[Value]>((_, [a]) => some(a)),
  'optional.isAbsent': on<[Optional]>((_, [a]) => bool(smt.not(a.isPresent))),
  'optional.isUndefined': on<[Optional]>((_, [a]) => bool(a.isUndefined)),
  'optional.get': on<[Optional]>(
    (_, [a]) => a.inner,
    (_, [a]) => a.isPresent,
  ),

  'array.length': on<[List]>((_, [a]) => a.length),
  'array.get': on<[List, Num]>((_, [a, index]) => a.at(index), hasIndex),
  'array.set': on(set, hasIndex),
  'array.concat': on(concat),
  'array.slice': on(slice, (_, [a, start, end]) => isSlice(start, end, a.length)),
  'array.filled': on(filled, (_, [count]) => atMost(ZERO, count)),
};
