import path from 'node:path';
import { commonJsExports } from '../source/commonjs.js';
import { exportsOf } from '../source/imports.js';
import { bare, keyOf, type Node } from '../source/syntax.js';
import type { ScriptUnit } from '../unit.js';

/** As the test file at `location` imports the file at `target`. */
export function specifierFor(location: string, target: string): string {
  const relative = path.relative(path.dirname(location), target).replaceAll(path.sep, '/');
  const compiled = /\.[cm]?tsx?$/.test(location) ? relative.replace(/\.([cm]?)tsx?$/, '.$1js') : relative;
  return compiled.startsWith('../') ? compiled : `./${compiled}`;
}

/** The name of the export that leads to the function, and the members from there. CommonJS has only a default export. */
export function exportPathOf({ script, declared }: ScriptUnit): string[] | undefined {
  const [root, ...members] = declared.path;
  const holds = (node: Node): boolean => node.start <= declared.node.start && declared.node.end <= node.end;
  const isRoot = (node: Node): boolean => (bare(node) as { name?: string }).name === root;
  const within = (value: Node): string[] | undefined => {
    const node = bare(value);
    if (isRoot(node)) return members;
    if (holds(node))
      return node.type === 'ObjectExpression' ||
        (root !== 'default' && node.type.startsWith('Class') && !(node as { id?: Node }).id)
        ? declared.path
        : members;
    const property =
      node.type === 'ObjectExpression'
        ? node.properties.find((part) => part.type === 'Property' && isRoot(part.value))
        : undefined;
    const key = property?.type === 'Property' ? keyOf(property) : undefined;
    return key === undefined ? undefined : [key, ...members];
  };
  for (const [name, found] of exportsOf(script)) {
    const rest = 'node' in found ? within(found.node) : undefined;
    if (rest) return [name, ...rest];
  }
  for (const [name, [assignment]] of commonJsExports(script).assignments) {
    const rest = assignment && (name && holds(assignment) ? members : within(assignment.right));
    if (rest) return ['default', ...(name ? [name] : []), ...rest];
  }
  return undefined;
}
