import { absent, array, field, literal, operation, record } from '../../ir/build.js';
import type { Check, Expr } from '../../ir/program.js';
import { Unsupported } from '../../ir/unsupported.js';
import { NO_VALUE } from './flow.js';
import type { HostType, Typed } from './types.js';

const MAX_ARRAY_LENGTH = 1024;

export function arrayLength(length: unknown): number {
  if (typeof length === 'bigint' && length >= 0n && length <= MAX_ARRAY_LENGTH) return Number(length);
  throw new Unsupported(`an array whose length is no constant up to ${MAX_ARRAY_LENGTH}`);
}

export function zeroOf(type: HostType): Expr {
  switch (type.kind) {
    case 'array':
      return array(type.element.ir, Array(type.length ?? 0).fill(zeroOf(type.element)));
    case 'struct':
      return structOf(type, new Map());
    case 'optional':
      return absent(null, type.inner.ir);
    case 'void':
      return NO_VALUE;
    default:
      return literal({ bool: false, float: 0, int: 0n, untyped: 0n }[type.kind]);
  }
}

/** The fields that are given are evaluated in their order, and the others are zero. */
export function structOf(type: HostType & { kind: 'struct' }, given: ReadonlyMap<string, Expr>): Expr {
  const stray = [...given.keys()].find((name) => !type.fields.has(name));
  if (stray !== undefined) throw new Unsupported(`the field ${stray} of ${type.name}`);
  const rest = [...type.fields]
    .filter(([name]) => !given.has(name))
    .map(([name, each]): [string, Expr] => [name, zeroOf(each)]);
  return record(new Map([...given, ...rest]), { isTuple: type.isTuple });
}

export function fieldOf({ expr, type }: Typed, name: string): Typed {
  const own = type.kind === 'struct' ? type.fields.get(name) : undefined;
  if (own) return { expr: field(expr, name), type: own };
  throw new Unsupported(`the member ${name} of ${type.name}`);
}

export function itemOf({ expr, type }: Typed, index: Expr, check: Check): Typed {
  if (type.kind === 'array') return { expr: operation('array.get', [expr, index], { check }), type: type.element };
  throw new Unsupported(`an index into ${type.name}`);
}
