import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Data } from '../ir/types.js';
import { type Context, GaveUp } from '../symbolic/context.js';
import { dataOf, piecesOf, termsOf } from '../symbolic/data.js';
import { floatConstant } from '../symbolic/floats/float.js';
import * as floats from '../symbolic/floats/operations.js';
import * as exact from '../symbolic/numbers/exact.js';
import { around } from '../symbolic/numbers/ranges.js';
import type { Value } from '../symbolic/values.js';
import type { Run } from './goal.js';
import type { Inquiry } from './inquiry.js';

/** What is asked of the inputs, beyond what they must do. */
export interface Wish {
  size?: number;
  /** Floats are multiples of one over this. */
  steps?: number;
  maxItems: number;
}

export const ORDINARY: readonly Wish[] = [
  { size: 10, steps: 1, maxItems: 3 },
  { size: 1000, steps: 1, maxItems: 12 },
  { size: 2 ** 31 - 1, steps: 1, maxItems: 6 },
  { size: 2 ** 31 - 1, steps: 4, maxItems: 6 },
  { size: 2 ** 31 - 1, maxItems: 6 },
];
export const EXTREME: readonly Wish[] = [
  { size: Number.MAX_SAFE_INTEGER, steps: 1, maxItems: 6 },
  { size: Number.MAX_VALUE, maxItems: 6 },
  { maxItems: 6 },
  { size: 2 ** 31 - 1, steps: 1, maxItems: 128 },
  { maxItems: 1024 },
];
export const IN_BITS: readonly Wish[] = [
  { size: 1e6, maxItems: 6 },
  { size: Number.MAX_VALUE, maxItems: 6 },
  { maxItems: 6 },
];

const MAX_PIECES = 5000;

function granted(context: Context, piece: Value, { size, steps, maxItems }: Wish): Formula {
  if (piece.kind === 'array') return exact.isInside(piece.length, { hi: BigInt(maxItems) });
  if (size === undefined) return smt.TRUE;
  if (piece.kind === 'int') return exact.isInside(piece, around(BigInt(size)));
  if (piece.kind !== 'float') return smt.TRUE;
  const isSmall = smt.and(
    floats.compare(context, 'atMost', floatConstant(-size), piece),
    floats.compare(context, 'atMost', piece, floatConstant(size)),
  );
  if (!steps || (steps > 1 && piece.form === 'ieee')) return isSmall;
  const scaled = piece.form === 'valued' ? exact.mul(piece.value, exact.constant(BigInt(steps))) : undefined;
  return smt.and(isSmall, scaled ? exact.equal(scaled, exact.floor(scaled)) : floats.isInteger(piece));
}

function depthOf(value: Value): number {
  const parts =
    value.kind === 'array'
      ? [value.at(exact.ZERO)]
      : value.kind === 'optional'
        ? [value.inner]
        : value.kind === 'record'
          ? [...value.fields.values()]
          : [];
  return Number(value.kind === 'array') + Math.max(0, ...parts.map(depthOf));
}

/** Inputs for which the assertions can hold, the plainest first. It ends when the solver has no answer. */
export async function* inputsWhere(
  inquiry: Inquiry,
  run: Run,
  assertions: readonly Formula[],
  wishes: readonly Wish[],
): AsyncGenerator<Data[]> {
  const { context } = run.machine;
  const asked = new Set<string>();
  const depth = Math.max(0, ...run.inputs.map(depthOf));
  for (const wish of wishes) {
    if (wish.maxItems ** depth > MAX_PIECES) continue;
    try {
      const pieces = run.inputs.flatMap((input) => piecesOf(input, wish.maxItems));
      const isGranted = smt.and(...pieces.map((piece) => granted(context, piece, wish)));
      const key = `${context.shapeOf(isGranted)}`;
      if (asked.has(key)) continue;
      asked.add(key);
      const answer = await inquiry.explore(run, [...assertions, isGranted], pieces.flatMap(termsOf));
      if (answer.status === 'unknown') return;
      if (answer.status === 'sat') yield run.inputs.map((input) => dataOf(input, answer.model, wish.maxItems));
    } catch (thrown) {
      if (!(thrown instanceof GaveUp)) throw thrown;
    }
  }
}
