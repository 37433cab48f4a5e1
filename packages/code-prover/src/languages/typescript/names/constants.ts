import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { literal } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { isScalar, type Type } from '../../../ir/types.js';
import { partsOf } from '../../../ir/walk.js';
import { Context } from '../lower/context.js';
import { lower, lowerAs } from '../lower/expressions.js';
import { perScript, type Script } from '../source/script.js';
import { bare, isErased, keyOf, type Node } from '../source/syntax.js';
import { declaredTypeOf } from '../types/declared.js';
import { exact } from '../types/shapes.js';
import type { Meaning } from './resolve.js';
import { ensureBuiltIn } from './stability.js';

const constants = perScript(() => new Map<Node, Meaning>());

/** Counted with every repetition, since constants that name each other twice grow exponentially. */
const MAX_SIZE = 50_000;
const sizes = new WeakMap<Expr, number>();

function sizeOf(value: Expr): number {
  const size = sizes.get(value) ?? partsOf(value).reduce((sum, part) => sum + sizeOf(part), 1);
  sizes.set(value, size);
  return size;
}

function annotationFor(script: Script, value: Node): Type | undefined {
  const parent = script.scopes.parent(value);
  if (isErased(parent) || parent.type === 'CallExpression') return annotationFor(script, parent);
  return parent.type === 'VariableDeclarator' ? declaredTypeOf(script, parent) : undefined;
}

/** `new Set([…])` or `new Map([…])` of scalars. */
function collectionOf(context: Context, node: Node): Meaning | undefined {
  if (node.type !== 'NewExpression') return undefined;
  const [name, [list]] = [context.script.globalName(node.callee), node.arguments];
  if ((name !== 'Set' && name !== 'Map') || !list) return undefined;
  ensureBuiltIn(context.script, [name, 'prototype', 'has']);
  ensureBuiltIn(context.script, [name, 'prototype', 'get']);
  const entries = lower(context, list);
  const refusal = context.refusal(node, `a ${name} that is not written out as a list of scalars`);
  if (entries.kind !== 'array') throw refusal;
  const column = (at: number): Expr[] =>
    entries.items.map((entry) => {
      const parts = entry.kind === 'array' ? entry.items : entry.kind === 'record' ? [...entry.fields.values()] : [];
      const part = name === 'Set' ? entry : parts[at];
      if (!part || !isScalar(part.type)) throw refusal;
      return part;
    });
  return { kind: 'collection', keys: column(0), values: name === 'Map' ? column(1) : undefined };
}

/** An annotated literal is still known to have no other keys than it shows. */
function asDeclared(context: Context, node: Node, declared: Type): Expr {
  const value = lowerAs(context, node, declared);
  const { type } = value;
  if (node.type !== 'ObjectExpression' || type.kind !== 'record') return value;
  const isComplete = node.properties.every((part) => part.type === 'Property' && type.fields.has(keyOf(part) ?? ''));
  return isComplete ? { ...value, type: exact({ ...type }) } : value;
}

/** The value of an expression that is evaluated when the file is loaded. */
export function constantOf(script: Script, expression: Node): Meaning {
  const node = bare(expression);
  const known = constants(script).get(node);
  if (known) return known;
  const context = new Context(script, { isLoading: true });
  const declared = annotationFor(script, node);
  const meaning = collectionOf(context, node) ?? {
    kind: 'value',
    value: declared ? asDeclared(context, node, declared) : lower(context, node),
  };
  if (meaning.kind === 'value' && sizeOf(meaning.value) > MAX_SIZE) throw script.refusal(node, 'a constant this large');
  constants(script).set(node, meaning);
  return meaning;
}

export function enumMemberOf(script: Script, member: Syntax.TSEnumMember): Expr {
  const { members } = script.scopes.parent(member) as Syntax.TSEnumBody;
  const position = members.indexOf(member);
  const from = members.findLastIndex(({ initializer }, at) => at <= position && initializer);
  const { initializer } = members[from] ?? {};
  const isAmbient = (script.scopes.parent(script.scopes.parent(member)) as Syntax.TSEnumDeclaration).declare;
  if (!initializer && !isAmbient) return literal(position);
  const first = initializer && constantOf(script, initializer);
  if (first?.kind === 'value' && first.value.kind === 'literal') {
    if (from === position) return first.value;
    if (Number.isSafeInteger(first.value.value)) return literal((first.value.value as number) + position - from);
  }
  throw script.refusal(member, 'an enum member without a constant value');
}
