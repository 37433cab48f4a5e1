import { perScript, type Script } from './script.js';
import type { Node, NodeOf } from './syntax.js';

interface CommonJsExports {
  /** By name. Those of all of `module.exports` are under the empty name. */
  assignments: Map<string, NodeOf<'AssignmentExpression'>[]>;
  /** Whether the file only assigns and calls its exports, so that it cannot change a value through them. */
  arePlain: boolean;
}

export function exportedName(script: Script, target: Node): string | undefined {
  const match = /^(?:module\.)?exports(?:\.([^.]+))?$/.exec(script.globalName(target) ?? '');
  return match ? (match[1] ?? '') : undefined;
}

export const commonJsExports = perScript((script): CommonJsExports => {
  const found: CommonJsExports = { assignments: new Map(), arePlain: true };
  for (const reference of ['module', 'exports'].flatMap((name) => script.scopes.global(name).references)) {
    let { node, parent } = script.placeOf(reference);
    while (parent.type === 'MemberExpression' && parent.object === node) ({ node, parent } = script.placeOf(parent));
    const name = exportedName(script, node);
    if (parent.type === 'AssignmentExpression' && parent.left === node && name !== undefined) {
      found.assignments.set(name, [...(found.assignments.get(name) ?? []), parent]);
      found.arePlain &&= parent.operator === '=' && !script.isInFunction(parent);
    } else if (parent.type === 'CallExpression') found.arePlain &&= parent.callee === node && Boolean(name);
    else found.arePlain &&= !name && !script.isWritten(node) && /^(Binary|Unary|Logical)Expression$/.test(parent.type);
  }
  return found;
});
