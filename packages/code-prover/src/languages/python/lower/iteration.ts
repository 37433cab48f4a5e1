import type { Expr, Site, Variable } from '../../../ir/program.js';
import { INT, type Type } from '../../../ir/types.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import { argumentsIn, methodCall, type Node, part, unparenthesized } from '../syntax/nodes.js';
import { apply, checked, compare, constant, exactIf, intOf, isConstant, ONE, ZERO } from '../values/basics.js';
import { extreme } from '../values/comparisons.js';
import { choose, lengthOf, tuple, unwrap } from '../values/convert.js';
import { viewOf } from '../values/dicts.js';
import { arithmetic, negative, wholeOf } from '../values/numbers.js';
import { isSequence, itemAt } from '../values/sequences.js';
import { isDict, nameOf, traitsOf, withTraits } from '../values/types.js';
import { lowerExpression } from './expressions.js';
import { calledBy, meaningOf, type Scope, siteOf } from './scope.js';

/** A counter that goes from `from` towards `to`. None of its expressions can fail or change. */
export interface Iteration {
  from: Expr;
  to: Expr;
  step: Expr;
  item(counter: Expr): Expr;
  /** Set if the items are just those of this array. */
  array?: Expr;
}

/** Evaluates something now, and gives a way to read it later. */
export type Keep = (value: Expr) => Expr;

const MAX_UNROLLED = 32n;
const MAX_COPIES = 150;

const plus = (a: Expr, b: Expr): Expr => (intOf(a) === 0n ? b : intOf(b) === 0n ? a : apply('int.add', [a, b]));
const minus = (a: Expr, b: Expr): Expr => (intOf(b) === 0n ? a : apply('int.sub', [a, b]));

export function counterType({ from, step }: Iteration): Type {
  return withTraits(INT, { isNatural: traitsOf(from.type).isNatural && traitsOf(step.type).isNatural });
}

export function goesOn({ to, step }: Iteration, counter: Expr, site: Site): Expr {
  return choose(compare('>', step, ZERO), compare('<', counter, to), compare('>', counter, to), site);
}

function countOf({ from, to, step }: Iteration, site: Site): Expr {
  if (intOf(from) === 0n && intOf(step) === 1n && traitsOf(to.type).isNatural) return to;
  const distance = intOf(step) === 1n ? minus(to, from) : negative(arithmetic('//', minus(from, to), step, site));
  return extreme('max', ZERO, distance, site);
}

/** The same items, with a counter that goes up from 0. */
export function counted(iteration: Iteration, site: Site): Iteration {
  const { from, step, item } = iteration;
  if (intOf(from) === 0n && intOf(step) === 1n) return iteration;
  const scaled = (counter: Expr): Expr => (intOf(step) === 1n ? counter : apply('int.mul', [counter, step]));
  return { from: ZERO, to: countOf(iteration, site), step: ONE, item: (counter) => item(plus(from, scaled(counter))) };
}

export function reversedIteration(iteration: Iteration, site: Site): Iteration {
  const { to, item } = counted(iteration, site);
  return { from: ZERO, to, step: ONE, item: (counter) => item(minus(minus(to, ONE), counter)) };
}

/** Every value of the counter, if they are known and few enough to write the loop out. */
export function fixedCounters(scope: Scope, iteration: Iteration, site: Site): Expr[] | undefined {
  const [from, to, step] = [iteration.from, iteration.to, iteration.step].map(intOf);
  if (from === undefined || to === undefined || step === undefined) return undefined;
  const count = intOf(countOf(iteration, site));
  if (count === undefined || count > MAX_UNROLLED || Number(count) * scope.copies > MAX_COPIES) return undefined;
  return Array.from({ length: Number(count) }, (_, at) => constant(from + BigInt(at) * step));
}

/** `of` is held. */
export function iterationOver(of: Expr, site: Site): Iteration {
  if (isDict(of.type)) return iterationOver(viewOf(of, 'keys', site), site);
  if (!isSequence(of)) throw new Unsupported(`going through ${nameOf(of.type)}`, site, 'use a list or a tuple');
  const array = of.type.kind === 'array' ? of : undefined;
  return { from: ZERO, to: lengthOf(of, site), step: ONE, item: (counter) => itemAt(of, counter, site), array };
}

function range(bounds: readonly Expr[], keep: Keep, site: Site): Iteration {
  const whole = bounds.map(keep).map((bound) => keep(wholeOf(bound, site)));
  const [from, to, stride = ONE] = whole.length === 1 ? [ZERO, ...whole] : whole;
  if (!from || !to || whole.length > 3) throw new Unsupported(`a range with ${whole.length} arguments`);
  const step = keep(checked(compare('!=', stride, ZERO), 'bad argument', site, stride));
  return { from, to, step, item: (counter) => counter };
}

function zipped(parts: readonly Iteration[], isStrict: boolean, keep: Keep, site: Site): Iteration {
  const shorter = (a: Expr, b: Expr): Expr =>
    // A strict zip fails only once the shorter one is used up.
    keep(isStrict ? exactIf(compare('==', a, b), 'bad argument', site, a) : extreme('min', a, b, site));
  const to = parts.map((each) => each.to).reduce(shorter);
  return { from: ZERO, to, step: ONE, item: (counter) => tuple(parts.map(({ item }) => item(counter))) };
}

function adapted(scope: Scope, node: Node, keep: Keep, site: Site): Iteration | undefined {
  const callee = calledBy(scope, node);
  if (!callee || !['range', 'enumerate', 'zip', 'reversed'].includes(callee)) return undefined;
  const { positional, keywords } = argumentsIn(part(node, 'arguments'));
  const [first, second] = positional;
  const inner = (each: Node): Iteration => iterationOf(scope, each, keep);
  const option = keywords.get(callee === 'zip' ? 'strict' : callee === 'enumerate' && !second ? 'start' : '');
  if (!first || keywords.size > (option ? 1 : 0)) throw new Unsupported(`these arguments of ${callee}`);
  if (callee === 'range')
    return range(
      positional.map((each) => lowerExpression(scope, each)),
      keep,
      site,
    );
  if (callee === 'zip' && /^(true|false)$/.test(option?.type ?? 'false'))
    return zipped(
      positional.map((each) => counted(inner(each), site)),
      option?.type === 'true',
      keep,
      site,
    );
  if (callee === 'enumerate' && positional.length <= 2) {
    const { to, item } = counted(inner(first), site);
    const startNode = second ?? option;
    const start = startNode ? keep(wholeOf(lowerExpression(scope, startNode), site)) : ZERO;
    return { from: ZERO, to, step: ONE, item: (counter) => tuple([plus(counter, start), item(counter)]) };
  }
  const innerCallee = calledBy(scope, unparenthesized(first)) ?? '';
  if (callee !== 'reversed' || second || /^(enumerate|zip|reversed)$/.test(innerCallee))
    throw new Unsupported(`these arguments of ${callee}`);
  const forwards = inner(first);
  if (innerCallee !== 'range' || intOf(forwards.step) !== 1n) return reversedIteration(forwards, site);
  return { ...forwards, from: minus(forwards.to, ONE), to: minus(forwards.from, ONE), step: constant(-1n) };
}

function iterable(scope: Scope, node: Node, keep: Keep, site: Site): Expr {
  const view = methodCall(node);
  if (view && /^(items|keys|values)$/.test(view.name) && part(node, 'arguments').children.length === 2) {
    const owner = keep(unwrap(lowerExpression(scope, view.owner), site));
    if (isDict(owner.type)) return viewOf(owner, view.name, site);
  }
  const meaning = meaningOf(scope, node);
  const members = meaning?.kind === 'class' ? traitsOf(meaning.class.type).class?.members : undefined;
  if (meaning?.kind !== 'class' || !members) return keep(unwrap(lowerExpression(scope, node), site));
  const distinct = members.filter(({ model }, at) => members.findIndex((other) => other.model === model) === at);
  return tuple(distinct.map((member) => meaning.class.valueOf(member)));
}

export function iterationOf(scope: Scope, written: Node, keep: Keep): Iteration {
  const node = unparenthesized(written);
  const site = siteOf(scope, node);
  return at(site, () => adapted(scope, node, keep, site) ?? iterationOver(iterable(scope, node, keep, site), site));
}

/** For an iteration inside an expression. */
export function withIteration(scope: Scope, node: Node, use: (iteration: Iteration) => Expr): Expr {
  const kept: { variable: Variable; value: Expr }[] = [];
  const keep = (value: Expr): Expr => {
    if (isConstant(value) || value.kind === 'read') return value;
    const variable = { name: 'it', type: value.type };
    kept.push({ variable, value });
    return { kind: 'read', type: value.type, variable };
  };
  const result = use(iterationOf(scope, node, keep));
  return kept.reduceRight((body, binding): Expr => ({ kind: 'let', type: body.type, ...binding, body }), result);
}
