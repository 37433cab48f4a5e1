import {
  assign,
  call,
  compare,
  conditional,
  literal,
  or,
  overItems,
  overRange,
  read,
  share,
} from '../../../ir/build.js';
import type { Block, Expr, Procedure, Statement, Unit, Variable } from '../../../ir/program.js';
import { FLOAT, INT, type Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import {
  calleesOf,
  expressionsIn,
  freeVariablesOf,
  rootsOf,
  statementsIn,
  subexpressionsOf,
} from '../../../ir/walk.js';
import type { Context } from '../lower/context.js';
import { itemOf, lengthOf } from '../lower/members.js';
import { apply, fromSmallInt, ZERO } from '../lower/numbers.js';
import type { Node } from '../source/syntax.js';
import { spell } from '../types/shapes.js';

/** A callback's arguments: the item, its index as a number, and the array. */
export type Visited = [item: Expr, index: Expr, list: Expr];

export interface Scan {
  name: string;
  /** What is carried from item to item, and its first value. */
  state?: { variable: Variable; start: Expr };
  visit(visited: Visited): Statement[];
  /** The value if no visit returns. */
  result: Expr;
  /** What is likely to hold of the items so far. `over` says something of all of them, or of any. */
  hints?(over: (operator: 'all' | 'any', claim: (visited: Visited) => Expr) => Expr): Expr[];
  /** The first index. */
  from?: bigint;
}

export function elementOf(list: Expr): Type {
  return (list.type as Type & { kind: 'array' }).element;
}

/** A loop inside an expression is a call of a function of its own, which also takes the variables that it reads. */
export function scan(
  context: Context,
  list: Expr,
  node: Node,
  { name, state, visit, result, hints, from = 0n }: Scan,
): Expr {
  const site = context.script.site(node);
  const [items, counter] = [
    { name: 'items', type: list.type },
    { name: 'index', type: INT },
  ];
  const [all, index] = [read(items), read(counter)];
  const item = { name: 'item', type: elementOf(list) };
  const own = state ? [items, state.variable] : [items];
  const visits = visit([read(item), fromSmallInt(index), all]);
  const check = context.check(node, 'unmodelled');
  const likely = hints?.((operator, claim) =>
    overRange(operator, { name: 'earlier', from: ZERO, to: index, site }, (at) =>
      claim([itemOf(all, at, check), fromSmallInt(at), all]),
    ),
  );
  const body: Block = [
    assign(counter, literal(from)),
    {
      kind: 'loop',
      label: {},
      condition: compare('<', index, lengthOf(all)),
      body: [assign(item, itemOf(all, index, check)), ...visits],
      step: [assign(counter, apply('int.add', index, literal(1n)))],
      site,
      comments: [],
      hints: likely?.filter(suitsQuantifier),
      names: new Map([...own, counter].map((variable) => [variable.name, read(variable)])),
    },
    { kind: 'return', value: result },
  ];
  const used = new Set(statementsIn(body).flatMap(rootsOf).flatMap(freeVariablesOf));
  const captured = [...used].filter((variable) => ![...own, counter, item].includes(variable));
  const procedure: Procedure = {
    parameters: [...own, ...captured],
    result: result.type,
    body,
    names: new Map(),
    resolve: () => undefined,
  };
  const unit: Unit = {
    name,
    qualifiedName: `${name} at ${site.line}:${site.column}`,
    site,
    comments: [],
    lower: () => procedure,
  };
  return call(unit, procedure, [list, ...(state ? [state.start] : []), ...captured.map(read)], site);
}

/** A quantifier does not notice a rejection, a loop or a division by zero in its body. */
function suitsQuantifier(body: Expr): boolean {
  const divides = (part: Expr): boolean =>
    part.kind === 'operation' &&
    /(Div|Rem|div|rem)$/.test(part.operator) &&
    part.check !== undefined &&
    (part.args[1]?.kind !== 'literal' || !part.args[1].value);
  const parts = subexpressionsOf(body);
  try {
    const direct = parts.flatMap((part) => (part.kind === 'call' ? [part.callee] : []));
    const callees = direct.flatMap((callee) => [callee, ...calleesOf(callee)]);
    const isPlain = (callee: Unit): boolean => {
      const { body: block } = callee.lower();
      const stops = statementsIn(block).some(({ kind }) => kind === 'loop' || kind === 'throw');
      return !stops && !calleesOf(callee).has(callee) && !expressionsIn(block).some(divides);
    };
    return !parts.some(divides) && callees.every(isPlain);
  } catch (thrown) {
    if (thrown instanceof Unsupported) return false;
    throw thrown;
  }
}

/** Gives nothing if the body does not suit a quantifier. */
export function quantified(
  context: Context,
  operator: 'all' | 'any' | 'sum',
  list: Expr,
  node: Node,
  body: (visited: Visited) => Expr | undefined,
): Expr | undefined {
  let suits = true;
  const value = share(list, (all) =>
    overItems(operator, { name: 'item', of: all, site: context.script.site(node) }, (item, index) => {
      const claim = body([item, fromSmallInt(index), all]);
      suits = claim !== undefined && suitsQuantifier(claim);
      return claim ?? ZERO;
    }),
  );
  return suits ? value : undefined;
}

/** `Math.min(...list)` or `Math.max(...list)`. */
export function extremeOf(context: Context, operator: 'float.min' | 'float.max', list: Expr, node: Node): Expr {
  if (elementOf(list).kind !== 'float') throw context.refusal(node, `the extreme of ${spell(list.type)}`);
  const start = literal(operator === 'float.min' ? Infinity : -Infinity);
  if (list.kind === 'array') return list.items.reduce((best, item) => apply(operator, best, item), start);
  const variable = { name: 'best', type: FLOAT };
  // Starting from an item keeps the infinity out of the loop, so whole numbers stay whole.
  return share(list, (all) => {
    const state = { variable, start: itemOf(all, ZERO, context.check(node, 'unmodelled')) };
    const visit = ([item]: Visited): Statement[] => [assign(variable, apply(operator, read(variable), item))];
    const best = read(variable);
    const relation = operator === 'float.min' ? '>=' : '<=';
    const hints: Scan['hints'] = (over) => [
      or(
        apply('float.isNaN', best),
        over('all', ([item]) => compare(relation, item, best)),
      ),
      over('any', ([item]) => apply('same', item, best)),
    ];
    const name = operator.replace('float', 'Math');
    return conditional(
      compare('==', lengthOf(all), ZERO),
      start,
      scan(context, all, node, { name, state, visit, hints, result: best, from: 1n }),
    );
  });
}
