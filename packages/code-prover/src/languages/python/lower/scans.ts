import * as ir from '../../../ir/build.js';
import type { Expr, Quantifier } from '../../../ir/program.js';
import { BOOL, FLOAT, INT, isScalar } from '../../../ir/types.js';
import { subexpressionsOf } from '../../../ir/walk.js';
import { sumsFloatsInOrder } from '../run/interpreter.js';
import {
  apply,
  both,
  canFail,
  checked,
  compare,
  constant,
  either,
  exactIf,
  hold,
  not,
  ONE,
  scalarOf,
  ZERO,
} from '../values/basics.js';
import { equalItems, extreme } from '../values/comparisons.js';
import { boolToInt, choose, convert, lengthOf, sequence, unwrap } from '../values/convert.js';
import { toFloat } from '../values/floats.js';
import { join, widened } from '../values/join.js';
import { arithmetic, numberOf } from '../values/numbers.js';
import { concatenated, itemAt } from '../values/sequences.js';
import { arrayOf, EXACT, innerOf, partsOf, retyped, traitsOf, withTraits } from '../values/types.js';
import { counted, counterType, iterationOver } from './iteration.js';
import { type Element, folded, type Stream } from './streams.js';

/** Its counter then goes up from 0. */
function fromZero(stream: Stream): Stream {
  return { ...stream, iteration: counted(stream.iteration, stream.site) };
}

/** One that stands for all, to learn types from. */
export function sampleOf({ iteration, elementOf }: Stream): Element {
  const { array, item } = iteration;
  const [element] = array ? partsOf(array.type) : [];
  return elementOf(
    element ? ir.read({ name: 'item', type: element }) : item(ir.read({ name: 'index', type: counterType(iteration) })),
  );
}

/** Of a stream that counts from 0. Without `end`, over all of it. */
function over(
  operator: Quantifier['operator'],
  stream: Stream,
  body: (element: Element, index: Expr) => Expr,
  end?: Expr,
): Expr {
  const { iteration, site, elementOf } = stream;
  if (iteration.array && !end)
    return ir.overItems(operator, { name: 'item', of: iteration.array, site }, (item, index) =>
      body(elementOf(item), index),
    );
  return ir.overRange(operator, { name: 'at', from: ZERO, to: end ?? iteration.to, site }, (index) =>
    body(elementOf(iteration.item(retyped(index, counterType(iteration)))), index),
  );
}

/** An invariant must not lean on calls, which may loop or reject. */
function ifSimple(invariant: Expr): Expr | undefined {
  return subexpressionsOf(invariant).some(({ kind }) => kind === 'call') ? undefined : invariant;
}

/** It stops at the first that passes, so a quantifier is exact only if none can fail. */
export function someOf(whole: Stream, test: (value: Expr) => Expr): Expr {
  const passes = ({ isKept, value }: Element): Expr => both(isKept, test(value));
  if (whole.elements) return either(...whole.elements.map(passes));
  const stream = fromZero(whole);
  if (!canFail(passes(sampleOf(stream)))) return over('any', stream, passes);
  return folded(stream, {
    name: 'any',
    type: BOOL,
    initial: ir.FALSE,
    next: (_, value) => test(value),
    isDone: (found) => found,
    invariant: (found, index) => ifSimple(compare('==', found, over('any', stream, passes, index))),
  });
}

function floatSum(stream: Stream, start: Expr): Expr {
  const { site, elements } = stream;
  const add = (total: Expr, value: Expr): Expr => arithmetic('+', total, value, site);
  if (elements)
    return elements.reduce(
      (sum, { isKept, value }) => hold(sum, (total) => choose(isKept, add(total, value), total, site)),
      start,
    );
  const { isKept, value } = sampleOf(stream);
  const isPlain = value.type.kind === 'float' && traitsOf(value.type).intBound === undefined;
  const type = isPlain ? join([start.type, FLOAT]) : withTraits(FLOAT, { intBound: EXACT });
  if (!isPlain || scalarOf(isKept) !== true || canFail(value) || Number(scalarOf(start)) !== 0)
    return folded(stream, { name: 'sum', type, initial: start, next: add });
  return retyped(
    over('sum', fromZero(stream), (each) => toFloat(each.value, site)),
    type,
  );
}

function intSum(whole: Stream): Expr {
  const { site, elements } = whole;
  const term = ({ isKept, value }: Element): Expr => choose(isKept, numberOf(value, site), ZERO, site);
  const add = (total: Expr, value: Expr): Expr => arithmetic('+', total, value, site);
  if (elements) return elements.map(term).reduce(add, ZERO);
  const stream = fromZero(whole);
  if (!canFail(term(sampleOf(stream)))) return over('sum', stream, term);
  const invariant = (total: Expr, index: Expr): Expr | undefined =>
    ifSimple(compare('==', total, over('sum', stream, term, index)));
  return folded(stream, { name: 'sum', type: INT, initial: ZERO, next: add, invariant });
}

/** `start` is held. */
export function sumOf(stream: Stream, start: Expr): Expr {
  const { site, elements, iteration } = stream;
  const values = [start, ...(elements ?? [sampleOf(stream)]).map(({ value }) => value)];
  if (values.every(({ type }) => innerOf(type).kind !== 'float'))
    return scalarOf(start) === 0n ? intSum(stream) : arithmetic('+', start, intSum(stream), site);
  const sum = floatSum(stream, numberOf(start, site));
  if (sumsFloatsInOrder()) return sum;
  // Compensating makes no difference to a single addition.
  const count = counted(iteration, site).to;
  return exactIf(compare('<=', count, constant(Number(scalarOf(start)) === 0 ? 2n : 1n)), 'bad argument', site, sum);
}

function mapped(stream: Stream, change: (value: Expr) => Expr): Stream {
  const convertOne = ({ isKept, value }: Element): Element => ({ isKept, value: change(value) });
  return {
    ...stream,
    elements: stream.elements?.map(convertOne),
    elementOf: (item) => convertOne(stream.elementOf(item)),
  };
}

export function countOf(stream: Stream, wanted?: Expr): Expr {
  return intSum(
    mapped(stream, (value) => (wanted ? boolToInt(equalItems(wanted, value, stream.site)) : hold(value, () => ONE))),
  );
}

export function indexIn(whole: Stream, wanted: Expr): Expr {
  const { site, elements } = whole;
  const matches = ({ value }: Pick<Element, 'value'>): Expr => equalItems(wanted, value, site);
  const none = constant(-1n);
  const stream = fromZero(whole);
  const found = elements
    ? elements.reduceRight((rest, element, at) => choose(matches(element), constant(BigInt(at)), rest, site), none)
    : folded(stream, {
        name: 'index',
        type: INT,
        initial: none,
        next: (_, value, index) => choose(matches({ value }), index, none, site),
        isDone: (at) => compare('>=', at, ZERO),
        invariant: (at, index) => {
          const isFirst = both(not(over('any', stream, matches, at)), matches({ value: stream.iteration.item(at) }));
          return choose(
            compare('<', at, ZERO),
            not(over('any', stream, matches, index)),
            both(compare('<', at, index), isFirst),
            site,
          );
        },
      });
  return hold(found, (at) => checked(compare('>=', at, ZERO), 'bad argument', site, at));
}

export function listOf(whole: Stream): Expr {
  const { site, elements } = whole;
  const append = (list: Expr, value: Expr): Expr => concatenated(list, sequence([value], site), site);
  if (elements?.every(({ isKept }) => scalarOf(isKept) !== undefined))
    return sequence(
      elements.flatMap(({ isKept, value }) => (scalarOf(isKept) ? value : [])),
      site,
    );
  const stream = fromZero(whole);
  const type = arrayOf(widened(join((elements ?? [sampleOf(stream)]).map(({ value }) => value.type))));
  const initial = convert(sequence([], site), type, site);
  if (elements)
    return elements.reduce(
      (list, { isKept, value }) => hold(list, (held) => choose(isKept, append(held, value), held, site)),
      initial,
    );
  const invariant = (list: Expr, index: Expr): Expr | undefined => {
    const { isKept, value } = sampleOf(stream);
    const isComparable = isScalar(value.type) && innerOf(value.type).kind !== 'float';
    if (scalarOf(isKept) === true) {
      const isMapped = over(
        'all',
        stream,
        (each, at) => (isComparable ? compare('==', itemAt(list, at, site), each.value) : ir.TRUE),
        index,
      );
      return both(compare('==', lengthOf(list, site), index), (isComparable && ifSimple(isMapped)) || ir.TRUE);
    }
    // Where the items are only picked, each one passes the filter.
    const picksOnly = value.kind === 'read' && value.variable.name === 'item' && stream.iteration.array;
    const allPass =
      picksOnly &&
      ifSimple(ir.overItems('all', { name: 'item', of: list, site }, (item) => stream.elementOf(item).isKept));
    return both(compare('<=', lengthOf(list, site), index), allPass || ir.TRUE);
  };
  return folded(stream, { name: 'list', type, initial, next: append, invariant });
}

/** `min` or `max` of one iterable. `otherwise` is held. */
export function extremeOf(which: 'min' | 'max', whole: Stream, otherwise: Expr | undefined): Expr {
  const { site, elements } = whole;
  const better = (best: Expr, value: Expr): Expr => extreme(which, best, value, site);
  const isFiltered = (elements ?? [sampleOf(whole)]).some(({ isKept }) => scalarOf(isKept) !== true);
  if (isFiltered)
    return hold(listOf(whole), (list) =>
      extremeOf(
        which,
        { site, iteration: iterationOver(list, site), elementOf: (value) => ({ isKept: ir.TRUE, value }) },
        otherwise,
      ),
    );
  if (elements?.length) return elements.map(({ value }) => value).reduce(better);
  if (elements) return otherwise ?? checked(ir.FALSE, 'bad argument', site, ZERO);
  const stream = fromZero(whole);
  const first = stream.elementOf(stream.iteration.item(ZERO)).value;
  const type = widened(innerOf(sampleOf(stream).value.type));
  const invariant = (best: Expr, index: Expr): Expr | undefined => {
    if (type.kind !== 'int' || first.type.kind !== 'int') return undefined;
    const isBound = over('all', stream, ({ value }) => compare(which === 'min' ? '>=' : '<=', value, best), index);
    const isItem = over('any', stream, ({ value }) => compare('==', value, best), index);
    return ifSimple(both(isBound, either(compare('==', first, best), isItem)));
  };
  // A lone None is compared with nothing, so Python would give it back.
  const best = folded(stream, {
    name: which,
    type,
    initial: unwrap(first, site, 'unmodelled'),
    next: better,
    invariant,
  });
  const hasItems = apply('less', [ZERO, stream.iteration.to]);
  return otherwise ? choose(hasItems, best, otherwise, site) : checked(hasItems, 'bad argument', site, best);
}
