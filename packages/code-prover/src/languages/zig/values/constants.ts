import { absent, array, literal, operation, record } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { type Data, isScalar, type Scalar } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { partsOf } from '../../../ir/walk.js';
import { constantOf } from '../../compiled/arithmetic.js';
import { NO_VALUE } from '../../compiled/flow.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { arrayOf, constant, integer } from './types.js';

/** Whether it is written out, with nothing left to compute. */
export function isKnown(expr: Expr): boolean {
  const isBuilt =
    ['array', 'record'].includes(expr.kind) || (expr.kind === 'operation' && expr.operator === 'optional.of');
  return expr.kind === 'literal' || (isBuilt && partsOf(expr).every(isKnown));
}

/** Zig computes what it can at compile time, and some types depend on that. */
export function folded(value: Typed): Typed {
  const { expr, type } = value;
  if (expr.kind === 'field' && expr.record.kind === 'record' && isKnown(expr.record))
    return { expr: expr.record.fields.get(expr.name) as Expr, type };
  const [items, at] = expr.kind === 'operation' && expr.operator === 'array.get' ? expr.args : [];
  const item = items?.kind === 'array' && at?.kind === 'literal' && isKnown(items) && items.items[Number(at.value)];
  if (item) return { expr: item, type };
  const known =
    expr.kind === 'literal' || type.kind === 'optional' || !isScalar(type.ir) ? undefined : constantOf(expr);
  return known === undefined ? value : { expr: literal(known), type };
}

export function exprOf(data: Data, type: HostType): Expr {
  switch (type.kind) {
    case 'void':
      return NO_VALUE;
    case 'optional':
      return data === null
        ? absent(null, type.inner.ir)
        : operation('optional.of', [exprOf(data, type.inner)], { target: type.ir });
    case 'array':
      return array(
        type.element.ir,
        (data as Data[]).map((item) => exprOf(item, type.element)),
      );
    case 'struct':
      return record(
        new Map([...type.fields].map(([name, each]) => [name, exprOf((data as Map<string, Data>).get(name), each)])),
        { isTuple: type.isTuple },
      );
    default:
      return literal(data as Scalar);
  }
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\', '"': '"', "'": "'" };

/** A `\x` escape is one byte, and all else a code point. */
function unitsOf(quoted: string): { code: number; isByte: boolean }[] {
  return [...quoted.slice(1, -1).matchAll(/\\x([\da-fA-F]{2})|\\u\{([\da-fA-F]{1,5})\}|\\(.)|./gsu)].map(
    ([whole, byte, point, escaped]) => {
      const digits = byte ?? point;
      const code = digits ? Number.parseInt(digits, 16) : (escaped ? ESCAPES[escaped] : whole)?.codePointAt(0);
      if (code === undefined) throw new Unsupported(`the escape ${whole}`);
      return { code, isByte: byte !== undefined };
    },
  );
}

export function characterLiteral(quoted: string): Typed {
  const [unit, ...rest] = unitsOf(quoted);
  if (!unit || rest.length > 0) throw new Unsupported(`the character ${quoted}`);
  return constant(BigInt(unit.code));
}

export function stringLiteral(quoted: string): Typed {
  const bytes = unitsOf(quoted).flatMap(({ code, isByte }) =>
    isByte ? [code] : [...Buffer.from(String.fromCodePoint(code))],
  );
  const type = arrayOf(integer(8, false), bytes.length);
  return { expr: exprOf(bytes.map(BigInt), type), type };
}
