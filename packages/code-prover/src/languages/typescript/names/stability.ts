import { Unsupported } from '../../../ir/unsupported.js';
import type { Binding } from '../source/scopes.js';
import { perScript, type Script } from '../source/script.js';
import { isClass, isFunction, keyOf, type Node } from '../source/syntax.js';
import { findChange } from './changes.js';
import { along, type Reach, wholeList, wholeOf } from './reach.js';
import type { Meaning } from './resolve.js';

const GLOBAL_OBJECTS = ['globalThis', 'global', 'window', 'self'];

/** The class of a static member, or the object literal of a method. */
export function ownerOfThis(script: Script, node: Node): Node | undefined {
  const { scopes } = script;
  const bindsThis = (outer: Node): boolean =>
    isFunction(outer)
      ? outer.type !== 'ArrowFunctionExpression'
      : /^(PropertyDefinition|StaticBlock)$/.test(outer.type);
  const binder = scopes.enclosing(node, bindsThis);
  const member = isFunction(binder) ? scopes.parent(binder) : binder;
  if (member?.type === 'Property') return scopes.parent(member);
  const isStatic = member && (member.type === 'StaticBlock' || ('static' in member && member.static));
  return isStatic ? scopes.enclosing(member, isClass) : undefined;
}

const mentionsOfThis = perScript((script) => {
  const mentions = new Map<Node | undefined, Node[]>();
  for (const node of script.scopes.nodes) {
    if (node.type !== 'ThisExpression') continue;
    const owner = ownerOfThis(script, node);
    mentions
      .set(owner, mentions.get(owner) ?? [])
      .get(owner)
      ?.push(node);
  }
  return mentions;
});

/** A place after which no name of the file is certain. */
export const wildcardIn = perScript((script): Node | undefined => {
  const { scopes } = script;
  const reachesPrototype = (node: Node): boolean => {
    if (node.type !== 'MemberExpression' || !script.isWritten(node)) return false;
    const { object } = node;
    if (object.type === 'CallExpression') return /\.getPrototypeOf$/.test(script.globalName(object.callee) ?? '');
    return object.type === 'MemberExpression' && keyOf(object) === '__proto__';
  };
  const isMergedNamespace = (node: Node): boolean =>
    node.type === 'TSModuleDeclaration' &&
    node.id.type === 'Identifier' &&
    scopes.bindingOf(node.id).declarations.filter((other) => other.node.type === node.type).length > 1;
  const [evaluation] = scopes.global('eval').references;
  return (
    evaluation ??
    scopes.nodes.find((node) => node.type === 'WithStatement' || reachesPrototype(node) || isMergedNamespace(node))
  );
});

function reachOf(meaning: Meaning): Reach | undefined {
  if (meaning.kind === 'collection') return wholeList(undefined);
  return meaning.kind === 'value' ? wholeOf(meaning.value.type) : undefined;
}

function changeOfGlobal(script: Script, path: readonly string[]): Node | undefined {
  const { scopes } = script;
  const [name = '', ...members] = path;
  const binding = scopes.global(name);
  const objects = GLOBAL_OBJECTS.flatMap((object) => scopes.global(object).references);
  return (
    binding.references.find((reference) => script.isWritten(reference)) ??
    findChange(script, binding.references, along(members, undefined)) ??
    findChange(script, objects, along(path, undefined))
  );
}

function refuse(script: Script, path: readonly string[], change: Node | undefined): void {
  if (!change) return;
  const { file, line } = script.site(change);
  const suggestion = 'pass the value as a parameter, or leave it unchanged and hand only copies of it to other code';
  throw new Unsupported(`'${path.join('.')}', which ${file}:${line} may change`, undefined, suggestion);
}

/** `holder` is a name, or a class or an object literal, whose methods know it as `this`. */
export function ensureUnchanged(
  script: Script,
  holder: Binding | Node,
  path: readonly string[],
  meaning: Meaning,
): void {
  const reach = along(path, reachOf(meaning));
  if (!('references' in holder))
    refuse(script, path, findChange(script, mentionsOfThis(script).get(holder) ?? [], reach));
  else if (holder.kind !== 'global')
    refuse(script, [holder.name, ...path], findChange(script, holder.references, reach));
  else if (meaning.kind === 'global') ensureBuiltIn(script, [holder.name, ...path]);
}

const checkedBuiltIns = perScript(() => new Set<string>());

/** Refuses a built-in, such as `Array.prototype.includes`, that the file may replace. */
export function ensureBuiltIn(script: Script, path: readonly string[]): void {
  if (checkedBuiltIns(script).has(path.join('.'))) return;
  refuse(script, path, changeOfGlobal(script, path));
  checkedBuiltIns(script).add(path.join('.'));
}
