import { BOOL, FLOAT, INT, NOTHING, optional, type Scalar, STRING, type Type } from '../../../ir/types.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import type { Script } from '../source/script.js';
import { describe, keyOf, type Node } from '../source/syntax.js';
import { namedType } from './named.js';
import { typeOfValue } from './of-values.js';
import { ensureFixed, isChosenByCaller } from './parameters.js';
import { arrayOf, ensureSmall, NEVER, tupleOf, typeOfScalar } from './shapes.js';
import { intersectionOf, literalsOf, orRefusal, recordOf, unionOf } from './unions.js';
import { COMPUTED_KEY, indexed, keysOf, mayBeLeftOut } from './utilities.js';

/** Where a type is written. */
export interface TypeScope {
  script: Script;
  /** Names are looked up from here. */
  from: Node;
  /** What the parameters of the generic type around it stand for. */
  given?: ReadonlyMap<string, Type>;
  /** Some of those may depend on a type parameter of the function. */
  hasChosenArguments?: boolean;
  /** The declarations that are being expanded. */
  open?: readonly (Node | string)[];
}

export const USE_PLAIN_TYPES = 'use number, bigint, boolean, string, literal unions, and arrays and objects of these';

const KEYWORDS: Partial<Record<Node['type'], Type>> = {
  TSNumberKeyword: FLOAT,
  TSBigIntKeyword: INT,
  TSBooleanKeyword: BOOL,
  TSStringKeyword: STRING,
  TSNeverKeyword: NEVER,
  TSVoidKeyword: NOTHING,
  TSNullKeyword: { kind: 'optional', inner: NEVER, absences: ['null'], isAlwaysAbsent: true },
  TSUndefinedKeyword: { kind: 'optional', inner: NEVER, absences: ['undefined'], isAlwaysAbsent: true },
};

export function fieldsOf(scope: TypeScope, members: readonly Node[]): [string, Type | Unsupported][] {
  return members.flatMap((member): [string, Type | Unsupported][] => {
    if (member.type !== 'TSPropertySignature' && member.type !== 'TSMethodSignature')
      throw new Unsupported(`a type with ${describe(member)}`, undefined, USE_PLAIN_TYPES);
    const name = keyOf(member);
    if (name === undefined) return [[COMPUTED_KEY, new Unsupported('a computed key')]];
    // Every object inherits these, so one that is left out is not undefined.
    const isInherited = name in Object.prototype;
    const type = orRefusal(() => {
      if (member.type === 'TSMethodSignature' || !member.typeAnnotation || isInherited)
        throw new Unsupported('a method');
      const declared = typeFrom(scope, member.typeAnnotation);
      if (declared === NEVER && !member.optional) throw new Unsupported('the type never');
      return member.optional ? mayBeLeftOut(unionOf([declared, optional(NEVER, 'undefined')])) : declared;
    });
    return [[name, type]];
  });
}

function literalType(node: Node): Type {
  if (node.type === 'Literal' && node.value !== null && !('regex' in node)) return typeOfScalar(node.value);
  if (node.type === 'TemplateLiteral') return typeOfScalar(node.quasis[0]?.value.cooked ?? '');
  const isNegative = node.type === 'UnaryExpression' && node.operator === '-';
  if (isNegative && node.argument.type === 'Literal') return typeOfScalar(-(node.argument.value as number));
  throw new Unsupported('this literal type');
}

export function dottedName(node: Node): string[] {
  if (node.type === 'TSQualifiedName') return [...dottedName(node.left), node.right.name];
  if (node.type === 'MemberExpression') return [...dottedName(node.object), keyOf(node) ?? ''];
  if (node.type === 'Identifier') return [node.name];
  throw new Unsupported(describe(node));
}

/** A mapped type over such keys keeps the `?` of each field. */
function isKeyOf({ from }: TypeScope, keys: Node): boolean {
  const name = keys.type === 'TSTypeReference' && keys.typeName.type === 'Identifier' ? keys.typeName.name : undefined;
  const parameters = from.type === 'TSTypeAliasDeclaration' ? from.typeParameters?.params : undefined;
  return (parameters?.find((each) => each.name.name === name)?.constraint ?? keys).type === 'TSTypeOperator';
}

/** The argument of each that gives fewer values as it gets wider. */
const NARROWING_ARGUMENTS = new Map([
  ['Record', 0],
  ['Pick', 1],
  ['Exclude', 1],
]);

function instanceOf(scope: TypeScope, name: Node, args: readonly Node[] = [], specifier?: string): Type {
  const path = dottedName(name);
  ensureFixed(scope, args[NARROWING_ARGUMENTS.get(`${path}`) ?? -1]);
  const hasChosenArguments = scope.hasChosenArguments || args.some((arg) => isChosenByCaller(scope, arg));
  const types = args.map((arg) => ensureSmall(typeFrom(scope, arg)));
  return namedType({ ...scope, hasChosenArguments }, path, types, specifier);
}

export function typeFrom(scope: TypeScope, node: Node): Type {
  const inner = (part: Node): Type => ensureSmall(typeFrom(scope, part));
  const keyword = KEYWORDS[node.type];
  if (keyword) return keyword;
  switch (node.type) {
    case 'TSTypeAnnotation':
    case 'TSParenthesizedType':
      return inner(node.typeAnnotation);
    case 'TSLiteralType':
      return literalType(node.literal);
    case 'TSArrayType':
      return arrayOf(inner(node.elementType));
    case 'TSTupleType':
      return tupleOf(node.elementTypes.map(inner));
    case 'TSNamedTupleMember':
      if (node.optional) break;
      return inner(node.elementType);
    case 'TSUnionType':
      return unionOf(node.types.map(inner));
    case 'TSIntersectionType':
      return intersectionOf(node.types.map(inner));
    case 'TSTypeLiteral':
      return recordOf(fieldsOf(scope, node.members));
    case 'TSMappedType': {
      ensureFixed(scope, node.constraint);
      const [keys, { typeAnnotation: value }] = [literalsOf(inner(node.constraint)), node];
      if (!keys || !value || node.nameType || node.optional === '-' || isKeyOf(scope, node.constraint)) break;
      const fieldFor = (key: Scalar): Type => {
        const type = typeFrom({ ...scope, given: new Map(scope.given).set(node.key.name, typeOfScalar(key)) }, value);
        return node.optional ? mayBeLeftOut(type) : type;
      };
      return recordOf(keys.map((key) => [String(key), fieldFor(key)]));
    }
    case 'TSTypePredicate':
      return node.asserts ? NOTHING : BOOL;
    case 'TSIndexedAccessType':
      return indexed(inner(node.objectType), inner(node.indexType));
    case 'TSTypeOperator':
      if (node.operator === 'unique') break;
      if (node.operator === 'keyof') ensureFixed(scope, node.typeAnnotation);
      return node.operator === 'keyof' ? keysOf(inner(node.typeAnnotation)) : inner(node.typeAnnotation);
    case 'TSTypeQuery':
      return typeOfValue(scope, dottedName(node.exprName));
    case 'TSTypeReference':
      return instanceOf(scope, node.typeName, node.typeArguments?.params);
    case 'TSImportType':
      if (node.qualifier) return instanceOf(scope, node.qualifier, node.typeArguments?.params, node.source.value);
  }
  const word = /^TS(\w+)Keyword$/.exec(node.type)?.[1]?.toLowerCase();
  throw new Unsupported(word ? `the type ${word}` : describe(node), undefined, USE_PLAIN_TYPES);
}

/** A refusal is placed at `from`, since the nodes of a JSDoc type have no place of their own. */
export function annotatedType(script: Script, from: Node, annotation: () => Node): Type {
  return at(script.site(from), () => ensureSmall(typeFrom({ script, from }, annotation())));
}
