import type { Call } from '@isl-lang/evidence';
import { childrenOf, type Expression, type Variable } from '@isl-lang/isl-parser';
import { compile } from '../compile/expression.js';
import { cellOf, meaningOf, type Scope } from '../compile/scope.js';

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

/** A text may also be hidden for its look, or as the copy of a secret. */
function readsHiddenText(node: Expression, scope: Scope, call: Call): boolean {
  const { reference } = meaningOf(scope, node);
  if (reference?.kind !== 'built-in' && reference?.kind !== 'function') return false;
  return reference.args.some((arg: Expression): boolean => {
    const value = arg.kind === 'literal' || arg.kind === 'regex' ? undefined : compile(arg, scope)(call);
    return typeof value === 'string' && scope.runtime.redactor.text(value) !== value;
  });
}

/** Whether a value is hidden or tells of one that is, as its length does. The redactor cannot know that by its look. */
export function tellsOfSecret(node: Expression, scope: Scope, call: Call): boolean {
  const { isSecret, reference } = meaningOf(scope, node);
  if (isSecret || (reference?.kind === 'variable' && cellOf(scope, reference.variable).isSecret)) return true;
  const name = fieldNameOf(node, scope);
  if (name !== undefined && scope.runtime.redactor.isSecretKey(name)) return true;
  return (
    ingredientsOf(node, scope).some((part) => tellsOfSecret(part, scope, call)) || readsHiddenText(node, scope, call)
  );
}
