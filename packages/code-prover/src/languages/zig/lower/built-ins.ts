import { compare, conditional, guard, literal, not, operation, record, share } from '../../../ir/build.js';
import type { Expr, Site } from '../../../ir/program.js';
import { checkOf, exactly, fit, fits } from '../../compiled/arithmetic.js';
import { type Node, part } from '../../compiled/file.js';
import { type HostType, type IntType, type Typed, UNTYPED } from '../../compiled/types.js';
import { typeOf } from '../module/names.js';
import { parts } from '../syntax/nodes.js';
import { coerce, peers } from '../values/coercion.js';
import { asBit, both, countBits, type Division, divide, magnitude } from '../values/integers.js';
import {
  asInt,
  constant,
  F64,
  fittingRange,
  integer,
  isEnum,
  knownInt,
  NEVER,
  NOTHING,
  tupleOf,
} from '../values/types.js';
import { discard } from './blocks.js';
import type { Body } from './body.js';
import { CASTS, lowerCast } from './casts.js';
import { lowerExtreme } from './extremes.js';
import { panic } from './library.js';
import { binaryOperands, shifted } from './operators.js';

const U1 = integer(1, false);
const WITH_OVERFLOW = { '@addWithOverflow': '+', '@subWithOverflow': '-', '@mulWithOverflow': '*' } as const;
const ON_FLOAT = {
  '@sqrt': 'float.sqrt',
  '@floor': 'float.floor',
  '@ceil': 'float.ceil',
  '@trunc': 'float.trunc',
} as const;

function withOverflow(exact: Expr, type: IntType, site: Site): Typed {
  const pair = (it: Expr): Expr =>
    record(
      new Map([
        ['0', fit(it, type, 'wraps', site)],
        ['1', asBit(not(fits(it, type)))],
      ]),
      { isTuple: true },
    );
  return { expr: share(exact, pair), type: tupleOf([type, U1]) };
}

/** Halves go away from zero. */
function round(value: Expr): Expr {
  const [up, negated] = [
    (it: Expr): Expr => operation('float.roundHalfUp', [it]),
    (it: Expr): Expr => operation('float.neg', [it]),
  ];
  return share(value, (it) => conditional(compare('<', it, literal(0)), negated(up(negated(it))), up(it)));
}

function lowerOfOne(body: Body, name: string, operand: Node, node: Node): Typed | undefined {
  const asFloat = (): Expr => {
    const { expr, type } = body.value(operand);
    return type === F64 ? expr : body.refuse(node, `${name} on ${type.name}`);
  };
  switch (name) {
    case '@abs': {
      const { expr, type } = body.value(operand);
      if (type === F64) return { expr: operation('float.abs', [expr]), type };
      return {
        expr: magnitude(expr),
        type: type === UNTYPED || !asInt(type, name).isSigned ? type : integer(asInt(type, name).bits, false),
      };
    }
    case '@intFromBool':
      return { expr: asBit(body.truth(operand)), type: U1 };
    case '@intFromEnum': {
      const { expr, type } = body.value(operand);
      return isEnum(type) ? { expr, type: type.tag } : undefined;
    }
    case '@popCount':
    case '@clz':
    case '@ctz': {
      const { expr, type } = body.value(operand);
      const int = asInt(type, name);
      return { expr: countBits(name, expr, int, body.siteOf(node)), type: fittingRange(0n, BigInt(int.bits)) };
    }
    case '@sqrt':
    case '@floor':
    case '@ceil':
    case '@trunc':
      return { expr: operation(ON_FLOAT[name], [asFloat()]), type: F64 };
    case '@round':
      return { expr: round(asFloat()), type: F64 };
    case '@bitSizeOf':
      return constant(BigInt(asInt(typeOf(body, operand), name).bits));
    case '@sizeOf': {
      const { bits } = asInt(typeOf(body, operand), name);
      return [8, 16, 32, 64, 128].includes(bits) ? constant(BigInt(bits / 8)) : undefined;
    }
    case '@panic':
      discard(body, operand.type.endsWith('string') ? NOTHING : body.value(operand));
      return panic(body, node);
    case '@branchHint':
    case '@setEvalBranchQuota':
      return NOTHING;
    default:
      return undefined;
  }
}

function lowerOfTwo(body: Body, name: string, args: [Node, Node], site: Site): Typed | undefined {
  const check = checkOf(site);
  switch (name) {
    case '@as': {
      const type = typeOf(body, args[0]);
      const value = body.value(args[1], type);
      return value === NEVER ? NEVER : coerce(value, type);
    }
    case '@divTrunc':
    case '@divFloor':
    case '@divExact':
    case '@rem':
    case '@mod': {
      const values = body.operands(args);
      const { type, exprs } = peers(values);
      if (values.map(knownInt).some((value, at) => value === BigInt(at))) body.doubt();
      const int = type === UNTYPED ? undefined : asInt(type, name);
      return { expr: divide(name.slice(1) as Division, ...(exprs as [Expr, Expr]), int, site), type };
    }
    case '@addWithOverflow':
    case '@subWithOverflow':
    case '@mulWithOverflow': {
      const values = body.operands(args);
      const { type, exprs } = peers(values);
      if (values.some((value) => knownInt(value) !== undefined)) body.doubt();
      return withOverflow(exactly(WITH_OVERFLOW[name], ...(exprs as [Expr, Expr]), check), asInt(type, name), site);
    }
    case '@shlWithOverflow':
    case '@shlExact':
    case '@shrExact': {
      const [value, count] = binaryOperands(body, '<<', args);
      const type = asInt(value.type, name);
      if (name === '@shlExact') return { expr: fit(shifted('<<', value, count, site), type, 'traps', site), type };
      if (name === '@shlWithOverflow') return withOverflow(shifted('<<', value, count, site), type, site);
      const exact = (it: Expr, places: Expr): Expr => {
        const by = (direction: '<<' | '>>', expr: Expr): Expr =>
          shifted(direction, { expr, type }, { ...count, expr: places }, site);
        return share(by('>>', it), (less) => guard(compare('==', by('<<', less), it), 'overflow', check, less));
      };
      return { expr: both(value.expr, count.expr, exact), type };
    }
    default:
      return undefined;
  }
}

export function lowerBuiltIn(body: Body, node: Node, wanted?: HostType): Typed {
  const [name, args] = [part(node, 'name').text, parts(node, 'argument')];
  const [first, second] = args;
  if ((name === '@min' || name === '@max') && second) return lowerExtreme(body, name, args, wanted);
  if (first && !second && CASTS.includes(name)) return lowerCast(body, name, first, node, wanted);
  const value =
    first &&
    args.length <= 2 &&
    (second ? lowerOfTwo(body, name, [first, second], body.siteOf(node)) : lowerOfOne(body, name, first, node));
  return value || body.refuse(node, name);
}
