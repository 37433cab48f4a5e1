import type { Stage } from './eliminate.js';
import type { Formula, Formulas } from './formulas.js';
import {
  constantOf,
  floorOf,
  keyOf,
  type Leaf,
  minus,
  ONE,
  plus,
  type Row,
  ratio,
  type Sum,
  scale,
  single,
  weightOf,
} from './linear.js';

/** Constant sums. A leaf that is missing is zero. */
type Model = Map<Leaf, Sum>;
type Spend = (units: number) => void;

const isBelow = (a: Sum, b: Sum): boolean => constantOf(minus(a, b).row) < 0n;
const roundDown = ({ row, over }: Sum): Sum => ratio(floorOf(constantOf(row), over));

function evaluate(row: Row, model: Model, spend: Spend): Sum {
  let total = ratio(0n);
  for (const [leaf, n] of row) {
    total = plus(total, model.get(leaf) ?? ratio(0n), n);
    spend(2 * weightOf(total.row, total.over));
  }
  return total;
}

/** A value within the bounds, and an integer if one is at hand. */
function between(low: Sum | undefined, high: Sum | undefined, isInteger: boolean): Sum {
  if (!low) return high ? plus(roundDown(high), ratio(-1n)) : ratio(0n);
  if (!high) return plus(roundDown(low), ratio(1n));
  const middle = scale(plus(low, high), 1n, 2n);
  const near = roundDown(plus(middle, ratio(1n, 2n)));
  return isInteger && !isBelow(near, low) && !isBelow(high, near) ? near : middle;
}

/** A solution of the facts that the stages came from, though an integer leaf may get a fraction. */
function modelOf(stages: Stage[], spend: Spend): Model {
  const model: Model = new Map([[ONE, ratio(1n)]]);
  for (const stage of stages.toReversed()) {
    const { leaf } = stage;
    if ('shift' in stage) {
      model.set(leaf, plus(model.get(leaf) ?? ratio(0n), evaluate(stage.shift, model, spend)));
      continue;
    }
    let [low, high]: (Sum | undefined)[] = [];
    for (const { row } of stage.facts) {
      const n = row.get(leaf) as bigint;
      const limit = scale(evaluate(row, model, spend), -1n, n);
      if (n > 0n && (!high || isBelow(limit, high))) high = limit;
      if (n < 0n && (!low || isBelow(low, limit))) low = limit;
    }
    model.set(leaf, between(low, high, leaf.isInteger));
  }
  return model;
}

/** Why the stages' solution is no model: a case split that excludes it, or a truth that it violates. */
export function flawOf(
  stages: Stage[],
  leaves: Iterable<Leaf>,
  make: Formulas,
  spend: Spend,
): { split: Formula } | { lemma: Formula } | undefined {
  const model = modelOf(stages, spend);
  for (const [leaf, value] of model)
    if (leaf.isInteger && value.over > 1n) return { split: make.atMost(single(leaf), roundDown(value)) };
  const worth = ({ row, over }: Sum): string => keyOf(scale(evaluate(row, model, spend), 1n, over));
  const calls = new Map<string, Leaf>();
  for (const leaf of leaves) {
    if (!leaf.call) continue;
    const key = `${leaf.call.args.map(worth)}|${leaf.call.symbol}`;
    const twin = calls.get(key) ?? leaf;
    calls.set(key, twin);
    if (twin === leaf || worth(single(twin)) === worth(single(leaf))) continue;
    const differences = leaf.call.args.map((arg, at) => make.equal(arg, twin.call?.args[at] as Sum).not);
    return { lemma: make.any([...differences, make.equal(single(leaf), single(twin))]) };
  }
  return undefined;
}
