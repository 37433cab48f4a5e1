import * as ir from '../../../ir/build.js';
import type { Expr, Site, Statement, Variable } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { freeVariablesOf, partsOf, subexpressionsOf } from '../../../ir/walk.js';
import { type Changes, changesIn } from '../syntax/bindings.js';
import { isLoopDirective } from '../syntax/file.js';
import { argumentsIn, childOf, childrenOf, type Node, namesIn, part, unparenthesized } from '../syntax/nodes.js';
import { apply, canFail, scalarOf } from '../values/basics.js';
import { widened } from '../values/join.js';
import { absencesOf, isImmutable, keyOf } from '../values/types.js';
import { assignTo, isNew, release } from './assignments.js';
import { lowerCondition } from './expressions.js';
import { type Exit, type Flow, type Target, target } from './flow.js';
import { counterType, fixedCounters, goesOn, type Iteration, iterationOf } from './iteration.js';
import { narrowed } from './narrowing.js';
import { calledBy, type Local, type Locals, type Scope, siteOf, type Unusable } from './scope.js';
import { lowerBlock } from './statements.js';
import { unpacked } from './streams.js';

interface Plan {
  changes: Changes;
  condition(head: Scope): Expr;
  /** What is known once the condition has come out so. */
  knowing(head: Scope, outcome: boolean): Scope;
  /** Starts a round. */
  enter?(): void;
  step: Statement[];
  /** What else its directives may mention. */
  names: ReadonlyMap<string, Expr>;
}

const MAX_PASSES = 8;
const MAX_UNROLLED_RANGE = 4;

function headerOf(scope: Scope, loop: Node): Site {
  return siteOf(scope, { start: loop.start, end: (childOf(loop, 'condition') ?? part(loop, 'right')).end });
}

function describeLocal(local: Local | Unusable | undefined): string {
  return local && 'value' in local ? `${keyOf(local.value.type)}${local.isOwned === true}` : `${local?.isMessage}`;
}

/** At the top of a loop, whatever it changes is in a variable, and its type no longer depends on one value. */
function generalised(flow: Flow, locals: Locals, { all }: Changes, widen = widened): Locals {
  const general = (name: string, local: Local | Unusable): Local | Unusable => {
    if (!all.has(name) || !('value' in local)) return local;
    return flow.kept(name, widen(local.value.type), local.isOwned);
  };
  return new Map([...locals].map(([name, local]) => [name, general(name, local)]));
}

function lowerRound(flow: Flow, loop: Node, targets: { break: Target; continue: Target }, enter?: () => void): void {
  const outer = flow.loop;
  flow.loop = targets;
  enter?.();
  lowerBlock(flow, part(loop, 'body'));
  flow.loop = outer;
}

function lowerElse(flow: Flow, loop: Node): void {
  const clause = childOf(loop, 'alternative');
  if (clause && flow.isAlive) lowerBlock(flow, part(clause, 'body'));
}

/** What a loop does not change is the same at the top of every round, though it may have been shared meanwhile. */
function backAtTop(head: Locals, { locals }: Exit, { all }: Changes): Locals {
  return new Map(
    [...head].map(([name, local]) => {
      const now = locals.get(name) ?? local;
      return [name, all.has(name) || !('value' in now) ? now : { ...local, isOwned: now.isOwned }];
    }),
  );
}

/** The body is lowered again until the types at its top hold for every round. */
function lowerLoop(flow: Flow, node: Node, plan: Plan): void {
  const site = headerOf(flow.scope, node);
  const [entry, returns, label] = [flow.here(), flow.returns.length, {}];
  // An int keeps its bound for the first pass, so that `total = 0` is still known to be small when it meets a float.
  let head = generalised(flow, entry.locals, plan.changes, (type) => type);
  for (let pass = 0; pass < MAX_PASSES; pass += 1) {
    flow.returns.length = returns;
    const scope = { ...flow.scope, locals: head };
    const condition = plan.condition(scope);
    const targets = { break: target('break'), continue: target('continue', label) };
    const body = flow.nested(plan.knowing(scope, true), () => lowerRound(flow, node, targets, plan.enter));
    const ends = [...targets.continue.exits, ...body.exits].map((exit) => ({
      ...exit,
      locals: backAtTop(head, exit, plan.changes),
    }));
    const seen = [entry.locals, ...(pass > 0 ? [head] : []), ...ends.map(({ locals }) => locals)];
    const next = generalised(flow, flow.merged(seen, site), plan.changes);
    if ([...head].some(([name, local]) => describeLocal(local) !== describeLocal(next.get(name)))) {
      head = next;
      continue;
    }
    for (const exit of [entry, ...ends]) flow.adapt(exit, head, site);
    const visible = [...head].flatMap(([name, local]) =>
      'value' in local && !absencesOf(local.value.type).includes('undefined') ? [[name, local.value] as const] : [],
    );
    const comments = scope.module.file.commentsOfLoop(node, flow.comments);
    const names = new Map([...visible, ...plan.names]);
    const loop: Statement = {
      kind: 'loop',
      label,
      condition,
      body: body.block,
      step: plan.step,
      site,
      comments,
      names,
    };
    const ending = flow.nested(plan.knowing(scope, false), () => {
      flow.isAlive = scalarOf(condition) !== true;
      lowerElse(flow, node);
    });
    flow.meet([...targets.break.exits, ...ending.exits], site);
    const { jump } = targets.break;
    if (ending.block.length === 0) jump.label = label;
    const rest: Statement = { kind: 'block', label: {}, body: ending.block };
    flow.statements.push(jump.label === label ? loop : { kind: 'block', label: jump.label, body: [loop, rest] });
    return;
  }
  throw new Unsupported('a loop that keeps changing the type of a variable', site, 'keep each variable to one type');
}

export function lowerWhile(flow: Flow, node: Node): void {
  const test = part(node, 'condition');
  lowerLoop(flow, node, {
    changes: changesIn(node),
    condition: (head) => lowerCondition(head, test),
    knowing: (head, outcome) => narrowed(head, test, outcome),
    step: [],
    names: new Map(),
  });
}

/** The locals whose very objects the loop goes through, and so sees change. */
function namesGoneThrough(scope: Scope, written: Node): string[] {
  const node = unparenthesized(written);
  const callee = calledBy(scope, node) ?? '';
  if (/^(enumerate|zip|reversed)$/.test(callee))
    return argumentsIn(part(node, 'arguments')).positional.flatMap((each) => namesGoneThrough(scope, each));
  return callee === 'range' || isNew(scope, node) ? [] : namesIn(node);
}

/** Whether it can be evaluated again in every round, with the same result. */
function isSteady(scope: Scope, value: Expr, changes: Changes): boolean {
  const variablesOf = (names: ReadonlySet<string>): Variable[] =>
    [...scope.locals].flatMap(([name, local]) =>
      names.has(name) && 'value' in local ? freeVariablesOf(local.value) : [],
    );
  const [changing, resized] = [variablesOf(changes.all), variablesOf(changes.resized)];
  const steady = (each: Expr): boolean => {
    const [list] = each.kind === 'operation' && each.operator === 'array.length' ? each.args : [];
    if (list?.kind === 'read') return !resized.includes(list.variable);
    return each.kind === 'read' ? !changing.includes(each.variable) : partsOf(each).every(steady);
  };
  return !canFail(value) && subexpressionsOf(value).every(({ kind }) => kind !== 'quantifier') && steady(value);
}

/** Calls `bind` for each name or other target of the loop. */
function forEachTarget(written: Node, item: Expr, bind: (target: Node, value: Expr) => void): void {
  const node = unparenthesized(written);
  if (item.kind !== 'record' || !/^(pattern_list|tuple_pattern)$/.test(node.type)) bind(node, item);
  else
    for (const [at, value] of unpacked(item, childrenOf(node).length).entries())
      forEachTarget(part(node, at), value, bind);
}

function unroll(flow: Flow, node: Node, counters: readonly Expr[], enter: (counter: Expr) => void): void {
  const [site, end, { copies }] = [headerOf(flow.scope, node), target('break'), flow.scope];
  flow.leavable(end, site, () => {
    flow.scope = { ...flow.scope, copies: copies * counters.length };
    for (const counter of counters) {
      const next = target('break');
      if (flow.isAlive)
        flow.leavable(next, site, () => lowerRound(flow, node, { break: end, continue: next }, () => enter(counter)));
    }
    lowerElse(flow, node);
  });
}

/** A list whose items the loop assigns is read anew in each round, as Python does. */
function isReadLive(scope: Scope, iterable: Node, changes: Changes, site: Site): boolean {
  const [changed] = namesGoneThrough(scope, iterable).filter((name) => {
    const local = scope.locals.get(name);
    return changes.mutated.has(name) && local && 'value' in local && !isImmutable(local.value.type);
  });
  if (!changed) return false;
  if (!changes.resized.has(changed) && [changed, `enumerate(${changed})`].includes(iterable.text)) return true;
  throw new Unsupported(
    `a loop that changes ${changed} while going through it`,
    site,
    `go through a copy, as in ${changed}[:]`,
  );
}

export function lowerFor(flow: Flow, node: Node): void {
  const [left, iterable, site] = [part(node, 'left'), part(node, 'right'), headerOf(flow.scope, node)];
  const changes = changesIn(node);
  const isLive = isReadLive(flow.scope, iterable, changes, site);
  const keep = (value: Expr): Expr =>
    isLive || isSteady(flow.scope, value, changes) ? value : flow.snapshot(value, 'bound');
  const iteration = iterationOf(flow.scope, iterable, keep);
  const itemAt = (counter: Expr): Expr => (isLive ? iterationOf(flow.scope, iterable, keep) : iteration).item(counter);
  const isRange = calledBy(flow.scope, unparenthesized(iterable)) === 'range';
  const counter: Variable = { name: isRange ? left.text : 'index', type: counterType(iteration) };
  const index = ir.read(counter);
  const enter = (current: Expr): void => {
    const item = itemAt(current);
    if (!isImmutable(item.type)) release(flow, iterable, item);
    forEachTarget(left, item, (name, value) =>
      value === index && name.type === 'identifier' ? flow.setLocal(name.text, { value }) : assignTo(flow, name, value),
    );
  };
  const isDescribed = [...flow.comments, ...flow.scope.module.file.commentsOfLoop(node, flow.comments)].some(
    isLoopDirective,
  );
  const counters =
    isDescribed || isLoopDirective(siteOf(flow.scope, node)) ? undefined : fixedCounters(flow.scope, iteration, site);
  // Invariants cope better with many rounds of the same arithmetic. The rows of a table have nothing in common.
  if (counters && (!isRange || counters.length <= MAX_UNROLLED_RANGE)) {
    unroll(flow, node, counters, enter);
    return;
  }
  flow.statements.push(ir.assign(counter, iteration.from));
  const step = [ir.assign(counter, apply('int.add', [index, iteration.step]))];
  const names = counterNames(flow.scope, left, iteration, index);
  lowerLoop(flow, node, {
    changes,
    condition: () => goesOn(iteration, index, site),
    knowing: (head) => head,
    enter: () => enter(index),
    step,
    names,
  });
}

/** The loop's names that follow from the counter alone, with the values that they will have in the next round. */
function counterNames(scope: Scope, left: Node, iteration: Iteration, index: Expr): Map<string, Expr> {
  const names = new Map<string, Expr>();
  forEachTarget(left, iteration.item(index), (name, value) => {
    if (name.type === 'identifier' && !canFail(value)) names.set(name.text, value);
  });
  return scope.localNames.has('index') || scope.locals.has('index') ? names : names.set('index', index);
}
