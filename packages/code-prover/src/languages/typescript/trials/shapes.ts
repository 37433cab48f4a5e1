import { type Field, NO_VALUES, type Shape, type Value } from '@isl-lang/input-gen/internal/values';
import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { Unsupported } from '../../../ir/unsupported.js';
import { shapeOfType } from '../../../trials/values.js';
import { findExport, importOf } from '../source/imports.js';
import type { Script } from '../source/script.js';
import { isClass, keyOf, type Node } from '../source/syntax.js';
import { typeFrom } from '../types/annotations.js';
import { parseType, typedefsOf } from '../types/jsdoc.js';
import { hasOmissions } from '../types/unions.js';

interface Place {
  script: Script;
  from: Node;
  /** What the parameters of the generic type around it stand for. */
  given?: ReadonlyMap<string, Shape>;
  /** The declarations that are being expanded. */
  open?: readonly (Node | string)[];
}

const MAX_NESTING = 3;
const MAX_DEPTH = 10;
const constant = (value: Value): Shape => ({ kind: 'constant', value });
const DATES = [
  '2024-01-01',
  '2024-01-31',
  '2024-02-29T23:59:59.999Z',
  '2024-03-01',
  '2024-06-15T08:30:00Z',
  '2023-12-31T12:00:00Z',
  '1970-01-01',
];
const DATE: Shape = {
  kind: 'union',
  options: DATES.map((text) => constant({ kind: 'atom', type: 'Date', text: new Date(text).toJSON() })),
};
/** Code that is generic in a type must also work on this one. */
const ANY_ONE: Shape = { kind: 'number', only: 'whole' };

function undrawable(): never {
  throw new Unsupported('a type whose values cannot be drawn');
}

/** For enums, mapped types and the like, which the prover's own reader knows. */
function modelled({ script, from }: Place, node: Node): Shape {
  const type = typeFrom({ script, from }, node);
  return hasOmissions(type) ? undrawable() : shapeOfType(type);
}

function fieldsIn(place: Place, members: readonly Node[]): Field[] {
  return members.flatMap((member): Field[] => {
    const isOptional = 'optional' in member && Boolean(member.optional);
    try {
      if (member.type !== 'TSPropertySignature' || !member.typeAnnotation) return undrawable();
      return [{ name: keyOf(member) ?? undrawable(), shape: shapeFrom(place, member.typeAnnotation), isOptional }];
    } catch (thrown) {
      if (thrown instanceof Unsupported && isOptional) return [];
      throw thrown;
    }
  });
}

function objectShape(place: Place, members: readonly Node[], bases: readonly Shape[] = []): Shape {
  const [only, other] = members;
  if (
    only?.type === 'TSIndexSignature' &&
    !other &&
    only.parameters[0]?.typeAnnotation.typeAnnotation.type === 'TSStringKeyword'
  )
    return { kind: 'lookup', container: 'object', key: { kind: 'text' }, value: shapeFrom(place, only.typeAnnotation) };
  const inherited = bases.flatMap((base) =>
    base.kind === 'record' && base.container === 'object' ? base.fields : undrawable(),
  );
  const fields = new Map([...inherited, ...fieldsIn(place, members)].map((field) => [field.name, field]));
  return { kind: 'record', container: 'object', fields: [...fields.values()] };
}

/** The arguments of its constructor. */
export function instanceShape(place: Place, { id, body, superClass, abstract }: Syntax.Class): Shape {
  const creator = body.body.find(
    (member) => member.type === 'MethodDefinition' && member.kind === 'constructor' && member.value.body,
  );
  if (!id || abstract || (superClass && !creator)) return undrawable();
  const fields = (creator?.type === 'MethodDefinition' ? creator.value.params : []).map((each, at): Field => {
    const parameter = each.type === 'TSParameterProperty' ? each.parameter : each;
    const { typeAnnotation, optional } = (
      parameter.type === 'AssignmentPattern' ? parameter.left : parameter
    ) as Syntax.BindingIdentifier;
    const absent = optional || parameter.type === 'AssignmentPattern' ? [constant(undefined)] : [];
    const present =
      typeAnnotation && parameter.type !== 'RestElement'
        ? [shapeFrom(place, typeAnnotation)]
        : absent.length > 0
          ? []
          : undrawable();
    return { name: `${at}`, shape: { kind: 'union', options: [...present, ...absent] } };
  });
  return { kind: 'record', container: 'instance', name: id.name, fields };
}

function builtIn(name: string, [first, second]: readonly Shape[]): Shape | undefined {
  if (name === 'Date') return DATE;
  if (!first) return undefined;
  if (/^(?:Array|ReadonlyArray|Iterable|ArrayLike)$/.test(name))
    return { kind: 'many', container: 'list', item: first };
  if (/^(?:Readonly)?Set$/.test(name)) return { kind: 'many', container: 'set', item: first };
  if (/^(?:Readonly)?Map$/.test(name) && second) return { kind: 'lookup', container: 'map', key: first, value: second };
  if (name === 'Record' && second && first.kind === 'text')
    return { kind: 'lookup', container: 'object', key: first, value: second };
  if (name === 'Partial' && first.kind === 'record')
    return { ...first, fields: first.fields.map((field) => ({ ...field, isOptional: true })) };
  return name === 'Readonly' ? first : undefined;
}

function declared(place: Place, declarations: readonly Node[], args: readonly Shape[]): Shape | undefined {
  const { script, open = [] } = place;
  const [node] = declarations as [Node];
  if (open.filter((each) => each === node).length >= MAX_NESTING || open.length > MAX_DEPTH) return NO_VALUES;
  const parameters = ('typeParameters' in node && node.typeParameters?.params) || [];
  const given = new Map(args.map((arg, at) => [parameters[at]?.name.name ?? '', arg]));
  const inner = { script, from: node, given, open: [...open, node] };
  const foreign = importOf(script, node);
  const target = foreign && script.imported(foreign.specifier);
  const exported = target && findExport(target, foreign.name);
  if (exported && 'node' in exported.found && exported.found.node.type === 'Identifier')
    return named({ ...inner, script: exported.script, from: exported.found.node }, exported.found.node.name, args);
  if (node.type === 'TSTypeAliasDeclaration') return shapeFrom(inner, node.typeAnnotation);
  if (node.type === 'TSTypeParameter') return node.constraint ? shapeFrom(inner, node.constraint) : ANY_ONE;
  if (isClass(node)) return instanceShape(inner, node);
  if (!declarations.every((part) => part.type === 'TSInterfaceDeclaration')) return undefined;
  const bases = declarations
    .flatMap((part) => part.extends)
    .map(({ expression, typeArguments }) => {
      const inherited = typeArguments?.params.map((each) => shapeFrom(inner, each)) ?? [];
      return (expression.type === 'Identifier' && named(inner, expression.name, inherited)) || undrawable();
    });
  return objectShape(
    inner,
    declarations.flatMap((part) => part.body.body),
    bases,
  );
}

function named(place: Place, name: string, args: readonly Shape[]): Shape | undefined {
  const { script, from, given, open = [] } = place;
  const [declarations, typedef] = [script.scopes.lookUpType(name, from), typedefsOf(script).get(name)];
  if (given?.has(name)) return given.get(name);
  if (declarations.length > 0) return declared(place, declarations, args);
  if (!typedef) return builtIn(name, args);
  return open.filter((each) => each === name).length >= MAX_NESTING
    ? NO_VALUES
    : shapeFrom({ ...place, open: [...open, name] }, parseType(typedef));
}

function tupleShape(place: Place, { elementTypes }: Syntax.TSTupleType): Shape {
  const isOptional = (each: Node): boolean =>
    each.type === 'TSOptionalType' || (each.type === 'TSNamedTupleMember' && each.optional);
  const items = elementTypes.map((each) =>
    shapeFrom(place, each.type === 'TSNamedTupleMember' ? each.elementType : each),
  );
  return { kind: 'row', container: 'list', items, required: elementTypes.filter((each) => !isOptional(each)).length };
}

/** Wider than what can be proved: dates, maps, sets, mixed unions and recursive types too. Throws `Unsupported`. */
export function shapeFrom(place: Place, node: Node): Shape {
  const inner = (part: Node): Shape => shapeFrom(place, part);
  switch (node.type) {
    case 'TSTypeAnnotation':
    case 'TSParenthesizedType':
    case 'TSOptionalType':
      return inner(node.typeAnnotation);
    case 'TSTypeOperator':
      return node.operator === 'readonly' ? inner(node.typeAnnotation) : modelled(place, node);
    case 'TSArrayType':
      return { kind: 'many', container: 'list', item: inner(node.elementType) };
    case 'TSTupleType':
      return tupleShape(place, node);
    case 'TSUnionType':
      return { kind: 'union', options: node.types.map(inner) };
    case 'TSTypeLiteral':
      return objectShape(place, node.members);
    case 'TSTypeReference':
      return (
        (node.typeName.type === 'Identifier' &&
          named(place, node.typeName.name, node.typeArguments?.params.map(inner) ?? [])) ||
        modelled(place, node)
      );
    default:
      return modelled(place, node);
  }
}
