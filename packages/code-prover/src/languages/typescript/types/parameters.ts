import { Unsupported } from '../../../ir/unsupported.js';
import { type Node, nodesIn } from '../source/syntax.js';
import type { TypeScope } from './annotations.js';

/** Whether a type names a parameter that the caller chooses. Its constraint then stands in for it. */
export function isChosenByCaller({ script, from, given, hasChosenArguments }: TypeScope, type: Node): boolean {
  return [type, ...nodesIn(type, true)].some((node) => {
    if (node.type !== 'TSTypeReference' || node.typeName.type !== 'Identifier') return false;
    const { name } = node.typeName;
    return given?.has(name) ? hasChosenArguments : script.scopes.lookUpType(name, from)[0]?.type === 'TSTypeParameter';
  });
}

/** For a place where a narrower type gives more values, as in `keyof T`, so that the constraint would leave some out. */
export function ensureFixed(scope: TypeScope, type: Node | undefined): void {
  if (type && isChosenByCaller(scope, type))
    throw new Unsupported('keys or exclusions that depend on a type parameter', undefined, 'write the type without it');
}
