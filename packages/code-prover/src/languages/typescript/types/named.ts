import type { Syntax } from '@isl-lang/source-syntax/javascript';
import type { Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { enumMemberOf } from '../names/constants.js';
import { type Foreign, findExport, importOf } from '../source/imports.js';
import { perScript, type Script } from '../source/script.js';
import { bare, isClass, keyOf, type Node, nodesIn } from '../source/syntax.js';
import { dottedName, fieldsOf, type TypeScope, typeFrom, USE_PLAIN_TYPES } from './annotations.js';
import { parseType, templatesOf, typedefsOf } from './jsdoc.js';
import { literalTypeOf } from './of-values.js';
import { NEVER } from './shapes.js';
import { membersOf, recordOf, unionOf } from './unions.js';
import { UTILITY_TYPES } from './utilities.js';

/** Types that name each other are expanded this deep, and fields beyond that are not modelled. */
const MAX_DEPTH = 12;
const MAX_EXPANSIONS = 2000;
let expansions = 0;

function entering(scope: TypeScope, declaration: Node | string, name: string): TypeScope {
  const { script, hasChosenArguments, open = [] } = scope;
  expansions = open.length === 0 ? 0 : expansions + 1;
  if (open.includes(declaration)) throw new Unsupported(`the recursive type ${name}`);
  if (open.length >= MAX_DEPTH || expansions > MAX_EXPANSIONS) throw new Unsupported(`the deeply nested type ${name}`);
  return {
    script,
    hasChosenArguments,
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
  const members = parts.map((part) => {
    const inner = withArguments(entering(scope, part, part.id.name), part.typeParameters?.params, args);
    const inherited = part.extends.flatMap(({ expression, typeArguments }) => {
      const given = typeArguments?.params.map((argument) => typeFrom(inner, argument)) ?? [];
      const base = namedType(inner, dottedName(expression), given);
      if (base.kind !== 'record' || base.isTuple) throw new Unsupported('an interface that extends no plain object');
      return membersOf(base);
    });
    return { inherited, own: fieldsOf(inner, part.body.body) };
  });
  return recordOf([...members.flatMap(({ inherited }) => inherited), ...members.flatMap(({ own }) => own)]);
}

export function enumMembers(script: Script, { body }: Syntax.TSEnumDeclaration): [string, Type][] {
  return body.members.map((member) => [
    keyOf({ key: member.id, computed: false }) ?? '',
    literalTypeOf(enumMemberOf(script, member)),
  ]);
}

/** Whether a `declare module` of the file adds to a type of this name. */
function isAugmented({ tree }: Script, name: string): boolean {
  return tree.program.body.some(
    (node) =>
      node.type === 'TSModuleDeclaration' &&
      node.id.type === 'Literal' &&
      nodesIn(node, false).some(
        (part) =>
          (part.type === 'TSInterfaceDeclaration' || part.type === 'TSEnumDeclaration') && part.id.name === name,
      ),
  );
}

function foreignType(scope: TypeScope, { specifier, name }: Foreign, members: string[], args: readonly Type[]): Type {
  const [first = '', ...rest] = name === '*' ? members : [name, ...members];
  if (isAugmented(scope.script, first))
    throw new Unsupported(`the type ${first}, which a declare module adds to`, undefined, 'declare it in one place');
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
    const areFlags = declaration.body.members.some(({ initializer }) => {
      const value = initializer && bare(initializer);
      return value?.type === 'BinaryExpression' && /^(<<|\||\*\*)$/.test(value.operator);
    });
    // Such a type also holds every combination of its members.
    if (areFlags && members.length === 0)
      throw new Unsupported(`the enum ${name}, whose members are flags`, undefined, 'use number, with a requires');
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
  if (templatesOf(script).has(name) && !/\.[cm]?tsx?$/i.test(script.source.location))
    throw new Unsupported(`the @template ${name}`, undefined, 'write the type without it');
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
