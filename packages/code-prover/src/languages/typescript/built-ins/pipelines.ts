import { conditional, literal, read, share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { FLOAT } from '../../../ir/types.js';
import { ifSupported } from '../../../ir/unsupported.js';
import { expressionsIn, freeVariablesOf, statementsUnder, subexpressionsOf } from '../../../ir/walk.js';
import type { Context } from '../lower/context.js';
import type { Node } from '../source/syntax.js';
import { quantified, type Visited } from './scans.js';

/** How `filter` or `map` made an array from another. */
interface Stage {
  source: Expr;
  /** What its callback may read. Those of an inner function are gone once that has returned the array. */
  aliases: Context['aliases'];
  added(visited: Visited): Expr;
  test?(visited: Visited): Expr;
}

type Addend = (visited: Visited) => Expr | undefined;

export const stages = new WeakMap<Expr, Stage>();

/** A loop reports a fault as a bug, where a quantifier only gives up. */
function mayFault(value: Expr): boolean {
  const parts = ifSupported(() =>
    subexpressionsOf(value).flatMap((part) =>
      part.kind === 'call' ? expressionsIn(statementsUnder(part.callee)) : [part],
    ),
  );
  return parts?.some((part) => 'check' in part && part.check && part.check.effect !== 'unmodelled') ?? true;
}

/** What an item of the source adds. An item that is left out adds a zero, which changes no total that began at 0. */
function through({ added, test }: Stage, list: Expr, addend: Addend): Addend {
  const [index, array] = [
    { name: 'index', type: FLOAT },
    { name: 'array', type: list.type },
  ];
  return (visited: Visited): Expr | undefined => {
    let suits = true;
    const kept = share(added(visited), (item): Expr => {
      const value = addend([item, read(index), read(array)]);
      suits = value !== undefined && !freeVariablesOf(value).some((each) => each === index || each === array);
      return value ?? item;
    });
    if (!suits) return undefined;
    const value = test ? conditional(test(visited), kept, literal(kept.type.kind === 'int' ? 0n : 0)) : kept;
    return mayFault(value) ? undefined : value;
  };
}

/** A sum over `xs.filter(…).map(…)` goes over `xs` itself, where a contract or a loop can say the same. */
export function sumOf(context: Context, list: Expr, node: Node, addend: Addend): Expr | undefined {
  const stage = stages.get(list);
  const isInScope = stage && [...stage.aliases].every(([binding, value]) => context.aliases.get(binding) === value);
  const fused = !isInScope ? undefined : sumOf(context, stage.source, node, through(stage, list, addend));
  return fused ?? quantified(context, 'sum', list, node, addend);
}
