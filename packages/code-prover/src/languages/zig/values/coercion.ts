import { absent, field, literal, operation, record, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { type HostType, type IntType, rangeOf, type Typed, UNTYPED } from '../../compiled/types.js';
import {
  boundsOf,
  COMPTIME_FLOAT,
  F64,
  isEnum,
  isInt,
  isInteger,
  knownInt,
  NULL,
  optionalOf,
  unwrapped,
} from './types.js';

function converted(value: Typed, to: HostType): Expr | undefined {
  const { expr, type: from } = value;
  if (from.name === to.name) return expr;
  if (to.kind === 'optional') {
    if (from === NULL) return absent(null, to.inner.ir);
    if (from.kind === 'optional')
      return isInt(from.inner) && isInt(to.inner) && converted({ expr, type: from.inner }, to.inner) ? expr : undefined;
    const inner = converted(value, to.inner);
    return inner && operation('optional.of', [inner], { target: to.ir });
  }
  const known = isInteger(from) ? knownInt(value) : undefined;
  if (isEnum(to)) {
    const member = from.name.startsWith('.') ? to.members.get(from.name.slice(1)) : undefined;
    return member === undefined ? undefined : literal(member);
  }
  if (isInt(to) && isInteger(from)) {
    const [own, room] = [boundsOf(value), rangeOf(to)];
    return own.min >= room.min && own.max <= room.max ? expr : undefined;
  }
  if (to === UNTYPED) return known === undefined ? undefined : expr;
  if (to === F64 && known !== undefined) return literal(Number(known));
  if (to === F64) return from === COMPTIME_FLOAT ? expr : undefined;
  if (isInt(to) && expr.kind === 'literal' && Number.isSafeInteger(expr.value))
    return converted({ expr: literal(BigInt(expr.value as number)), type: UNTYPED }, to);
  if (to.kind === 'array' && from.kind === 'array')
    return from.element.name === to.element.name && (to.length ?? from.length) === from.length ? expr : undefined;
  if (
    to.kind !== 'struct' ||
    from.kind !== 'struct' ||
    !to.isTuple ||
    !from.isTuple ||
    to.fields.size !== from.fields.size
  )
    return undefined;
  return share(expr, (tuple): Expr => {
    const item = (name: string): Typed => ({ expr: field(tuple, name), type: from.fields.get(name) as HostType });
    return record(new Map([...to.fields].map(([name, type]) => [name, coerce(item(name), type).expr])), {
      isTuple: true,
    });
  });
}

/** What Zig does unasked. It never changes a number. */
export function coerce(value: Typed, to: HostType): Typed {
  const expr = converted(value, to);
  if (expr) return { expr, type: to };
  throw new Unsupported(
    `${value.type.name} in the place of ${to.name}`,
    undefined,
    'check that the file compiles, and convert the value with @as or a cast',
  );
}

function peerOfInts(types: readonly IntType[], isAnyKnown: boolean): HostType | undefined {
  const widest = (isSigned: boolean): IntType | undefined =>
    types.filter((type) => type.isSigned === isSigned).sort((a, b) => b.bits - a.bits)[0];
  const [signed, unsigned] = [widest(true), widest(false)];
  if (!signed || !unsigned) return signed ?? unsigned ?? UNTYPED;
  if (signed.bits > unsigned.bits) return signed;
  if (!isAnyKnown) return undefined;
  return unsigned.bits > signed.bits || types.indexOf(unsigned) < types.indexOf(signed) ? unsigned : signed;
}

function peerOf(values: readonly Typed[]): HostType | undefined {
  const types = values.flatMap(({ type }) => (type === NULL ? [] : (unwrapped(type) as HostType)));
  const [first] = types;
  if (types.every(isInteger))
    return (
      first &&
      peerOfInts(
        types.filter(isInt),
        values.some((value) => knownInt(value) !== undefined),
      )
    );
  if (types.some(({ kind }) => kind === 'float')) return types.includes(F64) ? F64 : COMPTIME_FLOAT;
  return (
    types.find((type) => isEnum(type) || (type.kind === 'array' && type.length === undefined)) ??
    (types.every(({ name }) => name === first?.name) ? first : undefined)
  );
}

/** Peer type resolution: the type in which operands or branches meet. */
export function peerType(values: readonly Typed[]): HostType {
  const type = peerOf(values);
  if (!type)
    throw new Unsupported(
      `a mix of ${values.map((value) => value.type.name).join(' and ')}`,
      undefined,
      'convert them to one type',
    );
  return values.some((value) => value.type === NULL || value.type.kind === 'optional') ? optionalOf(type) : type;
}

export function peers(values: readonly Typed[]): { type: HostType; exprs: Expr[] } {
  const type = peerType(values);
  return { type, exprs: values.map((value) => coerce(value, type).expr) };
}
