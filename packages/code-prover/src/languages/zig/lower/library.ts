import { absent, and, compare, conditional, literal, not, operation, or, overItems, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { checkOf, constantOf, exactly, fit, fits } from '../../compiled/arithmetic.js';
import type { Node } from '../../compiled/file.js';
import { type HostType, type IntType, rangeOf, type Typed } from '../../compiled/types.js';
import { typeOf } from '../module/names.js';
import { parts } from '../syntax/nodes.js';
import { peers } from '../values/coercion.js';
import { folded } from '../values/constants.js';
import { asBit, both, divide, minus, ONE, ZERO } from '../values/integers.js';
import { asInt, BOOLEAN, ERROR, F64, integer, NEVER, NOTHING, optionalOf, sliceOf } from '../values/types.js';
import { discard } from './blocks.js';
import type { Body } from './body.js';
import type { Test } from './branches.js';
import { extremeOf } from './extremes.js';
import { typeLimit } from './limits.js';

type Call = (body: Body, args: Node[], node: Node) => Typed | Test;

const truth = (expr: Expr): Typed => ({ expr, type: BOOLEAN });

/** A function that takes an integer type and two of its values. Its first error whose condition holds is returned. */
function checked(
  define: (a: Expr, b: Expr, type: IntType, body: Body, node: Node) => { errors: [string, Expr][]; value: Expr },
): Call {
  return (body, [first, ...rest], node): Test => {
    const type = asInt(typeOf(body, first as Node), 'checked arithmetic');
    const [a, b] = body.operands(rest, [type, type]).map((value) => body.stable(value).expr) as [Expr, Expr];
    const { errors, value } = define(a, b, type, body, node);
    const codes = errors.map(([name, when]) => ({ when, code: body.module.error(name).expr }));
    const error = codes
      .slice(0, -1)
      .reduceRight((other, { when, code }) => conditional(when, code, other), codes.at(-1)?.code as Expr);
    const payload = { expr: fit(value, type, 'traps', body.siteOf(node)), type };
    return { holds: not(or(...errors.map(([, when]) => when))), payload, error: { expr: error, type: ERROR } };
  };
}

const arithmetic = (operator: '+' | '-' | '*'): Call =>
  checked((a, b, type, body, node) => {
    const value = exactly(operator, a, b, checkOf(body.siteOf(node)));
    return { errors: [['Overflow', not(fits(value, type))]], value };
  });

const division = (kind: 'divTrunc' | 'divFloor' | 'divExact' | 'divCeil'): Call =>
  checked((a, b, type, body, node) => {
    const site = body.siteOf(node);
    const errors: [string, Expr][] = [['DivisionByZero', compare('==', b, ZERO)]];
    if (type.isSigned)
      errors.push(['Overflow', and(compare('==', a, literal(rangeOf(type).min)), compare('==', b, literal(-1n)))]);
    if (kind === 'divExact')
      errors.push(['UnexpectedRemainder', compare('!=', divide('rem', a, b, undefined, site), ZERO)]);
    return {
      errors,
      value:
        kind === 'divCeil'
          ? minus(ZERO, divide('divFloor', minus(ZERO, a), b, undefined, site))
          : divide(kind, a, b, undefined, site),
    };
  });

const remainder = (kind: 'mod' | 'rem'): Call =>
  checked((a, b, _, body, node) => ({
    errors: [
      ['DivisionByZero', compare('==', b, ZERO)],
      ['NegativeDenominator', compare('<', b, ZERO)],
    ],
    value: divide(kind, a, b, undefined, body.siteOf(node)),
  }));

const onOne =
  (type: HostType, define: (value: Expr) => Typed): Call =>
  (body, [arg]) =>
    define(body.stable(body.valueAs(arg as Node, type)).expr);

const U8 = integer(8, false);
const within = (value: Expr, ...ranges: string[]): Expr =>
  or(
    ...ranges.map((ends) =>
      and(
        compare('>=', value, literal(BigInt(ends.charCodeAt(0)))),
        compare('<=', value, literal(BigInt(ends.charCodeAt(1)))),
      ),
    ),
  );
const characterClass = (...ranges: string[]): Call => onOne(U8, (value) => truth(within(value, ...ranges)));
const changedCase = (range: string, by: bigint): Call =>
  onOne(U8, (value) => ({ expr: conditional(within(value, range), minus(value, literal(by)), value), type: U8 }));

/** Only the arguments matter. */
function print(body: Body, [, values]: Node[]): Typed {
  for (const item of parts(values as Node, 'item')) discard(body, body.value(item));
  return values?.type === 'initializer'
    ? NOTHING
    : body.refuse(values as Node, 'arguments to print that are no .{ ... }');
}

export function panic(body: Body, node: Node): Typed {
  body.flow.emit({ kind: 'throw', exception: 'panic', site: body.siteOf(node) });
  return NEVER;
}

function clamp(body: Body, args: Node[], node: Node): Typed {
  const { type, exprs } = peers(body.operands(args));
  const [value, low, high] = exprs.map((expr) => body.stable({ expr, type }).expr) as [Expr, Expr, Expr];
  body.require(compare('<=', low, high), 'failed assertion', node);
  return { expr: extremeOf('@max', low, extremeOf('@min', value, high)), type };
}

function cast(isLossy: boolean): Call {
  return (body, [first, second], node): Typed => {
    const [type, value, site] = [
      asInt(typeOf(body, first as Node), 'a cast'),
      body.value(second as Node),
      body.siteOf(node),
    ];
    if (value.type.kind !== 'untyped') asInt(value.type, 'a cast');
    if (isLossy) return { expr: fit(value.expr, type, 'saturates', site), type };
    const optional = optionalOf(type);
    const present = (it: Expr): Expr =>
      operation('optional.of', [fit(it, type, 'traps', site)], { target: optional.ir });
    return {
      expr: share(value.expr, (it) => conditional(fits(it, type), present(it), absent(null, type.ir))),
      type: optional,
    };
  };
}

function areEqual(body: Body, [first, ...rest]: Node[], node: Node): Typed {
  const type = sliceOf(asInt(typeOf(body, first as Node), 'std.mem.eql'));
  const [a, b] = body.operands(rest, [type, type]) as [Typed, Typed];
  const site = body.siteOf(node);
  const compared = (xs: Expr, ys: Expr): Expr =>
    and(
      compare('==', operation('array.length', [xs]), operation('array.length', [ys])),
      overItems('all', { name: 'item', of: xs, site }, (item, at) =>
        compare('==', item, operation('array.get', [ys, at], { check: checkOf(site) })),
      ),
    );
  return truth(both(a.expr, b.expr, compared));
}

function onInteger(define: (value: Expr, type: IntType, body: Body, node: Node) => Typed): Call {
  return (body, [arg], node) => {
    const { expr, type } = body.stable(body.value(arg as Node));
    return define(expr, asInt(type, 'this function'), body, node);
  };
}

/** By path, with the number of arguments. */
const CALLS: Record<string, [number, Call]> = {
  'debug.assert': [
    1,
    (body, [claim], node) => {
      body.require(body.truth(claim as Node), 'failed assertion', node);
      return NOTHING;
    },
  ],
  'debug.panic': [
    2,
    (body, args, node) => {
      print(body, args);
      return panic(body, node);
    },
  ],
  ...Object.fromEntries(
    ['debug.print', 'log.debug', 'log.info', 'log.warn', 'log.err'].map((path) => [path, [2, print]]),
  ),
  'math.add': [3, arithmetic('+')],
  'math.sub': [3, arithmetic('-')],
  'math.mul': [3, arithmetic('*')],
  'math.divTrunc': [3, division('divTrunc')],
  'math.divFloor': [3, division('divFloor')],
  'math.divCeil': [3, division('divCeil')],
  'math.divExact': [3, division('divExact')],
  'math.mod': [3, remainder('mod')],
  'math.rem': [3, remainder('rem')],
  'math.cast': [2, cast(false)],
  'math.lossyCast': [2, cast(true)],
  'math.clamp': [3, clamp],
  'math.sign': [
    1,
    onInteger((value, type) => ({
      expr: minus(asBit(compare('>', value, ZERO)), asBit(compare('<', value, ZERO))),
      type,
    })),
  ],
  'math.isPowerOfTwo': [
    1,
    onInteger((value, _, body, node) => {
      body.require(compare('>', value, ZERO), 'failed assertion', node);
      return truth(compare('==', operation('int.and', [value, minus(value, ONE)]), ZERO));
    }),
  ],
  'math.isNan': [1, onOne(F64, (value) => truth(operation('float.isNaN', [value])))],
  'math.isFinite': [1, onOne(F64, (value) => truth(operation('float.isFinite', [value])))],
  'math.isInf': [
    1,
    onOne(F64, (value) => truth(not(or(operation('float.isFinite', [value]), operation('float.isNaN', [value]))))),
  ],
  'mem.eql': [3, areEqual],
  'ascii.isDigit': [1, characterClass('09')],
  'ascii.isUpper': [1, characterClass('AZ')],
  'ascii.isLower': [1, characterClass('az')],
  'ascii.isAlphabetic': [1, characterClass('AZ', 'az')],
  'ascii.isAlphanumeric': [1, characterClass('09', 'AZ', 'az')],
  'ascii.isHex': [1, characterClass('09', 'AF', 'af')],
  'ascii.isWhitespace': [1, characterClass('  ', '\t\r')],
  'ascii.toUpper': [1, changedCase('az', 32n)],
  'ascii.toLower': [1, changedCase('AZ', -32n)],
};

export function callLibrary(body: Body, path: string, node: Node): Typed | Test {
  const [args, name] = [parts(node, 'argument'), path.replace(/^std\./, '')];
  const [count, call] = (name.includes('.') && CALLS[name]) || [];
  if (call && count === args.length) {
    const outcome = call(body, args, node);
    // These are ordinary functions, whose results the compiler does not know.
    const result = 'holds' in outcome ? outcome.payload : outcome;
    if ('holds' in outcome && constantOf(outcome.holds) !== undefined) body.doubt();
    if (result && result.type.kind !== 'void' && folded(result).expr.kind === 'literal') body.doubt();
    return outcome;
  }
  const isLimit = args.length === 1 && /^math\.(?:m..Int|inf|nan|float\w+)$/.test(name);
  const limit = isLimit && typeLimit(path, typeOf(body, args[0] as Node));
  return limit || body.refuse(node, `a call of ${path}`, 'write what it does in this file');
}
