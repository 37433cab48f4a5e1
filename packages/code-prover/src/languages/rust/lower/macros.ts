import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { not } from '../../../ir/build.js';
import { descendantsOf, type Node, part } from '../../compiled/file.js';
import { PANICS, reparsed, segmentsOf } from '../source/syntax.js';
import { typed, unsized, type Value } from '../types/types.js';
import { type Context, NOTHING } from './context.js';
import { reject } from './exits.js';
import { checkDerived, relate } from './operators.js';

/** Inference knows a hole by its node, so each pass must get the same ones. */
const parsed = new WeakMap<Node, Node>();

function contentOf(context: Context, node: Node, frame: 'list' | 'match' = 'list'): Node {
  const content = parsed.get(node) ?? reparsed(context.crate.parse, node, frame);
  parsed.set(node, content);
  if (descendantsOf(content).some(({ type }) => type === 'attribute_item'))
    context.refuse(node, 'an attribute inside a macro');
  return content;
}

/** Nothing, unless it can only be the standard library's. */
export function macroName({ crate, scope }: Context, node: Node): string | undefined {
  const name = segmentsOf(part(node, 'macro'))
    .join('::')
    .replace(/^(?:::)?(?:std|core)::/, '');
  return crate.hasMacro(name) || scope.importsMacro(name) ? undefined : name;
}

/** The arguments after the format string are evaluated, and may overflow. */
export function lowerFormat(context: Context, node: Node, skipped = 0): void {
  for (const argument of childrenOf(contentOf(context, node)).slice(skipped)) {
    const value = argument.type === 'assignment_expression' ? part(argument, 'right') : argument;
    // It makes its argument a usize.
    if (value.type.endsWith('string_literal') && /\{[^{}]*:[^{}]*[\w.][$*]/.test(value.text))
      context.refuse(value, 'a width or a precision that is an argument');
    if (!/(?:string|char)_literal$/.test(value.type)) context.discard(context.value(value));
  }
}

function lowerAssertion(context: Context, node: Node, name: string): Value {
  const count = name.endsWith('assert') ? 1 : 2;
  const operands = childrenOf(contentOf(context, node)).slice(0, count);
  if (operands.length < count) context.refuse(node, `${name}! without its arguments`);
  const [a, b] = count === 2 ? context.values(operands) : [];
  const holds =
    a && b ? relate(context, name.endsWith('eq') ? '==' : '!=', a, b) : context.condition(operands[0] as Node);
  context.flow.branch(not(holds), () => {
    lowerFormat(context, node, count);
    reject(context, node, 'panic');
  });
  return NOTHING;
}

export function lowerMacro(context: Context, node: Node): Value {
  const name = macroName(context, node) ?? '';
  if (name === 'matches') return context.value(contentOf(context, node, 'match'));
  if (name === 'vec') {
    const content = contentOf(context, node);
    const { expr, type } = context.value(content);
    // Unlike an array, a Vec clones the item that it repeats.
    if (childOf(content, 'length')) checkDerived(type, 'Clone');
    return typed(expr, unsized(type));
  }
  if (!PANICS.test(name)) context.refuse(node, `the macro ${part(node, 'macro').text}!`);
  if (name.includes('assert')) return lowerAssertion(context, node, name);
  lowerFormat(context, node);
  return reject(context, node, 'panic');
}
