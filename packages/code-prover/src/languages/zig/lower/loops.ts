import { assign, compare, guard, operation, read, TRUE } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { checkOf, fits } from '../../compiled/arithmetic.js';
import { descendantsOf, type Node, part } from '../../compiled/file.js';
import type { LoopParts } from '../../compiled/flow.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { itemOf } from '../../compiled/values.js';
import { changedIn, child, hasModifier, nameOf, parts } from '../syntax/nodes.js';
import { minus, ONE, plus, ZERO } from '../values/integers.js';
import { knownInt, NEVER, NOTHING, USIZE } from '../values/types.js';
import { lengthOf } from './access.js';
import { bindCapture } from './assignments.js';
import { labelOf, lowerStatement, withExit } from './blocks.js';
import type { Body } from './body.js';
import { type Test, testOf } from './branches.js';
import { Results } from './joins.js';

type Rounds = Pick<LoopParts, 'condition' | 'lowerStep' | 'names'> & { enter(): void; canEnd(): boolean };

function lowerLoop(body: Body, node: Node, wanted: HostType | undefined, { enter, canEnd, ...rounds }: Rounds): Typed {
  const { flow } = body;
  if (hasModifier(node, 'inline')) body.refuse(node, 'an inline loop', 'use a plain loop');
  const [name, inner, otherwise, results] = [
    labelOf(node),
    part(node, 'body'),
    child(node, 'otherwise'),
    new Results(body, wanted),
  ];
  // The directives of `return for ...` stand above the `return`.
  const whole = body.statement && child(body.statement, 'value') === node ? body.statement : node;
  const lowerBody = (): void => {
    enter();
    lowerStatement(body, inner);
  };
  const lower = (jump: () => void): void => {
    const leave = (value: Typed): void => {
      results.give(value);
      jump();
    };
    withExit(body, { name, isLoop: true, wanted, leave }, () =>
      flow.loop({ ...rounds, node: whole, name, body: inner, lowerBody }),
    );
    results.give(!canEnd() ? NEVER : otherwise ? body.value(otherwise, wanted) : NOTHING);
  };
  if (otherwise) flow.block('block', undefined, (label) => lower(() => flow.emit({ kind: 'break', label })));
  else lower(() => flow.jump('break', name));
  return results.joined();
}

export function lowerWhile(body: Body, node: Node, wanted?: HostType): Typed {
  if (child(node, 'else_capture')) body.refuse(node, 'a while over an error union');
  const step = child(node, 'step');
  const head = [part(node, 'condition'), ...(step ? [step] : [])].flatMap(descendantsOf);
  const jump = head.find(
    (each) => each.type === 'continue' || (each.type === 'break' && [undefined, labelOf(node)].includes(labelOf(each))),
  );
  if (jump) body.refuse(jump, `a ${jump.type} in the head of a loop`, 'move it into the body');
  let test: Test = { holds: TRUE };
  const enter = (): void => bindCapture(body, child(node, 'capture'), test.payload);
  return lowerLoop(body, node, wanted, {
    enter,
    canEnd: () => test.holds.kind !== 'literal' || !test.holds.value,
    condition: (): Expr => {
      test = testOf(body, node);
      return test.holds;
    },
    lowerStep: (): void => {
      if (!step) return;
      enter();
      lowerStatement(body, step);
    },
  });
}

/** One of the things that a `for` runs over. */
interface Input {
  items?: Typed;
  from: Expr;
  to?: Expr;
}

function inputOf(body: Body, loop: Node, node: Node): Input {
  if (node.type === 'range') {
    const ends = node.children;
    const [from, to] = body.operands(ends, [USIZE, USIZE]).map((end) => body.stable(end, 'bound').expr) as [
      Expr,
      Expr?,
    ];
    if (to && !isZero(from)) body.require(compare('<=', from, to), 'overflow', node);
    return { from, to };
  }
  const changed = changedIn(loop);
  if (body.arraysIn(node).some((name) => changed.includes(name)))
    body.refuse(node, 'a for over an array that the loop changes', 'run over its indexes');
  const { mayBorrow } = body;
  body.mayBorrow = true;
  const items = body.stable(body.value(node), 'items');
  body.mayBorrow = mayBorrow;
  if (items.type.kind !== 'array') return body.refuse(node, `a for over ${items.type.name}`);
  return { items, from: ZERO, to: lengthOf(items).expr };
}

const isZero = (expr: Expr): boolean => knownInt({ expr, type: USIZE }) === 0n;
const countOf = ({ from, to }: Input): Expr => (isZero(from) ? (to as Expr) : minus(to as Expr, from));

export function lowerFor(body: Body, node: Node, wanted?: HostType): Typed {
  const { flow } = body;
  const [inputs, captures] = [parts(node, 'input').map((input) => inputOf(body, node, input)), parts(node, 'capture')];
  const [leader, ...others] = inputs.filter(({ to }) => to);
  if (!leader || captures.length !== inputs.length) return body.refuse(node, 'this form of for');
  for (const other of others) body.require(compare('==', countOf(leader), countOf(other)), 'bad index', node);
  const isCounter = (input: Input): boolean => input === leader || (isZero(input.from) && isZero(leader.from));
  const named = captures.find((_, at) => !inputs[at]?.items && isCounter(inputs[at] as Input));
  const counter = { name: named && named.text !== '_' ? nameOf(named) : 'index', type: USIZE.ir };
  flow.emit(assign(counter, leader.from));
  const round = isZero(leader.from) ? read(counter) : minus(read(counter), leader.from);
  const indexOf = (input: Input): Expr =>
    isCounter(input) ? read(counter) : isZero(input.from) ? round : plus(input.from, round);
  const enter = (): void => {
    for (const [at, input] of inputs.entries()) {
      const [index, site] = [indexOf(input), body.siteOf(node)];
      const expr =
        input.to || isZero(input.from)
          ? index
          : guard(fits(index, USIZE), 'overflow', checkOf(site, 'undefined'), index);
      bindCapture(body, captures[at], input.items ? itemOf(input.items, index, checkOf(site)) : { expr, type: USIZE });
    }
  };
  return lowerLoop(body, node, wanted, {
    enter,
    canEnd: () => true,
    condition: () => compare('<', read(counter), leader.to as Expr),
    lowerStep: () => flow.emit(assign(counter, operation('int.add', [read(counter), ONE]))),
    names: new Map(
      inputs.flatMap((input, at) => (input.items ? [] : [[nameOf(captures[at] as Node), indexOf(input)] as const])),
    ),
  });
}
