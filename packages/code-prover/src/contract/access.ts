import type { Expression, ExpressionOf } from '@isl-lang/isl-parser';
import { closestName } from '@isl-lang/isl-parser/internal';
import {
  absent,
  and,
  call,
  compare,
  conditional,
  field,
  guard,
  literal,
  not,
  or,
  present,
  share,
} from '../ir/build.js';
import { checkOwnership } from '../ir/ownership.js';
import type { Expr, Unit } from '../ir/program.js';
import type { Type, TypeOf } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import { builtIn, CONSTANTS, NAMESPACES } from './built-ins.js';
import { isAbsent } from './comparisons.js';
import { isPython } from './hosts.js';
import type { Lowering } from './lowering.js';
import type { Numbers } from './numbers.js';
import { outerName, type Scope } from './scope.js';
import { asSequence } from './tuples.js';

const isUnit = (found: Expr | Unit | undefined): found is Unit => found !== undefined && 'lower' in found;

function outerValue(node: Expression, scope: Scope): Expr | undefined {
  const name = outerName(node, scope);
  const [found, constant] = name ? [scope.resolve(name), CONSTANTS.get(name)] : [];
  if (isUnit(found)) throw new Unsupported(`the function ${name} as a value`, undefined, 'call it');
  return found ?? (constant === undefined ? undefined : literal(constant));
}

export function lowerName(node: ExpressionOf<'name'>, scope: Scope): Expr {
  const value = scope.names.get(node.name) ?? outerValue(node, scope);
  if (value) return value;
  const near = closestName(node.name, [...scope.names.keys()]);
  const suggestion = near ? `did you mean ${near}?` : `it may use ${[...scope.names.keys(), 'constants'].join(', ')}`;
  throw new Unsupported(`the unknown name '${node.name}'`, undefined, suggestion);
}

function isOptionalChain(node: Expression): boolean {
  return node.kind === 'member' && (node.optional || isOptionalChain(node.object));
}

export function lowerMember(lowering: Lowering, node: ExpressionOf<'member'>, scope: Scope): Expr {
  const outer = outerValue(node, scope);
  if (outer) return outer;
  if (node.name === 'length' && node.object.kind === 'quantifier' && node.object.operator === 'filter')
    return lowering.value({ ...node.object, operator: 'count' }, scope);
  const memberOf = (owner: Expr): Expr => {
    const property = (owner.type.kind !== 'record' || owner.type.isTuple) && builtIn(node.name);
    return property ? property(lowering, [owner]) : field(owner, node.name);
  };
  const owner = node.optional ? lowering.maybe(node.object, scope) : lowering.value(node.object, scope);
  if (owner.type.kind !== 'optional' || !isOptionalChain(node)) return memberOf(lowering.numbers.unwrapped(owner));
  return share(owner, (it): Expr => {
    const value = present(memberOf(lowering.numbers.unwrapped(it)));
    return conditional(isAbsent(it), absent(undefined, (value.type as Type & { kind: 'optional' }).inner), value);
  });
}

function lengthOf(numbers: Numbers, whole: Expr): Expr {
  return numbers.apply(whole.type.kind === 'string' ? 'string.length' : 'array.length', whole);
}

function itemAt(numbers: Numbers, whole: Expr, index: Expr): Expr {
  return whole.type.kind === 'string'
    ? numbers.apply('string.slice', whole, index, numbers.apply('int.add', index, literal(1n)))
    : numbers.apply('array.get', whole, index);
}

/** As JavaScript's `owner[key]`, which is `undefined` outside the array. */
function itemOrUndefined(numbers: Numbers, owner: Expr, key: Expr): Expr {
  return share(owner, (whole) =>
    share(numbers.numeric(key), (at): Expr => {
      const isWhole = at.type.kind === 'float' ? [numbers.apply('float.isInteger', at)] : [];
      const isInside = and(...isWhole, compare('<=', literal(0n), at), compare('<', at, lengthOf(numbers, whole)));
      const item = present(itemAt(numbers, whole, numbers.toInt(at)));
      return conditional(isInside, item, absent(undefined, (item.type as TypeOf<'optional'>).inner));
    }),
  );
}

/** JavaScript's `owner.at(key)`, which takes NaN for 0. */
function fromEitherEnd(numbers: Numbers, owner: Expr, key: Expr): Expr {
  const placeIn = (whole: Expr, number: Expr): Expr =>
    number.type.kind === 'int'
      ? numbers.toInt(number)
      : conditional(
          numbers.apply('float.isFinite', number),
          numbers.toInt(number),
          conditional(numbers.apply('float.isNaN', number), literal(0n), lengthOf(numbers, whole)),
        );
  return share(asSequence(numbers, owner), (whole) =>
    share(
      share(numbers.numeric(key), (it) => placeIn(whole, it)),
      (at): Expr => {
        const fromEnd = numbers.apply('int.add', at, lengthOf(numbers, whole));
        return itemOrUndefined(numbers, whole, conditional(compare('<', at, literal(0n)), fromEnd, at));
      },
    ),
  );
}

/** In Python, a key that is left out is no None, but an error. */
function keyed({ dialect, site }: Lowering, value: Expr): Expr {
  const mayBeMissing = value.type.kind === 'optional' && value.type.absences.includes('undefined');
  if (!isPython(dialect) || !mayBeMissing) return value;
  return share(value, (it) => guard(not(isAbsent(it, 'undefined')), 'bad index', { site, effect: 'traps' }, it));
}

/** With `mayBeAbsent`, the contract plainly reckons with `undefined`. */
export function lowerIndex(lowering: Lowering, node: ExpressionOf<'index'>, scope: Scope, mayBeAbsent = false): Expr {
  const { numbers, dialect, site } = lowering;
  const [indexed, key] = [node.object, node.index].map((part) => numbers.unwrapped(lowering.value(part, scope))) as [
    Expr,
    Expr,
  ];
  const isField = key.kind === 'literal' && indexed.type.kind === 'record' && indexed.type.fields.has(`${key.value}`);
  const owner = isField ? indexed : asSequence(numbers, indexed);
  if (owner.type.kind === 'record') {
    if (key.kind === 'literal') return keyed(lowering, field(owner, String(key.value)));
    throw new Unsupported(
      'a computed key in a contract',
      undefined,
      'put it in a function, and call that from the contract',
    );
  }
  if (mayBeAbsent && dialect.numbersAreFloats) return itemOrUndefined(numbers, owner, key);
  const given =
    key.type.kind === 'float'
      ? share(key, (it) =>
          guard(numbers.apply('float.isInteger', it), 'bad index', { site, effect: 'unmodelled' }, numbers.toInt(it)),
        )
      : key;
  return share(owner, (whole) =>
    share(given, (at): Expr => {
      const fromEnd = numbers.apply('int.add', at, lengthOf(numbers, whole));
      const index = dialect.negativeIndexes ? conditional(compare('<', at, literal(0n)), fromEnd, at) : at;
      return itemAt(numbers, whole, index);
    }),
  );
}

const mayHoldAbsent = (type: Type): boolean =>
  type.kind === 'optional' ? mayHoldAbsent(type.inner) : type.kind === 'array' && type.element.kind === 'optional';

export function lowerCall(lowering: Lowering, { receiver, name, args }: ExpressionOf<'call'>, scope: Scope): Expr {
  if (args.some((arg) => arg.name !== undefined)) throw new Unsupported('a named argument in a contract');
  const owner = receiver && outerName(receiver, scope);
  const callee = receiver && !owner ? undefined : scope.resolve(owner ? `${owner}.${name}` : name);
  if (isUnit(callee)) {
    checkOwnership(callee);
    const procedure = callee.lower();
    const values = procedure.parameters.map(({ type }, at): Expr => {
      const arg = args[at]?.value;
      if (arg) return lowering.value(arg, scope, type);
      if (type.kind === 'optional' && type.absences.includes('undefined')) return absent(undefined, type.inner);
      throw new Unsupported(`a call of ${name} without all its arguments`);
    });
    if (args.length > values.length) throw new Unsupported(`a call of ${name} with too many arguments`);
    return call(callee, procedure, values, lowering.site);
  }
  const [first, second] = args.map(({ value }) => value);
  if (name === 'at' && receiver && first && !second && lowering.dialect.numbersAreFloats)
    return fromEitherEnd(lowering.numbers, lowering.value(receiver, scope), lowering.value(first, scope));
  if (name === 'get' && receiver && isPython(lowering.dialect))
    throw new Unsupported('get in a contract', undefined, 'write d.key, which is None if the key is missing');
  const build = builtIn(name);
  // A constant that takes a type, as in `std.math.maxInt(i32)`.
  const typeName = !build && (owner || !receiver) && args.length === 1 && args[0] && outerName(args[0].value, scope);
  const limit = typeName ? scope.resolve(`${owner ? `${owner}.` : ''}${name}(${typeName})`) : undefined;
  if (limit && !isUnit(limit)) return limit;
  if (!build)
    throw new Unsupported(
      `the unknown function '${name}'`,
      undefined,
      'a contract may call built-ins such as len, abs, min and max, and any function of its file that has no loop',
    );
  const operands = [
    ...(receiver && !NAMESPACES.includes(owner ?? '') ? [receiver] : []),
    ...args.map(({ value }) => value),
  ];
  const values = operands.map((operand) => lowering.value(operand, scope));
  const [[subject], [, sought]] = [values, operands];
  if (name === 'includes' && subject && sought && mayHoldAbsent(subject.type))
    return build(lowering, values.with(1, lowering.maybe(sought, scope)));
  // Unlike those of `Number`, these two take `undefined` for NaN and null for 0.
  if (
    /^is(NaN|Finite)$/.test(name) &&
    !receiver &&
    subject?.type.kind === 'optional' &&
    lowering.dialect.numbersAreFloats
  )
    return or(isAbsent(subject, name === 'isNaN' ? 'undefined' : 'null'), build(lowering, values));
  return build(lowering, values);
}
