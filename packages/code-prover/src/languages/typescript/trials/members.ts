import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { isClass } from '../source/syntax.js';
import type { ScriptUnit } from '../unit.js';

export interface Member {
  role: 'method' | 'get' | 'set' | 'constructor';
  /** For a constructor, the name of its class. */
  member: string;
  owner: Syntax.Class;
}

/** Nothing, unless it takes an instance to call the function, or it makes one. */
export function memberOf({ script, declared: { node }, name }: ScriptUnit): Member | undefined {
  const { parent } = script.placeOf(node);
  const owner = script.scopes.enclosing(node, isClass);
  if ((parent.type !== 'MethodDefinition' && parent.type !== 'PropertyDefinition') || parent.static || !isClass(owner))
    return undefined;
  const role = parent.type === 'MethodDefinition' ? parent.kind : 'method';
  return { role, member: role === 'constructor' ? (owner.id?.name ?? '') : name, owner };
}
