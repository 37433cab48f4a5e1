import type { Expression, ExpressionOf } from '@isl-lang/isl-parser';
import {
  and,
  call,
  compare,
  conditional,
  field,
  guard,
  literal,
  not,
  or,
  overItems,
  overRange,
  present,
  type Relation,
  share,
} from '../ir/build.js';
import { checkOwnership } from '../ir/ownership.js';
import type { Expr, Quantifier, Unit } from '../ir/program.js';
import { Unsupported } from '../ir/unsupported.js';
import { builtIn } from './built-ins.js';
import type { Lowering } from './lowering.js';
import { argumentsOf, outerName, type Scope, withName } from './scope.js';
import { asSequence } from './tuples.js';

/** The ints `from <= i < to`, if `node` is a call of `range` or of an array's `keys`. A float bound must be finite. */
export function rangeIn(lowering: Lowering, node: Expression, scope: Scope): { from: Expr; to: Expr } | undefined {
  if (node.kind === 'call' && node.name === 'keys' && node.receiver && node.args.length === 0) {
    const items = asSequence(lowering.numbers, lowering.value(node.receiver, scope));
    return { from: literal(0n), to: lowering.numbers.apply('array.length', items) };
  }
  const args = argumentsOf(node, 'range', scope);
  if (!args) return undefined;
  if (args.length < 1 || args.length > 2)
    throw new Unsupported('a range with a step in a contract', undefined, 'write range(a, b)');
  const { numbers } = lowering;
  const [to, from = literal(0n)] = args.toReversed().map((arg): Expr => {
    const bound = numbers.numeric(lowering.value(arg, scope));
    return bound.type.kind === 'int' ? bound : numbers.toInt(numbers.apply('float.ceil', bound));
  });
  return { from, to: to as Expr };
}

/** As in `xs.every(isValid)`. A second parameter would get the index. */
function callOnItem({ site }: Lowering, callee: Unit, item: Expr): Expr {
  checkOwnership(callee);
  const procedure = callee.lower();
  const [parameter, other] = procedure.parameters;
  if (!parameter || other)
    throw new Unsupported(`the function ${callee.name} as a value`, undefined, `write x => ${callee.name}(x)`);
  return call(callee, procedure, [parameter.type.kind === 'optional' ? present(item) : item], site);
}

/** Reads the body of a quantifier for one item. Without a variable, it is a function's name or reads the item's fields. */
function bodyFor(lowering: Lowering, { variable, body }: ExpressionOf<'quantifier'>, item: Expr, scope: Scope): Expr {
  if (variable) return lowering.value(body, withName(scope, variable, item));
  const name = outerName(body, scope) ?? '';
  const isField = item.type.kind === 'record' && (body.kind !== 'name' || item.type.fields.has(name));
  const own = name && !isField ? scope.resolve(name) : undefined;
  if (own && 'lower' in own) return callOnItem(lowering, own, item);
  const test = builtIn(name.split('.').at(-1) ?? '');
  if (test && item.type.kind !== 'record') return test(lowering, [item]);
  if (item.type.kind !== 'record')
    throw new Unsupported('a quantifier without a variable', undefined, 'write all(x in xs: ...)');
  return lowering.value(
    body,
    [...item.type.fields.keys()].reduce((inner, name) => withName(inner, name, field(item, name)), scope),
  );
}

/** The host stops at the item that decides, so a later one without a value must not rule out the input. */
function lenient(whole: Expr): Expr {
  if (whole.kind === 'let') return { ...whole, body: lenient(whole.body) };
  return whole.kind === 'quantifier' ? { ...whole, isLenient: true } : whole;
}

export function lowerQuantifier(lowering: Lowering, node: ExpressionOf<'quantifier'>, scope: Scope): Expr {
  const { numbers, site } = lowering;
  const { operator, variable: name = 'item' } = node;
  if (operator === 'filter' || operator === 'map' || operator === 'find')
    throw new Unsupported(
      `${operator} in a contract`,
      undefined,
      'use all, any, none, count or sum, as in sum(x in xs: x.price)',
    );
  const filter =
    node.collection.kind === 'quantifier' && node.collection.operator === 'filter' ? node.collection : undefined;
  const collection = filter?.collection ?? node.collection;
  const addends: Expr[] = [];
  const body = (item: Expr): Expr => {
    const isChosen = filter ? [lowering.asTruth(bodyFor(lowering, filter, item, scope))] : [];
    const value = bodyFor(lowering, node, item, scope);
    if (operator === 'sum' && value.type.kind !== 'bool') {
      const addend = numbers.numeric(value);
      addends.push(addend);
      return filter ? conditional(and(...isChosen), addend, literal(addend.type.kind === 'int' ? 0n : 0)) : addend;
    }
    const truth = lowering.asTruth(value);
    if (operator === 'all') return or(...isChosen.map(not), truth);
    return operator === 'any' || operator === 'none'
      ? and(...isChosen, truth)
      : conditional(and(...isChosen, truth), literal(1n), literal(0n));
  };
  const kind: Quantifier['operator'] = operator === 'none' ? 'any' : operator === 'count' ? 'sum' : operator;
  // Said of each item in turn, a test tells the solver as much as if it were written out.
  if (collection.kind === 'list' && kind !== 'sum') {
    const each = collection.items.map((item) => share(lowering.value(item, scope), body));
    return operator === 'all' ? and(...each) : operator === 'any' ? or(...each) : not(or(...each));
  }
  const range = rangeIn(lowering, collection, scope);
  const whole = range
    ? overRange(kind, { name, site, ...range }, (index) => body(numbers.asPlain(index)))
    : overItems(kind, { name, site, of: asSequence(numbers, lowering.value(collection, scope)) }, body);
  if (kind === 'sum') return numbers.derived(whole, ...addends);
  return operator === 'none' ? not(lenient(whole)) : lenient(whole);
}

/** `value <= max(xs)` and its kin, said of the items. Gives nothing if `other` is no `min` or `max` of an array. */
export function againstExtreme(
  lowering: Lowering,
  relation: Relation,
  value: Expression,
  other: Expression,
  scope: Scope,
): Expr | undefined {
  const [isMax, args] = [
    argumentsOf(other, 'max', scope) !== undefined,
    argumentsOf(other, 'max', scope) ?? argumentsOf(other, 'min', scope),
  ];
  if (args?.length !== 1) return undefined;
  const { numbers, site } = lowering;
  const of = asSequence(numbers, lowering.value(args[0] as Expression, scope));
  const hasFloats = of.type.kind === 'array' && of.type.element.kind === 'float';
  const isNotANumber = (item: Expr): Expr => numbers.apply('float.isNaN', item);
  // JavaScript's starts from an infinity, and is NaN if any item is.
  const isTotal = lowering.dialect.numbersAreFloats && hasFloats;
  // Python's passes over a NaN, unless that comes first.
  const skipsNaN = lowering.dialect.division === 'gives a float' && !isTotal && hasFloats;
  const claim = share(numbers.numeric(lowering.value(value, scope)), (number): Expr => {
    const quantify = (operator: 'all' | 'any', each: Relation): Expr => {
      const ofItems = overItems(operator, { name: 'item', of, site }, (item) =>
        skipsNaN && operator === 'all'
          ? or(isNotANumber(item), compare(each, number, item))
          : compare(each, number, item),
      );
      if (skipsNaN) return and(not(isNotANumber(numbers.apply('array.get', of, literal(0n)))), ofItems);
      if (!isTotal) return ofItems;
      const ofNone = compare(each, number, literal(isMax ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY));
      if (operator === 'all') return and(ofNone, ofItems);
      const hasNaN = overItems('any', { name: 'item', of, site }, isNotANumber);
      return and(not(hasNaN), or(ofNone, ofItems));
    };
    if (relation !== '==' && relation !== '!=')
      return quantify(relation.startsWith('>') === isMax ? 'all' : 'any', relation);
    const isExtreme = and(quantify('all', isMax ? '>=' : '<='), quantify('any', '=='));
    return relation === '==' ? isExtreme : not(isExtreme);
  });
  if (isTotal) return claim;
  return guard(
    compare('>', numbers.apply('array.length', of), literal(0n)),
    'bad argument',
    { site, effect: 'traps' },
    claim,
  );
}
