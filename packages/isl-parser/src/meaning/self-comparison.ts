import type { Expression } from '../ast.js';
import { syntaxKey } from '../syntax-key.js';
import type { Binder } from './binder.js';

function termsOf(node: Expression): Expression[] {
  return node.kind === 'binary' ? [...termsOf(node.left), ...termsOf(node.right)] : [node];
}

/** The term without an `old` at its root that reads no state, or nothing if it has none. */
function withoutIdleOld(binder: Binder, node: Expression): Expression | undefined {
  if (node.kind === 'old') return binder.meanings.get(node)?.isTimeless ? node.operand : undefined;
  if (node.kind !== 'member' && node.kind !== 'index') return undefined;
  const object = withoutIdleOld(binder, node.object);
  return object && { ...node, object };
}

/** Whether it sets `x` against `old(x)` where both are the same recorded value, as they are for an input. */
export function comparesWithItself(binder: Binder, comparison: Expression): boolean {
  const terms = termsOf(comparison);
  const idle = terms.flatMap((term) => withoutIdleOld(binder, term) ?? []).map(syntaxKey);
  return idle.length > 0 && terms.some((term) => idle.includes(syntaxKey(term)));
}
