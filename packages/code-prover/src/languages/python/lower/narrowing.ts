import { childrenOf, type Node, part, unparenthesized } from '../syntax/nodes.js';
import { NONE_VALUE } from '../values/basics.js';
import { defined, unwrap } from '../values/convert.js';
import { absencesOf, isNever } from '../values/types.js';
import { localOf, type Scope, siteOf, withLocal } from './scope.js';

function knowing(scope: Scope, node: Node, isNone: boolean): Scope {
  const name = node.type === 'named_expression' ? part(node, 'name') : node;
  const local = localOf(scope, name);
  if (local?.value.type.kind !== 'optional' || !absencesOf(local.value.type).includes('null')) return scope;
  if (isNever(local.value.type.inner)) return scope;
  const site = siteOf(scope, node);
  return withLocal(scope, name.text, {
    ...local,
    value: isNone ? NONE_VALUE : unwrap(defined(local.value, site), site),
  });
}

/** The locals once `condition` has come out as `outcome`. It only keeps None out of types: the solver would know anyway. */
export function narrowed(scope: Scope, condition: Node, outcome: boolean): Scope {
  const node = unparenthesized(condition);
  const operator = node.children[1]?.type ?? '';
  if (node.type === 'not_operator') return narrowed(scope, part(node, 'argument'), !outcome);
  if (node.type === 'boolean_operator' && (operator === 'and') === outcome)
    return childrenOf(node).reduce((known, operand) => narrowed(known, operand, outcome), scope);
  const testsNone = node.type === 'comparison_operator' && node.children.length === 3 && part(node, 1).type === 'none';
  if (testsNone && ['is', 'is not', '==', '!='].includes(operator))
    return knowing(scope, unparenthesized(part(node, 0)), outcome === (operator === 'is' || operator === '=='));
  return outcome ? knowing(scope, node, false) : scope;
}
