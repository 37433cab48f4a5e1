import { isDeepStrictEqual } from 'node:util';
import { BOOL, FLOAT, INT, optional, type Scalar, STRING, type Type } from '../../../ir/types.js';
import { at, ifSupported, Unsupported } from '../../../ir/unsupported.js';
import { lowerExpression } from '../lower/expressions.js';
import { externalOf, meaningOf, outerScope } from '../lower/scope.js';
import { textIn } from '../syntax/literals.js';
import { childOf, childrenOf, type Node, part, unparenthesized } from '../syntax/nodes.js';
import { scalarOf } from '../values/basics.js';
import { absencesOf, arrayOf, innerOf, isNever, keyOf, NONE, partsOf, traitsOf, tupleOf } from '../values/types.js';
import type { PythonModule } from './module.js';

const PLAIN: Record<string, Type> = { int: INT, float: FLOAT, bool: BOOL, str: STRING };
const SUGGESTION =
  'use int, float, bool, str, list[T], tuple[…], Optional, Literal, an Enum, a dataclass, a NamedTuple or a TypedDict';
const MAX_DEPTH = 12;

function bare(node: Node): Node {
  return node.type === 'type' ? bare(part(node, 0)) : unparenthesized(node);
}

function genericIn(module: PythonModule, node: Node): { path?: string; parameters: Node[] } {
  if (node.type !== 'generic_type' && node.type !== 'subscript') return { parameters: [] };
  const parameters = node.type === 'subscript' ? childrenOf(node, 'subscript') : childrenOf(part(node, 1));
  return { path: externalOf(outerScope(module), part(node, 0)), parameters: parameters.map(bare) };
}

/** What `Required` or `NotRequired` says of a key of a TypedDict. */
export function requirednessOf(module: PythonModule, annotation: Node): boolean | undefined {
  const node = bare(annotation);
  const quoted = textIn(node);
  const { path = '', parameters } = genericIn(module, node);
  const wrapped = path === 'typing.Annotated' ? parameters[0] : undefined;
  const inner = quoted === undefined ? wrapped : module.file.expressionIn(quoted, node);
  return inner ? requirednessOf(module, inner) : { 'typing.Required': true, 'typing.NotRequired': false }[path];
}

function choicesOf(type: Type): readonly Scalar[] | undefined {
  return 'oneOf' in type ? type.oneOf : undefined;
}

/** Whether two types of one shape also have the same Literals in each part. */
function haveSameParts(a: Type, b: Type): boolean {
  const others = partsOf(b);
  return partsOf(a).every((own, at) => {
    const other = others[at] as Type;
    return isDeepStrictEqual(choicesOf(own), choicesOf(other)) && haveSameParts(own, other);
  });
}

function union(types: readonly Type[]): Type {
  const [first, ...rest] = types.map(innerOf).filter((type) => !isNever(type));
  if (!first) return NONE;
  if (rest.some((type) => keyOf(type) !== keyOf(first) || !haveSameParts(first, type)))
    throw new Unsupported('a union of different types', undefined, 'use one type, with or without None');
  const choices = [first, ...rest].map(choicesOf);
  const oneOf = choices.includes(undefined) ? undefined : [...new Set(choices.flat())];
  const inner = rest.length === 0 ? first : ({ ...first, oneOf } as Type);
  return types.some((type) => absencesOf(type).length > 0) ? optional(inner, 'null') : inner;
}

function literalType(module: PythonModule, node: Node): Type {
  if (node.type === 'none') return NONE;
  const value = lowerExpression(outerScope(module), node);
  const scalar = scalarOf(value);
  if (scalar === undefined) throw new Unsupported(`the Literal of ${node.text}`);
  const base = traitsOf(value.type).class || value.type.kind !== 'int' ? value.type : INT;
  return { ...base, oneOf: [scalar] as Scalar[] } as Type;
}

function genericType(module: PythonModule, node: Node, inner: (node: Node) => Type): Type | undefined {
  const { path, parameters } = genericIn(module, node);
  const [first, second] = parameters;
  if (!first) return undefined;
  switch (path?.replace(/^typing\./, '')) {
    case 'list':
    case 'List':
      return arrayOf(inner(first));
    case 'Sequence':
      return arrayOf(inner(first), 'sequence');
    case 'tuple':
    case 'Tuple':
      return second?.type === 'ellipsis' ? arrayOf(inner(first), 'tuple') : tupleOf(parameters.map(inner));
    case 'Optional':
      return union([inner(first), NONE]);
    case 'Union':
      return union(parameters.map(inner));
    case 'Literal':
      return union(parameters.map((each) => literalType(module, each)));
    case 'Annotated':
    case 'Final':
    case 'Required':
    case 'NotRequired':
      return inner(first);
    default:
      return undefined;
  }
}

function namedType(module: PythonModule, node: Node, depth: number): Type | undefined {
  const meaning = meaningOf(outerScope(module), node);
  if (meaning?.kind === 'class') return meaning.class.type;
  if (meaning?.kind === 'external') return Object.hasOwn(PLAIN, meaning.path) ? PLAIN[meaning.path] : undefined;
  if (meaning?.kind !== 'assigned' || meaning.position !== undefined) return undefined;
  const callee = childOf(meaning.node, 'function');
  const isNewType = callee && externalOf(outerScope(meaning.module), callee) === 'typing.NewType';
  return typeOf(meaning.module, isNewType ? part(part(meaning.node, 'arguments'), 1) : meaning.node, depth + 1);
}

/** Annotations are looked up in the module, so they must not use a name that a class or a type parameter hides. */
export function ensureNotHidden(module: PythonModule, annotation: Node): void {
  const used = annotation.text
    .replace(/Literal\[[^\]]*\]/g, (choices) => choices.replace(/"[^"]*"|'[^']*'/g, ''))
    .match(/(?<![.\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*/gu);
  const { file } = module;
  for (let above = file.parentOf(annotation); above; above = file.parentOf(above)) {
    const parameters = childOf(above, 'type_parameters');
    const members = above.type === 'class_definition' ? [...module.classAt(above).bindings] : [];
    const names = [
      ...(parameters ? childrenOf(parameters).flatMap(({ text }) => /[\p{L}\p{N}_]+/u.exec(text) ?? []) : []),
      ...members
        .filter(([, bindings]) =>
          bindings.some(({ by }) =>
            by.type === 'assignment' ? childOf(by, 'right') : by.type !== 'function_definition',
          ),
        )
        .map(([name]) => name),
    ];
    const hidden = names.find((name) => used?.includes(name));
    if (hidden)
      throw new Unsupported(
        `the type ${hidden}, which is a member of a class or a type parameter`,
        file.siteOf(annotation),
        'declare it at the top level of the file',
      );
  }
}

/** A default of None is a value that a parameter or a field may have, whatever its annotation says. */
export function withDefault(module: PythonModule, type: Type, initial: Node | undefined): Type {
  const node = initial && unparenthesized(initial);
  const isNamed = node?.type === 'identifier' || node?.type === 'attribute';
  const value = isNamed ? ifSupported(() => lowerExpression(outerScope(module), node)) : undefined;
  return node?.type === 'none' || (value && absencesOf(value.type).includes('null')) ? optional(type, 'null') : type;
}

export function typeOf(module: PythonModule, annotation: Node, depth = 0): Type {
  const node = bare(annotation);
  const inner = (each: Node): Type => typeOf(module, each, depth + 1);
  return at(module.file.siteOf(node), (): Type => {
    if (depth > MAX_DEPTH) throw new Unsupported('a type that is nested so deeply');
    if (node.type === 'none') return NONE;
    if (node.type === 'union_type' || (node.type === 'binary_operator' && node.children[1]?.type === '|'))
      return union(childrenOf(node).map((each) => typeOf(module, each, depth)));
    const quoted = textIn(node);
    const parsed = quoted === undefined ? undefined : module.file.expressionIn(quoted, node);
    const type = parsed ? inner(parsed) : (genericType(module, node, inner) ?? namedType(module, node, depth));
    if (!type) throw new Unsupported(`the type ${node.text}`, undefined, SUGGESTION);
    return type;
  });
}
