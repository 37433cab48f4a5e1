import { share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import type { Node } from '../../compiled/file.js';
import type { Context } from '../lower/context.js';
import { typed, type Value } from '../types/types.js';

/** A call of a method of the standard library whose arguments are plain values. */
export interface Invocation {
  context: Context;
  node: Node;
  name: string;
  receiver: Value;
  args: readonly Value[];
}

/** Evaluates each once and in order, whatever `use` does with them. */
export function sharing(values: readonly Value[], use: (shared: Value[]) => Value | undefined): Value | undefined {
  let result: Value | undefined;
  const from = (shared: Value[]): Expr => {
    const next = values[shared.length];
    if (next) return share(next.expr, (expr) => from([...shared, { expr, type: next.type }]));
    result = use(shared);
    return (result ?? (values[0] as Value)).expr;
  };
  const expr = from([]);
  return result && typed(expr, result.type);
}

export function argumentAt({ context, node, name, args }: Invocation, at: number): Value {
  return args[at] ?? context.refuse(node, `${name} without its arguments`);
}

export function lookUp<Entry>(table: Record<string, Entry>, name: string): Entry | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
