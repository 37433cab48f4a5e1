import type { Syntax } from '@isl-lang/source-syntax/javascript';
import type { Expr } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { enumMemberOf } from '../names/constants.js';
import { resolveBinding } from '../names/resolve.js';
import { type Foreign, findExport, importOf } from '../source/imports.js';
import { perScript, type Script } from '../source/script.js';
import { isClass, keyOf, type Node } from '../source/syntax.js';
import { dottedName, fieldsOf, type TypeScope, typeFrom, USE_PLAIN_TYPES } from './annotations.js';
import { parseType, typedefsOf } from './jsdoc.js';
import { arrayOf, isExact, NEVER, typeOfScalar } from './shapes.js';
import { membersOf, recordOf, unionOf } from './unions.js';
import { UTILITY_TYPES } from './utilities.js';

/** Types that name each other are expanded this deep, and fields beyond that are not modelled. */
const MAX_DEPTH = 12;
const MAX_EXPANSIONS = 2000;
let expansions = 0;

function entering(scope: TypeScope, declaration: Node | string, name: string): TypeScope {
  const { script, open = [] } = scope;
  expansions = open.length === 0 ? 0 : expansions + 1;
  if (open.includes(declaration)) throw new Unsupported(`the recursive type ${name}`);
  if (open.length >= MAX_DEPTH || expansions > MAX_EXPANSIONS) throw new Unsupported(`the deeply nested type ${name}`);
  return {
    script,
    from: typeof declaration === 'string' ? script.tree.program : declaration,
    open: [...open, declaration],
  };
}

function withArguments(scope: TypeScope, parameters: Syntax.TSTypeParameter[] = [], args: readonly Type[]): TypeScope {
  const given = new Map<string, Type>();
  for (const [at, parameter] of parameters.entries()) {
    const type = args[at] ?? (parameter.default && typeFrom({ ...scope, given }, parameter.default));
    if (type) given.set(parameter.name.name, type);
  }
  return { ...scope, given };
}

function interfaceType(scope: TypeScope, parts: Syntax.TSInterfaceDeclaration[], args: readonly Type[]): Type {
  return recordOf(
    parts.flatMap((part) => {
      const inner = withArguments(entering(scope, part, part.id.name), part.typeParameters?.params, args);
      const inherited = part.extends.flatMap(({ expression, typeArguments }) => {
        const given = typeArguments?.params.map((argument) => typeFrom(inner, argument)) ?? [];
        const base = namedType(inner, dottedName(expression), given);
        if (base.kind !== 'record' || base.isTuple) throw new Unsupported('an interface that extends no plain object');
        return membersOf(base);
      });
      return [...inherited, ...fieldsOf(inner, part.body.body)];
    }),
  );
}

function enumMembers(script: Script, { body }: Syntax.TSEnumDeclaration): [string, Type][] {
  return body.members.map((member) => [
    keyOf({ key: member.id, computed: false }) ?? '',
    literalTypeOf(enumMemberOf(script, member)),
  ]);
}

function foreignType(scope: TypeScope, { specifier, name }: Foreign, members: string[], args: readonly Type[]): Type {
  const [first = '', ...rest] = name === '*' ? members : [name, ...members];
  const script = scope.script.imported(specifier);
  if (!script) throw new Unsupported(`the type ${first} from '${specifier}'`, undefined, USE_PLAIN_TYPES);
  const { script: owner, found } = findExport(script, first) ?? { script, found: undefined };
  const inner = entering({ ...scope, script: owner }, `${owner.source.location} exports ${first}`, first);
  if (found && !('node' in found)) return foreignType(inner, found, rest, args);
  const local = found && 'id' in found.node ? found.node.id : found?.node;
  return namedType(inner, [local?.type === 'Identifier' ? local.name : first, ...rest], args);
}

function expand(
  scope: TypeScope,
  declarations: Node[],
  [name = '', ...members]: string[],
  args: readonly Type[],
): Type {
  const { script } = scope;
  const declaration = declarations[0] as Node;
  const foreign = importOf(script, declaration);
  if (foreign) return foreignType(scope, foreign, members, args);
  if (declarations.every((part) => part.type === 'TSInterfaceDeclaration'))
    return interfaceType(scope, declarations, args);
  if (declarations.some(isClass))
    throw new Unsupported(`an instance of the class ${name}`, undefined, 'take its fields as a plain object type');
  if (declarations.length > 1) throw new Unsupported(`the type ${name}, which is declared twice`);
  if (declaration.type === 'TSTypeAliasDeclaration') {
    const inner = withArguments(entering(scope, declaration, name), declaration.typeParameters?.params, args);
    return typeFrom(inner, declaration.typeAnnotation);
  }
  if (declaration.type === 'TSEnumDeclaration') {
    const chosen = enumMembers(script, declaration).filter(([member]) => member === (members[0] ?? member));
    return unionOf(chosen.map(([, type]) => type));
  }
  if (declaration.type === 'TSModuleDeclaration' && declaration.body && members.length > 0)
    return namedType({ ...scope, from: declaration.body }, members, args);
  if (declaration.type === 'TSTypeParameter' && declaration.constraint)
    return typeFrom(entering(scope, declaration, name), declaration.constraint);
  throw new Unsupported(`the type parameter ${name}`, undefined, `constrain it, as in <${name} extends number>`);
}

const expanded = perScript(() => new Map<Node, Type>());

/** With a `specifier`, the name is an export of that module. */
export function namedType(scope: TypeScope, path: string[], args: readonly Type[], specifier?: string): Type {
  if (specifier) return foreignType(scope, { specifier, name: '*' }, path, args);
  const { script, from, given, open } = scope;
  const [name = ''] = path;
  const argument = given?.get(name);
  if (argument) return argument;
  const declarations = script.scopes.lookUpType(name, from);
  const [declaration] = declarations;
  if (declaration && (open || args.length > 0 || path.length > 1)) return expand(scope, declarations, path, args);
  if (declaration) {
    const type = expanded(script).get(declaration) ?? expand(scope, declarations, path, args);
    expanded(script).set(declaration, type);
    return type;
  }
  const typedef = typedefsOf(script).get(name);
  if (typedef) return typeFrom(entering(scope, `${script.source.location} ${name}`, name), parseType(typedef));
  const [utility, [first, second = NEVER]] = [UTILITY_TYPES.get(name), args];
  if (utility && first) return utility(first, second);
  throw new Unsupported(`the type ${path.join('.')}`, undefined, USE_PLAIN_TYPES);
}

function literalTypeOf(value: Expr): Type {
  if (value.kind === 'literal' && value.value !== null && value.value !== undefined) return typeOfScalar(value.value);
  if (value.kind === 'array') return arrayOf(unionOf(value.items.map(literalTypeOf)));
  if (value.kind !== 'record' || value.type.kind !== 'record') return value.type;
  return { ...value.type, fields: new Map([...value.fields].map(([name, part]) => [name, literalTypeOf(part)])) };
}

/** An argument of a constant's type may have more fields than the constant. */
function inexact(type: Type): Type {
  if (type.kind === 'array') return arrayOf(inexact(type.element));
  return type.kind === 'record' && isExact(type)
    ? { ...type, fields: new Map([...type.fields].map(([name, part]) => [name, inexact(part)])) }
    : type;
}

/** `typeof NAME`, which has literal types only if the constant is a scalar or is declared `as const`. */
export function typeOfValue({ script, from }: TypeScope, [name = '', ...members]: string[]): Type {
  const binding = script.scopes.lookUp(name, from);
  const node = binding.declarations[0]?.node;
  if (node?.type === 'TSEnumDeclaration' && members.length === 0) return recordOf(enumMembers(script, node));
  const foreign = node && importOf(script, node);
  const target = foreign && script.imported(foreign.specifier);
  const exported = target && findExport(target, foreign.name);
  if (exported && exported.script !== script && 'node' in exported.found && exported.found.node.type === 'Identifier') {
    const { node: id } = exported.found;
    if (exported.script.scopes.bindingOf(id).kind !== 'import')
      return typeOfValue({ script: exported.script, from: id }, [id.name, ...members]);
  }
  const meaning = node?.type === 'VariableDeclarator' ? resolveBinding(script, binding, members) : undefined;
  if (meaning?.kind !== 'value' || node?.type !== 'VariableDeclarator')
    throw new Unsupported(`the type typeof ${name}`);
  if (node.id.typeAnnotation && members.length === 0) return typeFrom({ script, from: node }, node.id.typeAnnotation);
  let { init }: { init: Node | null } = node;
  while (init?.type === 'TSSatisfiesExpression') init = init.expression;
  const isConst = init?.type === 'TSAsExpression' && script.text(init.typeAnnotation) === 'const';
  const isLiteral = binding.kind === 'const' && init?.type === 'Literal';
  return isConst || isLiteral ? literalTypeOf(meaning.value) : inexact(meaning.value.type);
}
