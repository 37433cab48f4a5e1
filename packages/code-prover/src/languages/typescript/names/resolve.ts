import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { field } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { commonJsExports } from '../source/commonjs.js';
import { exportsIn, type Foreign, findExport, importOf } from '../source/imports.js';
import type { Binding } from '../source/scopes.js';
import { perScript, type Script } from '../source/script.js';
import { bare, isClass, isFunction, keyOf, type Node, nodesIn } from '../source/syntax.js';
import { type ScriptUnit, unitsOf } from '../unit.js';
import { constantOf, enumMemberOf } from './constants.js';
import { isErasedDeclaration, loadFaultOf } from './loading.js';
import { ensureUnchanged, ownerOfThis } from './stability.js';

/** What a name from outside a function means, for as long as the program runs. */
export type Meaning =
  | { kind: 'value'; value: Expr }
  | { kind: 'function'; unit: ScriptUnit }
  | { kind: 'class'; script: Script; node: Syntax.Class }
  /** Dotted, as in `Math.floor`. The members of a package begin with its name and a colon. */
  | { kind: 'global'; name: string }
  /** The keys of a `Set`, or the entries of a `Map`. */
  | { kind: 'collection'; keys: Expr[]; values?: Expr[] };

type Path = readonly string[];

const AS_PARAMETER = 'pass its value as a parameter';

function inValue(meaning: Meaning, [name, ...rest]: Path): Meaning | undefined {
  if (name === undefined) return meaning;
  if (meaning.kind !== 'value' || meaning.value.type.kind !== 'record') return undefined;
  const { value } = meaning;
  return meaning.value.type.fields.has(name) ? inValue({ kind: 'value', value: field(value, name) }, rest) : undefined;
}

/** A method under another name has another `this`, or none. */
export function takenOff(meaning: Meaning | undefined): Meaning | undefined {
  if (meaning?.kind === 'function' && meaning.unit.signature.usesThis)
    throw new Unsupported(`a use of ${meaning.unit.name} without its object`);
  return meaning;
}

function inCommonJs(script: Script, path: Path): Meaning | undefined {
  const { assignments, arePlain } = commonJsExports(script);
  const [whole = [], named = []] = [assignments.get(''), path[0] ? assignments.get(path[0]) : []];
  const [only, ...others] = [...whole, ...named];
  if (!only || others.length > 0 || !arePlain || script.globalName(only.left) === 'exports')
    throw new Unsupported(`'${path.join('.')}', which ${script.source.file} does not plainly export`);
  return resolve(script, only.right, whole.length > 0 ? path : path.slice(1));
}

function inModule(script: Script, { specifier, name }: Foreign, members: Path): Meaning | undefined {
  const path = name === '*' ? members : [name, ...members];
  const withoutDefault = path[0] === 'default' ? path.slice(1) : path;
  if (!specifier.startsWith('.'))
    return { kind: 'global', name: `${specifier.replace(/^node:/, '')}:${withoutDefault.join('.')}` };
  const target = script.imported(specifier);
  if (!target || target.tree.error)
    throw new Unsupported(`an import of '${specifier}', which ${target ? 'does not parse' : 'was not found'}`);
  const exported = findExport(target, path[0] ?? '');
  if (!exported) return inCommonJs(target, withoutDefault);
  const { script: owner, found } = exported;
  return 'node' in found ? resolve(owner, found.node, path.slice(1)) : inModule(owner, found, path.slice(1));
}

/** The members that lead from the value of a declaration to one name in its pattern. */
function pathInPattern(script: Script, id: Node, pattern: Node): Path | undefined {
  if (id === pattern) return [];
  const property = script.scopes.parent(id);
  const key = property.type === 'Property' ? keyOf(property) : undefined;
  const outer = key === undefined ? undefined : pathInPattern(script, script.scopes.parent(property), pattern);
  return outer && [...outer, key as string];
}

function inDeclaration(script: Script, binding: Binding, path: Path): Meaning | undefined {
  const { name, declarations, scope } = binding;
  const [declaration] = declarations;
  if (name === 'exports' && !declaration) return inCommonJs(script, path);
  if (name === 'module' && !declaration && path[0] === 'exports') return inCommonJs(script, path.slice(1));
  if (!declaration) return { kind: 'global', name: [name, ...path].join('.') };
  const { id, node } = declaration;
  if (isErasedDeclaration(script, node))
    throw new Unsupported(
      `'${name}', which is declared only for the type checker`,
      undefined,
      'import or define its value',
    );
  const foreign = importOf(script, node);
  if (foreign) return inModule(script, foreign, path);
  if (node.type !== 'VariableDeclarator') return resolve(script, node, path);
  const prefix = pathInPattern(script, id, node.id);
  const around = script.scopes.parent(script.scopes.parent(node));
  if (!node.init || !prefix || (around !== scope && around.type !== 'ExportNamedDeclaration'))
    throw new Unsupported(`the outer variable '${name}'`, undefined, AS_PARAMETER);
  const meaning = resolve(script, node.init, [...prefix, ...path]);
  return prefix.length > 0 && path.length === 0 ? takenOff(meaning) : meaning;
}

const MAX_DEPTH = 100;
let depth = 0;
const resolved = perScript(() => new Map<Binding, Map<string, Meaning | undefined | 'in progress'>>());

export function resolveBinding(script: Script, binding: Binding, path: Path = []): Meaning | undefined {
  const { fault } = loadFaultOf(script);
  if (fault) throw fault;
  const known = resolved(script).get(binding) ?? new Map();
  resolved(script).set(binding, known);
  const key = JSON.stringify(path);
  if (known.get(key) === 'in progress') throw new Unsupported(`'${binding.name}', which is defined by itself`);
  if (known.has(key)) return known.get(key);
  if (script.isReassigned(binding))
    throw new Unsupported(`the outer variable '${binding.name}', which is assigned again`, undefined, AS_PARAMETER);
  if (depth >= MAX_DEPTH) throw new Unsupported(`a chain of more than ${MAX_DEPTH} names`);
  known.set(key, 'in progress');
  depth++;
  try {
    const meaning = inDeclaration(script, binding, path);
    if (meaning) ensureUnchanged(script, binding, path, meaning);
    known.set(key, meaning);
    return meaning;
  } catch (thrown) {
    known.delete(key);
    throw thrown;
  } finally {
    depth--;
  }
}

/** The value of the member of a class or an object literal, if no other part of it could define that member. */
function definedMember(owner: Syntax.Class | Syntax.ObjectExpression, name: string): Node | undefined {
  const parts: Node[] = isClass(owner)
    ? owner.body.body.filter((part) => 'static' in part && part.static)
    : owner.properties;
  if (parts.some((part) => !('key' in part && 'computed' in part) || keyOf(part) === undefined)) return undefined;
  const named = parts.filter((part) => {
    const isSignature = part.type === 'MethodDefinition' && !part.value.body;
    return 'key' in part && 'computed' in part && keyOf(part) === name && !isSignature;
  });
  const [part] = named;
  if (named.length !== 1 || !part || name === '__proto__') return undefined;
  if ('kind' in part && part.kind !== 'init' && part.kind !== 'method') return undefined;
  if ('decorators' in part && part.decorators?.length) return undefined;
  return /^(Property|(Method|Property)Definition)$/.test(part.type)
    ? ((part as { value?: Node }).value ?? undefined)
    : undefined;
}

/** A static field that has not been reached yet is `undefined`. */
function mayReadLaterField(script: Script, { body }: Syntax.Class, value: Node): boolean {
  const later = body.body.flatMap((part) =>
    part.type === 'PropertyDefinition' && part.static && part.start > value.start ? [keyOf(part)] : [],
  );
  if (later.length === 0 || isFunction(bare(value))) return false;
  return nodesIn(value, false).some((node) =>
    node.type === 'MemberExpression'
      ? later.includes(keyOf(node))
      : node.type === 'CallExpression' && !script.globalName(node.callee),
  );
}

function inLiteral(script: Script, node: Syntax.Class | Syntax.ObjectExpression, path: Path): Meaning | undefined {
  const member = path[0] === undefined ? undefined : definedMember(node, path[0]);
  if (isClass(node) && node.decorators.length > 0) throw script.refusal(node, 'a class with a decorator');
  if (isClass(node) && path.length === 0) return { kind: 'class', script, node };
  if (isClass(node) && !member) throw new Unsupported(`the member '${path[0]}', which is no plain static one`);
  if (isClass(node) && member && mayReadLaterField(script, node, member))
    throw script.refusal(member, 'a static field that may read a later one', 'declare it after the others');
  const meaning = member ? resolve(script, member, path.slice(1)) : inValue(constantOf(script, node), path);
  if (meaning) ensureUnchanged(script, node, path, meaning);
  return meaning;
}

function inThis(script: Script, node: Node, path: Path): Meaning | undefined {
  const owner = ownerOfThis(script, node);
  const holder = owner && script.placeOf(owner).parent;
  const id = holder?.type === 'VariableDeclarator' ? holder.id : isClass(owner) ? owner.id : undefined;
  if (id?.type !== 'Identifier') throw script.refusal(node, "'this'", AS_PARAMETER);
  const binding = script.scopes.bindingOf(id);
  const subclass = binding.references.map((reference) => script.placeOf(reference).parent).find(isClass);
  if (subclass)
    throw script.refusal(node, `'this' in a class that is extended`, `write ${id.name} in the place of 'this'`);
  return resolveBinding(script, binding, path);
}

/**
 * What an expression outside all functions means, or a member of it. It gives nothing if the path leads into a value,
 * as the `length` of an array does, and throws `Unsupported` if the meaning could change.
 */
export function resolve(script: Script, expression: Node, path: Path = []): Meaning | undefined {
  const node = bare(expression);
  const [name, ...rest] = path;
  if (node.type === 'Identifier') {
    const binding = script.scopes.bindingOf(node);
    const [declared] = binding.declarations;
    const isEarly = binding.kind === 'var' && declared?.id !== node && node.start < (declared?.node.end ?? 0);
    const isEvaluated = !script.isInFunction(node) && script.scopes.parent(node).type !== 'ExportSpecifier';
    if (isEarly && isEvaluated) throw script.refusal(node, `'${node.name}' before its declaration`);
    return resolveBinding(script, binding, path);
  }
  if (node.type === 'ThisExpression') return inThis(script, node, path);
  if (isClass(node) || node.type === 'ObjectExpression') return inLiteral(script, node, path);
  if (isFunction(node)) {
    const unit = unitsOf(script).get(node);
    if (unit && name === undefined) return { kind: 'function', unit };
    throw script.refusal(node, name === undefined ? 'a function without a name' : `the member '${name}' of a function`);
  }
  const key = node.type === 'MemberExpression' ? keyOf(node) : undefined;
  if (node.type === 'MemberExpression' && key !== undefined) {
    const meaning = resolve(script, node.object, [key, ...path]);
    if (meaning || script.isInFunction(node)) return path.length === 0 ? takenOff(meaning) : meaning;
  }
  if (node.type === 'TSEnumMember') return inValue({ kind: 'value', value: enumMemberOf(script, node) }, path);
  if (node.type === 'TSEnumDeclaration' || node.type === 'TSModuleDeclaration') {
    const found =
      node.type === 'TSEnumDeclaration'
        ? { node: script.scopes.declaredIn(node.body).find((member) => member.name === name)?.declarations[0]?.node }
        : exportsIn(node.body?.body ?? []).get(name ?? '');
    if (found && 'node' in found && found.node) return resolve(script, found.node, rest);
    throw new Unsupported(`'${[script.text(node.id), ...path].join('.')}' as a value`);
  }
  if (node.type === 'CallExpression' && node.arguments.length === 1) {
    const [callee, argument] = [script.globalName(node.callee), node.arguments[0] as Node];
    if (callee === 'Object.freeze' && resolve(script, node.callee)) return resolve(script, argument, path);
    if (callee === 'require' && argument.type === 'Literal' && typeof argument.value === 'string')
      return inModule(script, { specifier: argument.value, name: '*' }, path);
  }
  return inValue(constantOf(script, node), path);
}
