import { exportedName } from './commonjs.js';
import type { Script, Span } from './script.js';
import { type FunctionNode, isClass, isFunction, keyOf, type Node } from './syntax.js';

/** How a named function is declared. */
export interface Declared {
  node: FunctionNode;
  /** From the outermost namespace, class or object to its own name. */
  path: string[];
  /** What its comments are above. */
  statement: Span;
  /** Why it cannot be proved or run by itself, as a construct and a suggestion. */
  obstacle?: [string, string];
}

const MOVE_OUT = 'move the logic into a plain function at the top level of the file, and put the contract on that';

function withExport(script: Script, node: Node): Node {
  const parent = script.scopes.parent(node);
  return parent.type.startsWith('Export') ? parent : node;
}

/** The name that a function, class or object gets from where it stands. */
function holderOf(script: Script, value: Node): { path: string[]; statement: Node; holder: Node } | undefined {
  const { node, parent } = script.placeOf(value);
  const around = script.scopes.parent(parent);
  if (value.type.endsWith('Declaration') && 'id' in value) {
    const name = value.id?.type === 'Identifier' ? value.id.name : 'default';
    return { path: [name], statement: withExport(script, value), holder: value };
  }
  switch (parent.type) {
    case 'VariableDeclarator': {
      if (parent.id.type !== 'Identifier' || around.type !== 'VariableDeclaration') return undefined;
      const statement = around.declarations[0] === parent ? withExport(script, around) : parent;
      return { path: [parent.id.name], statement, holder: parent };
    }
    case 'ExportDefaultDeclaration':
    case 'TSExportAssignment':
      return { path: ['default'], statement: parent, holder: parent };
    case 'AssignmentExpression': {
      const name = exportedName(script, parent.left);
      const own = isFunction(value) ? value.id?.name : undefined;
      const path = name === undefined ? script.text(parent.left).split('.') : [name || own || 'default'];
      return { path, statement: parent, holder: parent };
    }
    case 'Property':
    case 'MethodDefinition':
    case 'PropertyDefinition': {
      if (parent.value !== node) return undefined;
      const owner = holderOf(script, around.type === 'ClassBody' ? script.scopes.parent(around) : around)?.path ?? [];
      const path = [...owner.filter((name) => name !== 'default'), keyOf(parent) ?? script.text(parent.key)];
      return { path, statement: parent, holder: parent };
    }
    case 'CallExpression':
      return isFunction(value) === (script.globalName(parent.callee) === 'Object.freeze') || parent.callee === node
        ? undefined
        : holderOf(script, parent);
    default:
      return undefined;
  }
}

function obstacleTo(script: Script, node: FunctionNode, holder: Node): string | undefined {
  if (node.async) return 'an async function';
  if (node.generator) return 'a generator';
  if (script.placeOf(node).parent.type === 'CallExpression') return 'a function that is wrapped in a call';
  if (script.isInFunction(node)) return 'a function inside another function';
  if ('kind' in holder && /^(get|set|constructor)$/.test(holder.kind))
    return holder.kind === 'constructor' ? 'a constructor' : 'an accessor';
  if ('static' in holder && !holder.static) return 'an instance method';
  const owner = script.scopes.enclosing(node, isClass);
  const decorated: (Node | undefined)[] = [holder, owner, ...node.params];
  if (decorated.some((part) => part && 'decorators' in part && part.decorators?.length)) return 'a decorator';
  const isInBlock = script.scopes.enclosing(node, ({ type }) => /^(?!Expression).*Statement$|StaticBlock/.test(type));
  return isInBlock && 'a function inside a block';
}

/** Widens a declaration to its overload signatures, since comments are usually above the first. */
function withOverloads(script: Script, statement: Node, name: string | undefined): Span {
  const container = script.scopes.parent(statement);
  const siblings: Node[] = 'body' in container && Array.isArray(container.body) ? container.body : [];
  const isOverload = (sibling: Node | undefined): boolean => {
    const node = sibling && 'declaration' in sibling ? sibling.declaration : sibling;
    if (node?.type === 'MethodDefinition') return !node.value.body && keyOf(node) === name;
    return node?.type === 'TSDeclareFunction' && node.id?.name === name;
  };
  let first = siblings.indexOf(statement);
  while (isOverload(siblings[first - 1])) first--;
  return { start: (siblings[first] ?? statement).start, end: statement.end };
}

export function declaredFunctions(script: Script): Declared[] {
  const statements = new Set<Node>();
  return script.scopes.nodes.filter(isFunction).flatMap((node): Declared[] => {
    const place = holderOf(script, node);
    if (!place || statements.has(place.statement)) return [];
    const isWrapped = script.placeOf(node).parent.type === 'CallExpression';
    // `const doubled = xs.map((x) => …)` inside a function names no function.
    if (isWrapped && script.isInFunction(node)) return [];
    statements.add(place.statement);
    const namespaces = [...script.scopes.ancestors(node)].flatMap((outer) =>
      outer.type === 'TSModuleDeclaration' ? [script.text(outer.id)] : [],
    );
    const construct = obstacleTo(script, node, place.holder);
    const statement = withOverloads(script, place.statement, place.path.at(-1));
    const path = [...namespaces.reverse(), ...place.path];
    return [{ node, path, statement, obstacle: construct ? [construct, MOVE_OUT] : undefined }];
  });
}
