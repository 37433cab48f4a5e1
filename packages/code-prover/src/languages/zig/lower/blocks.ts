import { type Node, part } from '../../compiled/file.js';
import type { HostType, Typed } from '../../compiled/types.js';
import { comptimeValue } from '../module/comptime.js';
import { child, nameOf, parts } from '../syntax/nodes.js';
import { NEVER, NOTHING } from '../values/types.js';
import type { Body, Exit } from './body.js';
import { Results } from './joins.js';

export function labelOf(node: Node): string | undefined {
  const label = child(node, 'label');
  return label && nameOf(label);
}

/** A value that nobody needs may still fault. */
export function discard({ flow }: Body, { expr }: Typed): void {
  if (expr.kind !== 'literal' && expr.kind !== 'read') flow.emit({ kind: 'evaluate', value: expr });
}

/** Gives `NEVER` if the statement does not come to its end. */
export function lowerStatement(body: Body, node: Node): Typed {
  body.statement = node;
  const isCheck = node.type === 'comptime_statement' && part(node, 'body').type === 'call';
  const value = isCheck ? comptimeValue(body, part(node, 'body')) : body.value(node);
  discard(body, value);
  return value === NEVER ? NEVER : NOTHING;
}

export function withExit<Result>(body: Body, exit: Exit, lower: () => Result): Result {
  body.exits.push(exit);
  const result = lower();
  body.exits.pop();
  return result;
}

/** Something with a label, which `break` may leave with a value. */
export function labelled(
  body: Body,
  name: string | undefined,
  wanted: HostType | undefined,
  lower: () => Typed,
): Typed {
  const { flow } = body;
  if (!name) return lower();
  const results = new Results(body, wanted);
  flow.block('block', undefined, (label) => {
    const leave = (value: Typed): void => {
      results.give(value);
      flow.emit({ kind: 'break', label });
    };
    results.give(withExit(body, { name, isLoop: false, wanted, leave }, lower));
  });
  return results.joined();
}

export function lowerBlock(body: Body, node: Node, wanted?: HostType): Typed {
  const lower = (): Typed =>
    parts(node, 'statement').some((statement) => lowerStatement(body, statement) === NEVER) ? NEVER : NOTHING;
  const { mayBorrow } = body;
  body.mayBorrow = false;
  const value = labelled(body, labelOf(node), wanted, () => body.flow.scoped(lower));
  body.mayBorrow = mayBorrow;
  return value;
}

export function lowerBreak(body: Body, node: Node): Typed {
  const [name, value] = [labelOf(node), child(node, 'value')];
  const exit = body.exits.findLast((each) => (name ? each.name === name : each.isLoop));
  if (!exit) return body.refuse(node, 'a break that leaves nothing');
  exit.leave(value ? body.value(value, exit.wanted) : NOTHING);
  return NEVER;
}

export function lowerContinue(body: Body, node: Node): Typed {
  if (child(node, 'value')) body.refuse(node, 'a continue of a labelled switch', 'use a while loop');
  body.flow.jump('continue', labelOf(node));
  return NEVER;
}
