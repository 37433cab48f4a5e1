import type { Expr } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { resolveBinding } from '../names/resolve.js';
import { findExport, importOf } from '../source/imports.js';
import type { Script } from '../source/script.js';
import { bare, isErased, keyOf, type Node, nodesIn } from '../source/syntax.js';
import { type TypeScope, typeFrom } from './annotations.js';
import { declaredTypeOf } from './declared.js';
import { enumMembers } from './named.js';
import { arrayOf, isExact, typeOfScalar } from './shapes.js';
import { orRefusal, recordOf, unionOf } from './unions.js';
import { indexed } from './utilities.js';

export function literalTypeOf(value: Expr): Type {
  if (value.kind === 'literal' && value.value !== null && value.value !== undefined) return typeOfScalar(value.value);
  if (value.kind === 'array') return arrayOf(unionOf(value.items.map(literalTypeOf)));
  if (value.kind === 'operation' && value.operator === 'array.concat') return unionOf(value.args.map(literalTypeOf));
  const { type } = value;
  if (value.kind === 'record' && type.kind === 'record')
    return { ...type, fields: new Map([...value.fields].map(([name, part]) => [name, literalTypeOf(part)])) };
  if (type.kind === 'optional') return type;
  // Its plain type would let in values that TypeScript does not.
  const refusal = new Unsupported('the type of a constant that is put together', undefined, 'write the type out');
  if (type.kind !== 'record' || type.isTuple) throw refusal;
  return recordOf([...type.fields.keys()].map((name) => [name, refusal]));
}

/** An argument of a constant's type may have more fields than the constant. */
function inexact(type: Type): Type {
  if (type.kind === 'array') return arrayOf(inexact(type.element));
  return type.kind === 'record' && isExact(type)
    ? { ...type, fields: new Map([...type.fields].map(([name, part]) => [name, inexact(part)])) }
    : type;
}

/** The `T` of `x as T` or `<T>x`. */
export function castIn(script: Script, node: Node): Node | 'const' | undefined {
  if (node.type !== 'TSAsExpression' && node.type !== 'TSTypeAssertion') return undefined;
  return script.text(node.typeAnnotation) === 'const' ? 'const' : node.typeAnnotation;
}

/** Follows an import to the file that declares the name. */
function origin(scope: TypeScope, name: string): { scope: TypeScope; name: string; node?: Node } {
  const { script, from } = scope;
  const node = script.scopes.lookUp(name, from).declarations[0]?.node;
  const foreign = node && importOf(script, node);
  const target = foreign && script.imported(foreign.specifier);
  const exported = target && findExport(target, foreign.name);
  const found = exported && exported.script !== script && 'node' in exported.found ? exported.found.node : undefined;
  const id = found && 'id' in found ? found.id : found;
  return exported && id?.type === 'Identifier' && exported.script.scopes.bindingOf(id).kind !== 'import'
    ? origin({ script: exported.script, from: id }, id.name)
    : { scope, name, node };
}

/** Whether TypeScript takes the value for its type, as it does not for `24 * 60` or for a name with an annotation. */
function isLiteral(script: Script, node: Node | null, isConst: boolean): boolean {
  if (!node) return false;
  const cast = castIn(script, node);
  if (isErased(node))
    return typeof cast !== 'object' && isLiteral(script, node.expression, isConst || cast === 'const');
  const inner = (part: Node | null): boolean => isLiteral(script, part, isConst);
  switch (node.type) {
    case 'Literal':
      return true;
    case 'TemplateLiteral':
      return isConst ? node.expressions.every(inner) : node.expressions.length === 0;
    case 'UnaryExpression':
      return node.operator === '-' && node.argument.type === 'Literal';
    case 'ArrayExpression':
      return isConst && node.elements.every(inner);
    case 'ObjectExpression':
      return isConst && node.properties.every((part) => inner(part.type === 'Property' ? part.value : part));
    case 'SpreadElement':
      return inner(node.argument);
    case 'MemberExpression':
      return keyOf(node) !== undefined && inner(node.object);
    case 'Identifier': {
      const { scope, node: declared } = origin({ script, from: node }, node.name);
      if (declared?.type !== 'VariableDeclarator')
        return declared?.type === 'TSEnumDeclaration' || script.globalName(node) === 'undefined';
      return !declared.id.typeAnnotation && isLiteral(scope.script, declared.init, false);
    }
    default:
      return false;
  }
}

function memberOf(whole: Type, path: readonly string[]): Type {
  return path.reduce((owner, name) => indexed(owner, typeOfScalar(name)), whole);
}

/** The type of the member of `node` at `path`, which has this value. A cast says more than the value does. */
function writtenType(scope: TypeScope, node: Node, path: readonly string[], value: Expr, isConst: boolean): Type {
  const { script } = scope;
  const cast = castIn(script, node);
  if (typeof cast === 'object') return memberOf(typeFrom(scope, cast), path);
  if (isErased(node)) return writtenType(scope, node.expression, path, value, isConst || cast === 'const');
  if (node.type === 'CallExpression' && node.arguments[0] && script.globalName(node.callee) === 'Object.freeze')
    return writtenType(scope, node.arguments[0], path, value, isConst);
  const parts = node.type === 'ObjectExpression' ? node.properties : undefined;
  if (parts?.every((part) => part.type === 'Property')) {
    const named = parts.findLast((part) => path.length > 0 && keyOf(part) === path[0]);
    if (named) return writtenType(scope, named.value, path.slice(1), value, isConst);
    if (path.length === 0 && value.kind === 'record' && value.fields.size === parts.length)
      return recordOf(
        [...value.fields].map(([name, field], at) => [
          name,
          orRefusal(() => writtenType(scope, parts[at]?.value as Node, [], field, isConst)),
        ]),
      );
  }
  if (isConst && isLiteral(script, node, true)) return literalTypeOf(value);
  const hasCast = nodesIn(node, false).some((each) => typeof castIn(script, each) === 'object');
  if (!hasCast && (!isConst || node.type === 'BinaryExpression')) return inexact(value.type);
  throw new Unsupported(`the type of ${script.text(node).slice(0, 60)}`, undefined, 'write the type out');
}

/** `typeof NAME`, which has literal types only if the constant is a scalar or is declared `as const`. */
export function typeOfValue(place: TypeScope, [written = '', ...members]: string[]): Type {
  const { scope, name, node } = origin(place, written);
  const { script, from } = scope;
  const binding = script.scopes.lookUp(name, from);
  if (node?.type === 'TSEnumDeclaration' && members.length === 0) {
    if (script.scopes.lookUpType(name, from).length === 1) return recordOf(enumMembers(script, node));
    throw new Unsupported(`the enum ${name}, which is declared twice`, undefined, 'declare it in one place');
  }
  const meaning = node?.type === 'VariableDeclarator' ? resolveBinding(script, binding, members) : undefined;
  if (meaning?.kind !== 'value' || node?.type !== 'VariableDeclarator' || !node.init)
    throw new Unsupported(`the type typeof ${name}`);
  const inner = { script, from: node };
  const declared = node.id.typeAnnotation ? typeFrom(inner, node.id.typeAnnotation) : declaredTypeOf(script, node);
  if (declared && node.id.type === 'Identifier') return memberOf(declared, members);
  const isConst = binding.kind === 'const' && bare(node.init).type === 'Literal';
  // The value of a name in a pattern is only a part of what is written.
  if (node.id.type !== 'Identifier') throw new Unsupported(`the type typeof ${name}`, undefined, 'write the type out');
  return writtenType(inner, node.init, members, meaning.value, isConst);
}
