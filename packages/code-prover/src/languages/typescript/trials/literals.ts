import type { Entry, Value } from '@isl-lang/input-gen/internal/values';
import { parseJavaScript } from '@isl-lang/source-syntax/javascript';
import { NoModel } from '../../../trials/values.js';
import { bare, keyOf, type Node } from '../source/syntax.js';

const GLOBALS = new Map<string, Value>([
  ['undefined', undefined],
  ['NaN', Number.NaN],
  ['Infinity', Number.POSITIVE_INFINITY],
]);

function notLiteral(): never {
  throw new NoModel();
}

function itemsOf(node: Node | null | undefined): Value[] {
  if (!node) return [];
  return node.type === 'ArrayExpression'
    ? node.elements.map((item) => literalValue(item ?? notLiteral()))
    : notLiteral();
}

function constructed(name: string, [first, ...others]: readonly Node[]): Value {
  if (name === 'Set') return { kind: 'set', items: itemsOf(first) };
  if (name === 'Map') {
    const pairs = first?.type === 'ArrayExpression' ? first.elements.map(itemsOf) : first ? notLiteral() : [];
    return { kind: 'map', entries: pairs.map(([key, value]): Entry => [key, value]) };
  }
  const given =
    name === 'Date' && first?.type === 'Literal' && others.length === 0 ? new Date(first.value as string) : undefined;
  if (name === 'Date') return { kind: 'atom', type: 'Date', text: given?.toJSON() ?? notLiteral() };
  return {
    kind: 'instance',
    name,
    entries: (first ? [first, ...others] : []).map((arg, at): Entry => [`${at}`, literalValue(arg)]),
  };
}

/** Reads a value that is written out, and runs nothing. Throws `NoModel`. */
export function literalValue(written: Node): Value {
  const node = bare(written);
  switch (node.type) {
    case 'Literal':
      return 'regex' in node ? notLiteral() : node.value;
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? (node.quasis[0]?.value.cooked ?? '') : notLiteral();
    case 'Identifier':
      return GLOBALS.has(node.name) ? GLOBALS.get(node.name) : notLiteral();
    case 'UnaryExpression': {
      const size = node.operator === '-' ? literalValue(node.argument) : undefined;
      return typeof size === 'number' || typeof size === 'bigint' ? -size : notLiteral();
    }
    case 'ArrayExpression':
      return { kind: 'list', items: itemsOf(node) };
    case 'ObjectExpression':
      return {
        kind: 'object',
        entries: node.properties.map(
          (part): Entry =>
            part.type === 'Property' ? [keyOf(part) ?? notLiteral(), literalValue(part.value)] : notLiteral(),
        ),
      };
    case 'NewExpression':
      return node.callee.type === 'Identifier' ? constructed(node.callee.name, node.arguments) : notLiteral();
    default:
      return notLiteral();
  }
}

/** Throws `NoModel`. */
export function literalArguments(text: string): Value[] {
  const [statement] = parseJavaScript('example.ts', `[${text}\n]`).program.body;
  return statement?.type === 'ExpressionStatement' ? itemsOf(statement.expression) : notLiteral();
}
