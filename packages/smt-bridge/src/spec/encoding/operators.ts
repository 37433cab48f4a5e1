import type { ArithmeticOperator } from '@isl-lang/isl-parser';
import * as smt from '../../terms/index.js';
import {
  choose,
  eachPair,
  floorOf,
  GUESS,
  isQuantity,
  just,
  NO,
  once,
  only,
  type Quantity,
  type Real,
  type Shape,
  truth,
  UNKNOWN,
  type Value,
  YES,
  ZERO,
} from './value.js';

export const ORDERINGS = { '<': smt.lt, '<=': smt.le, '>': smt.gt, '>=': smt.ge };

const isTextOrTime = ({ kind }: Shape): boolean => kind === 'string' || kind === 'instant' || kind === 'duration';
const isBoolean = ({ kind }: Shape): boolean => kind === 'true' || kind === 'false';

/** A text may spell a time, and a time may have been recorded as text. Any other mixture is unknown. */
function mixed(left: Shape, right: Shape): Value {
  return isTextOrTime(left) && isTextOrTime(right) ? GUESS : UNKNOWN;
}

/** `mayDiffer` is set where a union declares values of several kinds, which may then be unequal. */
export function equal(first: Value, second: Value, mayDiffer = false): Value {
  return eachPair(first, second, (left: Shape, right: Shape): Value => {
    if (left.kind === 'null' || right.kind === 'null' || (isBoolean(left) && isBoolean(right)))
      return left.kind === right.kind ? YES : NO;
    if (left === right) return YES;
    if (isQuantity(left) && isQuantity(right) && left.kind === right.kind) return truth(smt.eq(left.term, right.term));
    if (left.kind === 'string' && right.kind === 'string') {
      const isSpelledAlike = left.isEmpty || right.isEmpty ? smt.TRUE : smt.eq(left.characters(), right.characters());
      return truth(smt.and(smt.eq(left.length, right.length), isSpelledAlike));
    }
    if (left.kind === 'list' && right.kind === 'list') {
      const isOneEmpty = smt.or(smt.eq(left.length, ZERO), smt.eq(right.length, ZERO));
      return choose(isOneEmpty, truth(smt.eq(left.length, right.length)), GUESS);
    }
    return mayDiffer || (left.kind === 'record' && right.kind === 'record') ? GUESS : mixed(left, right);
  });
}

/** Values whose kinds never meet, as in `items == true`, are a mistake that the evaluator reports. */
export function writtenEqual(first: Value, second: Value, mayDiffer: boolean): Value {
  const declared = (value: Value): Value =>
    value.filter(({ shape }) => shape.kind !== 'null' && shape.kind !== 'other');
  const [left, right] = [declared(first), declared(second)];
  const neverMeet = left.length > 0 && right.length > 0 && equal(left, right, mayDiffer).length === 0;
  return neverMeet ? GUESS : equal(first, second, mayDiffer);
}

export function order(operator: keyof typeof ORDERINGS, first: Value, second: Value): Value {
  return eachPair(first, second, (left: Shape, right: Shape): Value => {
    const areAlike = isQuantity(left) && isQuantity(right) && left.kind === right.kind;
    return areAlike ? truth(ORDERINGS[operator](left.term, right.term)) : mixed(left, right);
  });
}

/** Takes the sign of the dividend. */
function remainder(left: Real, right: Real): Real {
  const quotient = smt.divide(left, right);
  const whole = smt.ite(smt.ge(quotient, ZERO), floorOf(quotient), smt.neg(floorOf(smt.neg(quotient))));
  return smt.sub(left, smt.mul(right, whole));
}

const OPERATIONS: Record<ArithmeticOperator, (left: Real, right: Real) => Real> = {
  ...{ '+': smt.add, '-': smt.sub, '*': smt.mul, '/': smt.divide, '%': remainder },
};

const TIME_RESULTS: Record<string, Quantity['kind']> = {
  'instant + duration': 'instant',
  'duration + instant': 'instant',
  'instant - duration': 'instant',
  'instant - instant': 'duration',
  'duration + duration': 'duration',
  'duration - duration': 'duration',
  'duration * number': 'duration',
  'number * duration': 'duration',
  'duration / number': 'duration',
  'duration / duration': 'number',
};

export function calculate(operator: ArithmeticOperator, first: Value, second: Value): Value {
  return eachPair(first, second, (left: Shape, right: Shape): Value => {
    if (operator === '+' && left.kind === 'string' && right.kind === 'string') {
      const characters = once(() => smt.str.concat(left.characters(), right.characters()));
      return just({ kind: 'string', length: smt.add(left.length, right.length), characters });
    }
    if (operator === '+' && left.kind === 'list' && right.kind === 'list') return GUESS;
    if (!isQuantity(left) || !isQuantity(right)) return mixed(left, right);
    const areNumbers = left.kind === 'number' && right.kind === 'number';
    const kind = areNumbers ? 'number' : TIME_RESULTS[`${left.kind} ${operator} ${right.kind}`];
    if (!kind) return mixed(left, right);
    const isDefined = operator === '/' || operator === '%' ? smt.not(smt.eq(right.term, ZERO)) : smt.TRUE;
    return only(isDefined, just({ kind, term: OPERATIONS[operator](left.term, right.term) }));
  });
}
