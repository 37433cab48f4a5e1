import { literal, read } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { optional } from '../../../ir/types.js';
import { type Meaning, resolve } from '../names/resolve.js';
import type { Binding } from '../source/scopes.js';
import type { Script } from '../source/script.js';
import { bare, isFunction, keyOf, type Node, type NodeOf } from '../source/syntax.js';
import { NEVER } from '../types/shapes.js';
import type { Context } from './context.js';
import { UNDEFINED } from './conversions.js';

const CONSTANTS = new Map<string, Expr>([
  ['undefined', UNDEFINED],
  ['NaN', literal(Number.NaN)],
  ['Infinity', literal(Infinity)],
  ...Object.entries({ Number, Math }).flatMap(([owner, members]) =>
    Object.entries(Object.getOwnPropertyDescriptors(members))
      .filter(([name]) => /^[A-Z]/.test(name))
      .map(([name, { value }]): [string, Expr] => [`${owner}.${name}`, literal(value as number)]),
  ),
]);

export function valueOfMeaning(meaning: Meaning | undefined): Expr | undefined {
  if (meaning?.kind === 'global') return CONSTANTS.get(meaning.name);
  return meaning?.kind === 'value' ? meaning.value : undefined;
}

export function isLocal(script: Script, { scope }: Binding): boolean {
  return scope !== undefined && (isFunction(scope) || script.isInFunction(scope));
}

/** What a name or a dotted name means, if it begins outside the function. */
export function outerMeaning(context: Context, expression: Node): Meaning | undefined {
  const { script } = context;
  const path: string[] = [];
  let root = bare(expression);
  for (; root.type === 'MemberExpression' && !context.evaluated.has(root); root = bare(root.object)) {
    const key = keyOf(root);
    if (key === undefined) return undefined;
    path.unshift(key);
  }
  if (context.evaluated.has(root)) return undefined;
  if (root.type === 'ThisExpression') return resolve(script, root, path);
  if (root.type !== 'Identifier') return undefined;
  const binding = script.scopes.bindingOf(root);
  const definition = script.definitionOf(binding);
  const isOwnName = definition?.type === 'FunctionExpression' && binding.scope === definition;
  if (isLocal(script, binding) && !isOwnName) return undefined;
  return resolve(script, root, path);
}

export function outerValue(context: Context, node: Node): Expr | undefined {
  const meaning = outerMeaning(context, node);
  const value = valueOfMeaning(meaning);
  if (value || !meaning) return value;
  const name = context.script.text(node);
  if (meaning.kind !== 'global') throw context.refusal(node, `the ${meaning.kind} ${name} used as a value`);
  throw context.refusal(node, `'${name}', which is defined elsewhere`, 'pass its value as a parameter');
}

/** `let` and `const` may not be touched until their declaration has run. */
export function ensureDeclared(context: Context, node: Node, binding: Binding): void {
  const { scopes } = context.script;
  const declaration = binding.declarations[0]?.node;
  if (!declaration || (binding.kind !== 'let' && binding.kind !== 'const')) return;
  const caseOf = (inner: Node): Node | undefined =>
    scopes.enclosing(inner, (outer) => outer.type === 'SwitchCase' && scopes.parent(outer) === binding.scope);
  if (node.start < declaration.end || caseOf(node) !== caseOf(declaration))
    throw context.refusal(node, `'${binding.name}' where its declaration may not have run`, 'declare it earlier');
}

export function localValue(context: Context, binding: Binding): Expr | undefined {
  const variable = context.assigned?.has(binding) ? context.variables.get(binding) : undefined;
  return context.aliases.get(binding) ?? (variable && read(variable));
}

export function nameValue(context: Context, node: NodeOf<'Identifier' | 'ThisExpression'>): Expr {
  const outer = outerValue(context, node);
  if (outer) return outer;
  if (node.type === 'ThisExpression') throw context.refusal(node, "'this'");
  const binding = context.script.scopes.bindingOf(node);
  const value = localValue(context, binding);
  if (value) return value;
  ensureDeclared(context, node, binding);
  const { findings } = context;
  if ((binding.kind === 'let' || binding.kind === 'var') && !findings.unset.has(binding) && !context.failure) {
    findings.unset.add(binding);
    findings.widen(binding, optional(NEVER, 'undefined'));
    findings.hasGrown = true;
  }
  const isCallable = isFunction(context.script.definitionOf(binding));
  throw context.refusal(
    node,
    isCallable ? `the function ${node.name} used as a value` : `'${node.name}' before it has a value`,
  );
}
