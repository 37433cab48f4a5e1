import { childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { assign, read } from '../../../ir/build.js';
import type { Expr, Variable } from '../../../ir/program.js';
import { type Node, part } from '../../compiled/file.js';
import { zeroOf } from '../../compiled/values.js';
import { forEach, streamOf } from '../library/streams.js';
import { labelOf } from '../source/syntax.js';
import { NEVER, unsized, type Value } from '../types/types.js';
import { conditionOf } from './branches.js';
import { type Context, GONE, NOTHING, type Target } from './context.js';
import { type Binding, bind, bindAll } from './patterns.js';

/** Its value is what `receive` is given. */
export function breakable(context: Context, node: Node, lower: (target: Target) => void): Value {
  const { flow, inference } = context;
  let type = NEVER;
  let variable: Variable | undefined;
  const receive = (value: Value): void => {
    type = inference.unify(type, value.type);
    if (value.type.kind === 'void') context.discard(value);
    else {
      variable ??= { name: 'outcome', type: unsized(type).ir };
      flow.emit(assign(variable, value.expr));
    }
  };
  const target = { name: labelOf(node), isLoop: node.type !== 'block', receive };
  context.targets.push(target);
  const { statements } = flow.capture(() => lower(target));
  context.targets.pop();
  if (variable) flow.emit(assign(variable, zeroOf(type)));
  for (const statement of statements) flow.emit(statement);
  return { expr: variable ? read(variable) : NOTHING.expr, type };
}

export function lowerJump(context: Context, node: Node): Value {
  const name = labelOf(node);
  const kind = node.type === 'break_expression' ? 'break' : 'continue';
  const value = childrenOf(node).find(({ type }) => type !== 'label');
  const target = context.targets.findLast((each) => (name ? each.name === name : each.isLoop));
  if (kind === 'break') target?.receive(value ? context.value(value) : NOTHING);
  context.flow.jump(kind, name);
  return GONE;
}

export function lowerLoop(context: Context, node: Node): Value {
  const [body, name] = [part(node, 'body'), labelOf(node)];
  const lowerBody = (): void => context.discard(context.value(body));
  if (node.type === 'loop_expression')
    return breakable(context, node, () => context.flow.loop({ node, body, name, lowerBody }));
  if (node.type === 'for_expression') {
    const [stream, pattern] = [streamOf(context, part(node, 'value')), part(node, 'pattern')];
    breakable(context, node, () =>
      forEach(context, stream, { node, body, name, pattern }, (item) => {
        bindAll(context, pattern, item);
        lowerBody();
      }),
    );
    return NOTHING;
  }
  let bindings: Binding[] = [];
  const condition = (): Expr => {
    const found = conditionOf(context, part(node, 'condition'));
    bindings = found.bindings;
    return found.test;
  };
  const bindAndRun = (): void => {
    bind(context, bindings);
    lowerBody();
  };
  breakable(context, node, () => context.flow.loop({ node, body, name, condition, lowerBody: bindAndRun }));
  return NOTHING;
}
