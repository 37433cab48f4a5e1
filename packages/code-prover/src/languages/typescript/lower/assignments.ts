import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { assign, literal, read } from '../../../ir/build.js';
import type { Expr, Statement, Variable } from '../../../ir/program.js';
import { optional, type Type } from '../../../ir/types.js';
import type { Binding } from '../source/scopes.js';
import { bare, isFunction, type Node } from '../source/syntax.js';
import { declaredTypeOf } from '../types/declared.js';
import { innerOf, NEVER, spell, tupleOf } from '../types/shapes.js';
import { changeMember } from './changes.js';
import type { Context } from './context.js';
import { coerce, convert, knownPresent, UNDEFINED } from './conversions.js';
import { isTestedForAbsence } from './expectations.js';
import { logical, lower } from './expressions.js';
import { lowerFor } from './literals.js';
import { ensureDeclared, isLocal } from './names.js';
import { arithmetic } from './operators.js';
import { partsOfPattern } from './patterns.js';
import { writtenAbsences } from './signature.js';

/** Keeps a value, so that later assignments leave it as it is. */
export function keep(value: Expr, name: string): [Statement[], Expr] {
  if (value.kind === 'literal') return [[], value];
  const variable = { name, type: value.type };
  return [[assign(variable, value)], read(variable)];
}

/** The variable, made wide enough for `type` unless it has an annotation. */
export function variableFor(context: Context, binding: Binding, type: Type, node: Node): Variable {
  const declared = context.declaredTypes.get(binding);
  const wanted = declared ?? context.findings.widen(binding, type);
  if (!wanted) {
    const types = `${spell(context.findings.types.get(binding) as Type)} and ${spell(type)}`;
    throw context.refusal(node, `the variable '${binding.name}', which holds both ${types}`, 'use two variables');
  }
  const known = context.variables.get(binding);
  const variable = known?.type === wanted ? known : { name: binding.name, type: wanted };
  context.variables.set(binding, variable);
  return variable;
}

export function storeIn(context: Context, binding: Binding, value: Expr, node: Node): Statement[] {
  const variable = variableFor(context, binding, value.type, node);
  const statement = assign(variable, convert(context, value, variable.type, node));
  context.assigned?.add(binding);
  return [statement];
}

/** The local that an assignment may write. */
function writable(context: Context, node: Node & { name: string; type: 'Identifier' }): Binding {
  const binding = context.script.scopes.bindingOf(node);
  if (!isLocal(context.script, binding))
    throw context.refusal(node, `an assignment to the outer variable '${node.name}'`, 'return the new value');
  const isDeclaration = binding.declarations.some(({ id }) => id === node);
  if (isDeclaration) return binding;
  if (binding.kind === 'const' || binding.kind === 'declared')
    throw context.refusal(node, `an assignment to the constant '${node.name}'`);
  ensureDeclared(context, node, binding);
  return binding;
}

export function bindPattern(context: Context, target: Node, value: Expr): Statement[] {
  const pattern = bare(target);
  if (pattern.type === 'Identifier') return storeIn(context, writable(context, pattern), value, pattern);
  if (pattern.type === 'MemberExpression') return changeMember(context, pattern, () => value);
  const isParameter =
    value.kind === 'read' &&
    context.script.scopes.parent(pattern).type !== 'AssignmentExpression' &&
    !context.script.isWritten(pattern);
  const [kept, whole] = isParameter || pattern.type === 'AssignmentPattern' ? [[], value] : keep(value, 'parts');
  return [
    ...kept,
    ...partsOfPattern(context, pattern, whole).flatMap((part) => bindPattern(context, part.target, part.value())),
  ];
}

/** A variable that starts as a tested optional and is then only counted with stays simple for a loop's invariants. */
function isOnlyCounted(context: Context, binding: Binding): boolean {
  const { script } = context;
  const writes = binding.references
    .filter((reference) => script.isWritten(reference))
    .map((one) => script.placeOf(one).parent);
  const counts = (write: Node): boolean =>
    write.type === 'UpdateExpression' || (write.type === 'AssignmentExpression' && /^[-+*/]=$/.test(write.operator));
  return writes.length > 0 && writes.every(counts) && !isTestedForAbsence(script, binding);
}

export function declare(context: Context, node: Syntax.VariableDeclarator, kind: string): Statement[] {
  const { script, findings } = context;
  const { id, init } = node;
  if (kind.includes('using')) throw context.refusal(node, "a 'using' declaration");
  const annotated = declaredTypeOf(script, node);
  if (id.type !== 'Identifier') return bindPattern(context, id, valueFor(context, id, init as Node, annotated));
  const binding = script.scopes.bindingOf(id);
  if (isFunction(script.definitionOf(binding))) return [];
  const absences = [
    ...(init ? writtenAbsences(script, init) : []),
    ...(findings.unset.has(binding) ? (['undefined'] as const) : []),
  ];
  if (annotated && !context.variables.has(binding))
    context.declaredTypes.set(binding, absences.length > 0 ? optional(annotated, ...absences) : annotated);
  if (init) {
    const value = lowerFor(context, init, context.declaredTypes.get(binding));
    const isCounter = !annotated && value.kind !== 'literal' && isOnlyCounted(context, binding);
    return storeIn(context, binding, isCounter ? knownPresent(context, value, init) : value, init);
  }
  if (kind === 'var') return [];
  context.assigned?.delete(binding);
  return findings.unset.has(binding) ? storeIn(context, binding, UNDEFINED, node) : [];
}

/** An array literal that is taken apart at once, as in a swap, is a tuple. */
function valueFor(context: Context, pattern: Node, source: Node, declared?: Type): Expr {
  const isPair =
    pattern.type === 'ArrayPattern' &&
    source.type === 'ArrayExpression' &&
    !pattern.elements.some((item) => item?.type === 'RestElement');
  return declared ? lowerFor(context, source, declared) : lower(context, source, isPair ? tupleOf([NEVER]) : undefined);
}

export function assignment(context: Context, node: Syntax.AssignmentExpression | Syntax.UpdateExpression): Statement[] {
  const written = node.type === 'UpdateExpression' ? node.argument : node.left;
  const target = bare(written);
  const operator = node.type === 'UpdateExpression' ? node.operator.slice(1) : node.operator.slice(0, -1);
  const newValue = (declared?: Type): Expr => {
    if (node.type === 'AssignmentExpression' && operator === '') return valueFor(context, target, node.right, declared);
    const value = lower(context, written);
    const step = literal(innerOf(value.type).kind === 'int' ? 1n : 1);
    if (node.type === 'UpdateExpression' && innerOf(value.type).kind === 'string')
      throw context.refusal(node, `'${node.operator}' on a string`);
    const right =
      node.type === 'UpdateExpression'
        ? { value: step, node }
        : { value: lower(context, node.right), node: node.right };
    const result = /^(\?\?|\|\||&&)$/.test(operator)
      ? logical(context, operator, value, right.value, node)
      : arithmetic(context, operator, { value, node: written }, right, node);
    return declared ? coerce(context, result, declared, node) : result;
  };
  if (target.type === 'MemberExpression') return changeMember(context, target, newValue);
  const declared = target.type === 'Identifier' ? context.declaredTypes.get(writable(context, target)) : undefined;
  return bindPattern(context, target, newValue(declared));
}
