import { childrenOf, type Expression, type Variable } from '@isl-lang/isl-parser';
import { meaningOf, type Scope } from '../compile/scope.js';

/** The expression that a variable takes its values from. */
function sourceOf(variable: Variable, { bound }: Scope): Expression | undefined {
  const [binding] = [...bound.meanings].find(([, { binds }]) => binds === variable) ?? [];
  if (binding?.kind === 'let') return binding.value;
  return binding?.kind === 'quantifier' ? binding.collection : undefined;
}

/** The parts that a value is computed from. A key or a condition only picks it. */
function ingredientsOf(node: Expression, scope: Scope): Expression[] {
  const { reference } = meaningOf(scope, node);
  if (reference?.kind === 'query') return [];
  if (reference?.kind === 'built-in' || reference?.kind === 'function') return reference.args;
  if (reference?.kind === 'variable') return [sourceOf(reference.variable, scope) ?? []].flat();
  if (node.kind === 'index') return [node.object];
  if (node.kind === 'conditional') return [node.whenTrue, node.whenFalse];
  if (node.kind === 'let') return [node.body];
  if (node.kind === 'quantifier')
    return [node.operator === 'map' || node.operator === 'sum' ? node.body : node.collection];
  return [...childrenOf(node)];
}

function fieldNameOf(node: Expression, scope: Scope): string | undefined {
  const { reference } = meaningOf(scope, node);
  if (node.kind === 'index') return node.index.kind === 'literal' ? String(node.index.value) : undefined;
  if (reference?.kind === 'field' && node.kind === 'member') return node.name;
  return reference && 'field' in reference ? reference.field?.name : undefined;
}

/** Whether a value is a hidden field or tells of one, as its length does. The redactor cannot know that by its look. */
export function tellsOfSecret(node: Expression, scope: Scope): boolean {
  if (meaningOf(scope, node).isSecret) return true;
  const name = fieldNameOf(node, scope);
  if (name !== undefined && scope.runtime.isSecretKey(name)) return true;
  return ingredientsOf(node, scope).some((part) => tellsOfSecret(part, scope));
}
