import { childOf } from '@isl-lang/source-syntax/tree-sitter';
import { type Node, part } from '../../compiled/file.js';
import { hasChild, segmentsOf } from '../source/syntax.js';
import { typed, type Value } from '../types/types.js';
import { callEntity } from './calls.js';
import { type Context, ERROR } from './context.js';
import { lowerPayload } from './exits.js';
import { entityAt, isVariant } from './paths.js';
import { declare, matchOf } from './patterns.js';

function enter<Result>(
  context: Context,
  node: Node,
  args: readonly Value[],
  lowerBody: (body: Node) => Result,
): Result {
  const { flow, exit } = context;
  if (hasChild(node, 'move')) context.refuse(node, 'a move closure');
  const parameters = part(node, 'parameters').children.filter(({ isNamed, type }) => isNamed || type === '_');
  if (parameters.length !== args.length) context.refuse(node, `a closure with ${parameters.length} parameters`);
  const held = args.map((arg) => (arg === ERROR ? arg : context.hold(arg)));
  return flow.scoped((): Result => {
    for (const [at, parameter] of parameters.entries()) {
      const [arg, annotation] = [held[at] as Value, parameter.type === 'parameter' && part(parameter, 'type')];
      const type = annotation && arg !== ERROR ? context.type(annotation) : arg.type;
      const pattern = annotation ? part(parameter, 'pattern') : parameter;
      for (const binding of matchOf(context, pattern, typed(context.coerce(arg, type), type)).bindings) {
        const isMutable = binding.isMutable || hasChild(parameter, 'mutable_specifier');
        // Without statements, the body can stand in a quantifier.
        if (isMutable) declare(context, { ...binding, isMutable });
        else flow.bind(binding.name, binding.value ?? ERROR);
      }
    }
    context.exit = undefined;
    const result = lowerBody(part(node, 'body'));
    context.exit = exit;
    return result;
  });
}

/** Runs a closure, or a function that is named, in place. */
export function apply(context: Context, node: Node, args: readonly Value[]): Value {
  if (node.type !== 'closure_expression') {
    const isPath = node.type.endsWith('identifier') && !context.flow.lookup(node.text);
    return callEntity(context, node, isPath ? entityAt(context, segmentsOf(node)) : undefined, args);
  }
  const value = enter(context, node, args, context.value);
  const result = childOf(node, 'return_type');
  return result ? typed(context.coerce(value, context.type(result)), context.type(result)) : value;
}

/** The same, for one that makes an error. */
export function applyForError(context: Context, node: Node, args: readonly Value[]): void {
  if (node.type === 'closure_expression') enter(context, node, args, (body) => lowerPayload(context, body));
  else if (!node.type.endsWith('identifier') || !isVariant(entityAt(context, segmentsOf(node))))
    context.refuse(node, `${node.text} as a function that makes an error`, 'write a closure');
}
