import * as ir from '../../../ir/build.js';
import type { Expr, Procedure, Site, Statement, Unit, Variable } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { freeVariablesOf } from '../../../ir/walk.js';
import { childrenOf, type Node, part, unparenthesized } from '../syntax/nodes.js';
import { apply, both, isConstant, not, scalarOf } from '../values/basics.js';
import { convert, fieldsOf } from '../values/convert.js';
import { isTuple, nameOf } from '../values/types.js';
import { lowerCondition, lowerExpression } from './expressions.js';
import { counterType, fixedCounters, goesOn, type Iteration, withIteration } from './iteration.js';
import { narrowed } from './narrowing.js';
import { type Scope, siteOf, withLocal } from './scope.js';

export interface Element {
  /** Whether it passes the filter. `value` is evaluated only then. */
  isKept: Expr;
  value: Expr;
}

/** What a built-in goes through: an iteration, with the filter and the mapping of a comprehension. */
export interface Stream {
  iteration: Iteration;
  site: Site;
  /** Set if there are few. */
  elements?: Element[];
  elementOf(item: Expr): Element;
}

export function streamOver(
  scope: Scope,
  iteration: Iteration,
  site: Site,
  element: (scope: Scope, item: Expr) => Element = (_, value) => ({ isKept: ir.TRUE, value }),
): Stream {
  const counters = fixedCounters(scope, iteration, site);
  const inner = { ...scope, copies: scope.copies * (counters?.length ?? 1) };
  const elementOf = (item: Expr): Element => element(inner, item);
  return { iteration, site, elementOf, elements: counters?.map((counter) => elementOf(iteration.item(counter))) };
}

/** The parts of a tuple that may be read more than once. */
export function unpacked(value: Expr, count: number): Expr[] {
  const items = value.kind === 'record' && !isConstant(value) ? [...value.fields.values()] : fieldsOf(value);
  if (isTuple(value.type) && items.length === count) return items;
  throw new Unsupported(`unpacking ${nameOf(value.type)} into ${count} names`);
}

function bound(scope: Scope, written: Node, value: Expr): Scope {
  const target = unparenthesized(written);
  if (target.type === 'identifier') return withLocal(scope, target.text, { value });
  if (!/^(pattern_list|tuple_pattern|list_pattern)$/.test(target.type))
    throw new Unsupported(`the target ${target.text}`);
  const items = unpacked(value, childrenOf(target).length);
  return childrenOf(target).reduce((inner, each, at) => bound(inner, each, items[at] as Expr), scope);
}

export function isComprehension({ type }: Node): boolean {
  return type === 'list_comprehension' || type === 'generator_expression';
}

/** With `asTruth`, only the truth of a comprehension's values is kept. */
export function withStream(scope: Scope, written: Node, use: (stream: Stream) => Expr, asTruth = false): Expr {
  const node = unparenthesized(written);
  const site = siteOf(scope, node);
  if (!isComprehension(node)) return withIteration(scope, node, (iteration) => use(streamOver(scope, iteration, site)));
  const [body, clause, ...filters] = childrenOf(node) as [Node, Node, ...Node[]];
  if (filters.some(({ type }) => type !== 'if_clause') || clause.children.length !== 4 || scope.owner)
    throw new Unsupported('this form of comprehension', site, 'use one for in each, and nest them');
  const element = (outer: Scope, item: Expr): Element => {
    let inner = bound(outer, part(clause, 'left'), item);
    let isKept = ir.TRUE;
    for (const filter of filters.map((each) => part(each, 0))) {
      isKept = both(isKept, lowerCondition(inner, filter));
      inner = narrowed(inner, filter, true);
    }
    return { isKept, value: (asTruth ? lowerCondition : lowerExpression)(inner, body) };
  };
  return withIteration(scope, part(clause, 'right'), (iteration) => use(streamOver(scope, iteration, site, element)));
}

export interface Fold {
  name: string;
  type: Type;
  initial: Expr;
  next(state: Expr, value: Expr, counter: Expr): Expr;
  isDone?(state: Expr): Expr;
  /** What holds of the state before the round of `counter`. */
  invariant?(state: Expr, counter: Expr): Expr | undefined;
}

/** A call of a made-up function that has the loop. */
export function folded({ iteration, site, elementOf }: Stream, fold: Fold): Expr {
  const counter: Variable = { name: 'index', type: counterType(iteration) };
  const state: Variable = { name: 'so_far', type: fold.type };
  const [index, current] = [ir.read(counter), ir.read(state)];
  const { isKept, value } = elementOf(iteration.item(index));
  const [initial, next] = [fold.initial, fold.next(current, value, index)].map((each) =>
    convert(each, fold.type, site),
  ) as [Expr, Expr];
  const condition = both(goesOn(iteration, index, site), fold.isDone ? not(fold.isDone(current)) : ir.TRUE);
  const update = ir.assign(state, next);
  const invariant = fold.invariant?.(current, index);
  const loop: Statement = {
    kind: 'loop',
    label: {},
    condition,
    body: [scalarOf(isKept) === true ? update : { kind: 'if', condition: isKept, whenTrue: [update], whenFalse: [] }],
    step: [ir.assign(counter, apply('int.add', [index, iteration.step]))],
    site,
    comments: invariant ? [{ ...site, text: `# @isl:invariant ${fold.name}_so_far` }] : [],
    names: new Map(invariant && [[`${fold.name}_so_far`, invariant]]),
  };
  const used = [iteration.from, iteration.step, condition, initial, next, isKept].flatMap(freeVariablesOf);
  const parameters = [...new Set(used)].filter((variable) => variable !== counter && variable !== state);
  const procedure: Procedure = {
    parameters,
    result: fold.type,
    body: [ir.assign(state, initial), ir.assign(counter, iteration.from), loop, { kind: 'return', value: current }],
    names: new Map(),
    resolve: () => undefined,
  };
  const unit: Unit = { name: fold.name, qualifiedName: `<${fold.name}>`, site, comments: [], lower: () => procedure };
  return ir.call(unit, procedure, parameters.map(ir.read), site);
}
