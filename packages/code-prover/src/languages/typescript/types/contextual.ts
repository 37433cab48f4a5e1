import { commentsAbove, commentsOf } from '../source/comments.js';
import type { Script } from '../source/script.js';
import type { FunctionNode, Node } from '../source/syntax.js';
import { documented } from './jsdoc.js';
import { castIn } from './of-values.js';

function givesType(script: Script, node: Node): boolean {
  const annotated = node.type === 'VariableDeclarator' ? node.id : node;
  if ('typeAnnotation' in annotated && annotated.typeAnnotation) return castIn(script, node) !== 'const';
  return documented(commentsAbove(script, node), 'type', 'satisfies') !== undefined;
}

/** Whether something around a function, or a comment among its parameters, says more of their types than a default. */
export function isTypedFromOutside(script: Script, node: FunctionNode): boolean {
  const inline = commentsOf(script).filter(({ start }) => start > node.start && start < (node.body?.start ?? 0));
  const around = [node, ...script.scopes.ancestors(node)].filter(({ type }) => type !== 'Program');
  return documented(inline, 'type') !== undefined || around.some((each) => givesType(script, each));
}
