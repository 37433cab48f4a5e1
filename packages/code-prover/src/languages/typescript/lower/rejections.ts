import { not } from '../../../ir/build.js';
import type { Expr, Statement } from '../../../ir/program.js';
import { bare, type Call, type FunctionNode, keyOf, type Node, nodesIn, statementsOf } from '../source/syntax.js';
import type { ScriptUnit } from '../unit.js';
import { calleeOf } from './calls.js';
import { Context } from './context.js';
import { BUILT_IN_ERRORS, codeOf, type Identity, identityOf, textIn } from './error-codes.js';
import { condition } from './expressions.js';
import { evaluateMessages } from './messages.js';
import { branch } from './statements.js';

/** An error that is about to be thrown. */
interface Thrown {
  exception: string;
  identity: Identity;
  /** What is evaluated to make it. */
  parts: Node[];
}

type TextOf = (node: Node) => string | null;

function withFields(thrown: Thrown, fields: Node, textOf: TextOf): Thrown {
  const identity = { ...thrown.identity };
  for (const part of fields.type === 'ObjectExpression' ? fields.properties : [fields]) {
    const name = part.type === 'Property' ? keyOf(part) : undefined;
    if (name === undefined) Object.assign(identity, { code: null, name: null });
    else if (part.type === 'Property' && (name === 'code' || name === 'name')) identity[name] = textOf(part.value);
  }
  return { ...thrown, identity, parts: [...thrown.parts, fields] };
}

/** The one statement of a function without a contract, with its parameters standing for the arguments of `call`. */
function soleStatement(
  unit: ScriptUnit,
  call: Call,
  outer: TextOf,
): { node: Node; context: Context; textOf: TextOf } | undefined {
  const { node, obstacle } = unit.declared;
  const body = statementsOf(node.body as Node);
  const isSimple = node.params.every((one) =>
    one.type === 'AssignmentPattern' ? one.right.type === 'Literal' : one.type === 'Identifier',
  );
  if (obstacle || body.length !== 1 || !isSimple || unit.comments.some(({ text }) => /@(isl|kern):/.test(text)))
    return undefined;
  const context = new Context(unit.script);
  const textOf: TextOf = (value) => {
    const at = node.params.findIndex(
      (one) => one.type === 'Identifier' && value.type === 'Identifier' && one.name === value.name,
    );
    const argument = call.arguments[at];
    return argument ? outer(argument) : textIn(context, value);
  };
  return { node: body[0] as Node, context, textOf };
}

/** Whether a helper's message only reads its parameters, so that it need not be lowered. */
function onlyFormats(context: Context, { parts }: Thrown): boolean {
  return parts
    .flatMap((part) => nodesIn(part, true))
    .every((node) => {
      if (node.type === 'CallExpression')
        return /^(String|JSON\.stringify)$/.test(context.script.globalName(node.callee) ?? '');
      if (node.type === 'MemberExpression') return context.script.globalName(node) !== undefined;
      if (node.type === 'BinaryExpression') return node.operator === '+';
      return /^(Identifier|Literal|Template\w+|ObjectExpression|Property|LogicalExpression|TS\w+)$/.test(node.type);
    });
}

function thrownBy(context: Context, expression: Node, textOf: TextOf, isInHelper = false): Thrown | undefined {
  const node = bare(expression);
  if (node.type === 'ObjectExpression')
    return withFields({ exception: 'Object', identity: { name: 'Error' }, parts: [] }, node, textOf);
  if (node.type !== 'NewExpression' && node.type !== 'CallExpression') {
    const code = textOf(node);
    // A string is its own code, but what catches an Error with that code need not catch it.
    return { exception: code === null ? 'Error' : 'string', identity: { code }, parts: [node] };
  }
  const meaning = calleeOf(context, node);
  const [first, second, third] = node.arguments;
  const global = meaning?.kind === 'global' ? meaning.name : '';
  if (global === 'Object.assign' && first && second && !third) {
    const base = thrownBy(context, first, textOf, isInHelper);
    return base && withFields(base, second, textOf);
  }
  if (meaning?.kind === 'function' && node.type === 'CallExpression' && !isInHelper) {
    const helper = soleStatement(meaning.unit, node, textOf);
    const made = helper?.node.type === 'ReturnStatement' ? helper.node.argument : helper?.node;
    const inner =
      helper &&
      made &&
      /^(New|Call|Object)Expression$/.test(bare(made).type) &&
      thrownBy(helper.context, made, helper.textOf, true);
    return inner && onlyFormats(helper.context, inner) ? { ...inner, parts: node.arguments } : undefined;
  }
  const isConstructed = node.type === 'NewExpression' && (meaning?.kind === 'class' || global.includes(':'));
  if (!isConstructed && !BUILT_IN_ERRORS.test(global)) return undefined;
  const exception = (meaning?.kind === 'class' && meaning.node.id?.name) || context.script.text(node.callee);
  return { exception, identity: identityOf(meaning, node.arguments.map(textOf)), parts: node.arguments };
}

function raise(context: Context, { exception, identity, parts }: Thrown, node: Node): Statement[] {
  try {
    return [
      ...evaluateMessages(context, parts),
      { kind: 'throw', exception, code: codeOf(identity), site: context.script.site(node) },
    ];
  } finally {
    context.assigned = undefined;
  }
}

export function rejection(context: Context, argument: Node, node: Node): Statement[] {
  const thrown = thrownBy(context, argument, (value) => textIn(context, value));
  if (!thrown) throw context.refusal(argument, 'an error that is made in an unknown way', "write 'throw new Error(…)'");
  return raise(context, thrown, node);
}

/** `const error = new Error(…); error.code = …; throw error;` */
export function decoratedThrow(context: Context, nodes: readonly Node[], at: number): Statement[] | undefined {
  const first = nodes[at];
  const [declarator, other] = first?.type === 'VariableDeclaration' ? first.declarations : [];
  if (
    declarator?.id.type !== 'Identifier' ||
    other ||
    !declarator.init ||
    bare(declarator.init).type !== 'NewExpression'
  )
    return undefined;
  const { name } = declarator.id;
  const isError = (node: Node): boolean => (bare(node) as { name?: string }).name === name;
  const thrown = thrownBy(context, declarator.init, (value) => textIn(context, value));
  for (const node of thrown ? nodes.slice(at + 1) : []) {
    if (thrown && node.type === 'ThrowStatement' && isError(node.argument)) return raise(context, thrown, node);
    const step = node.type === 'ExpressionStatement' ? node.expression : node;
    if (
      !thrown ||
      step.type !== 'AssignmentExpression' ||
      step.operator !== '=' ||
      step.left.type !== 'MemberExpression'
    )
      break;
    const key = keyOf(step.left);
    if (!isError(step.left.object) || key === undefined) break;
    if (key === 'code' || key === 'name') thrown.identity[key] = textIn(context, step.right);
    thrown.parts = [...thrown.parts, step.right];
  }
  return undefined;
}

/** The `throw` of a helper that does nothing else, or does it only if its first argument is falsy. */
function guardIn(node: Node, helper: FunctionNode): { thrown: Node; isConditional: boolean } | undefined {
  if (node.type === 'ThrowStatement') return { thrown: node.argument, isConditional: false };
  if (
    node.type !== 'IfStatement' ||
    node.alternate ||
    node.test.type !== 'UnaryExpression' ||
    node.test.operator !== '!'
  )
    return undefined;
  const [[only, other], [parameter], tested] = [statementsOf(node.consequent), helper.params, node.test.argument];
  const isFirst = parameter?.type === 'Identifier' && tested.type === 'Identifier' && tested.name === parameter.name;
  return isFirst && only?.type === 'ThrowStatement' && !other
    ? { thrown: only.argument, isConditional: true }
    : undefined;
}

/** A call of `node:assert`, or of a helper such as `invariant(test, message)`, `fail(message)` or `assertNever(value)`. */
export function assertion(context: Context, node: Node, mustThrow = false): Statement[] | undefined {
  if (node.type !== 'CallExpression') return undefined;
  const meaning = calleeOf(context, node);
  const [first, ...others] = node.arguments;
  const unless = (test: Expr, thrown: Thrown, parts: Node[]): Statement[] => [
    ...evaluateMessages(context, parts),
    branch(
      context,
      not(test),
      () => raise(context, { ...thrown, parts: [] }, node),
      () => [],
    ),
  ];
  if (meaning?.kind === 'global' && /^assert(\/strict)?:(strict\.?)?(ok)?$/.test(meaning.name) && first && !mustThrow) {
    const thrown = { exception: 'AssertionError', identity: { code: 'ERR_ASSERTION' }, parts: [] };
    return unless(condition(context, first), thrown, others);
  }
  const helper =
    meaning?.kind === 'function' ? soleStatement(meaning.unit, node, (value) => textIn(context, value)) : undefined;
  const guard = helper && meaning?.kind === 'function' && guardIn(helper.node, meaning.unit.declared.node);
  const thrown = guard && thrownBy(helper.context, guard.thrown, helper.textOf, true);
  if (!thrown || !onlyFormats(helper.context, thrown)) return undefined;
  if (!guard.isConditional) return raise(context, { ...thrown, parts: node.arguments }, node);
  return first && !mustThrow ? unless(condition(context, first), thrown, others) : undefined;
}
