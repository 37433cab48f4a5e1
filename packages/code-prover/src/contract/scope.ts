import type { Expression } from '@isl-lang/isl-parser';
import type { Expr, Procedure } from '../ir/program.js';
import type { Absence } from '../ir/types.js';

/** What the names in a directive mean. */
export interface Scope {
  names: ReadonlyMap<string, Expr>;
  /** The same, inside `old`. */
  oldNames: ReadonlyMap<string, Expr>;
  resolve: Procedure['resolve'];
}

export function withName(scope: Scope, name: string, value: Expr): Scope {
  return { ...scope, names: new Map(scope.names).set(name, value), oldNames: new Map(scope.oldNames).set(name, value) };
}

/** `a.b.c`, unless `a` is a parameter or a variable. */
export function outerName(node: Expression, scope: Scope): string | undefined {
  if (node.kind === 'name') return scope.names.has(node.name) ? undefined : node.name;
  const owner = node.kind === 'member' ? outerName(node.object, scope) : undefined;
  return owner && node.kind === 'member' ? `${owner}.${node.name}` : undefined;
}

export function absenceIn(node: Expression, scope: Scope): Absence | undefined {
  const name = node.kind === 'literal' && node.value === null ? 'null' : outerName(node, scope);
  return name === 'undefined' ? name : name && ['null', 'None', 'nil'].includes(name) ? 'null' : undefined;
}

/** The arguments of a call of `name` or `Math.name`, unless the program has a function of that name. */
export function argumentsOf(node: Expression, name: string, scope: Scope): Expression[] | undefined {
  if (node.kind !== 'call' || node.name !== name) return undefined;
  const isBuiltIn = node.receiver ? outerName(node.receiver, scope) === 'Math' : !scope.resolve(name);
  return isBuiltIn ? node.args.map(({ value }) => value) : undefined;
}
