import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { treeForm } from '../../../diff/tree-form.js';
import { not } from '../../../ir/build.js';
import { at } from '../../../ir/unsupported.js';
import { type Circumstances, fail } from '../../compiled/failures.js';
import { descendantsOf, type Node, part } from '../../compiled/file.js';
import { inside, isPresent, none } from '../library/optionals.js';
import type { Item, Scope } from '../source/scope.js';
import { methodCallOf, onlyChild, segmentsOf, unbracketed } from '../source/syntax.js';
import { conversionsIn, errorTypeOf, riskIn } from '../types/errors.js';
import { NEVER, optionOf, partsOf, type RustType, typed, typesIn, type Value } from '../types/types.js';
import { lowerBranching } from './branches.js';
import { calleeOf, lowerCall, type Propagation } from './calls.js';
import { type Context, GONE } from './context.js';
import { lowerFormat, macroName } from './macros.js';
import { entityAt, isVariant } from './paths.js';

export function reject(context: Context, node: Node, exception: 'panic' | 'error'): Value {
  if (exception === 'error') fail(context.flow, exception, node, circumstancesOf(context, node));
  else context.flow.emit({ kind: 'throw', exception, site: context.site(node) });
  return GONE;
}

/** The same text makes another error where its names or its type mean something else. */
function circumstancesOf(context: Context, node: Node): Circumstances {
  const { crate, owner } = context;
  const { name, conversions } = exitOf(context, node).error;
  const words: string[] = node.text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
  const blocks: Scope[] = [];
  let module = context.scope;
  for (; !module.path && module.parent; module = module.parent) blocks.push(module);
  // What a body declares is not followed, and the parameters of a nested function pass for those of the outer one.
  const isLocal = blocks.some(({ names }) => names.some((each) => each === '*' || words.includes(each)));
  const bodies = crate.definitions.filter(({ body }) => body.start <= node.start && node.end <= body.end);
  const isNested = bodies.length > 1 && words.some((word) => context.flow.lookup(word));
  const mentioned = new Set(conversions.flatMap(descendantsOf).map(({ text }) => text));
  const helpers = crate.items.filter(
    ({ name: own, node: { type } }) =>
      /^(?:const|static|function)_item$/.test(type) && own !== 'from' && mentioned.has(own),
  );
  return {
    names: [...new Set(helpers.map((each) => each.name))],
    facts: [
      `${name} in ${module.path}`,
      words.includes('Self') && owner ? part(owner.node, 'type').text : '',
      isLocal || isNested ? crate.file.source.text : '',
      ...conversions.map((each) => treeForm(each, crate.file.comments)),
    ],
  };
}

/** A conversion runs unseen, so it must only wrap what it is given. */
function checkConversions(context: Context, node: Node, conversions: readonly Node[]): void {
  const risk = riskIn(context.crate, conversions);
  if (risk)
    context.refuse(
      node,
      `a conversion of an error that may calculate ${risk.text.split('\n', 1)}`,
      'match the Result and make the new error there, or let the impl of From only wrap its argument',
    );
}

function exitOf(context: Context, node: Node): NonNullable<Context['exit']> {
  return context.exit ?? context.refuse(node, 'a return or a ? inside a closure or a constant');
}

/** Evaluates what goes into an error or a message. Its value is of no interest, but it may overflow. */
export function lowerPayload(context: Context, given: Node): void {
  const node = unbracketed(given);
  const method = methodCallOf(node);
  const isLocal = context.flow.lookup(node.text) !== undefined;
  const parts = (nodes: readonly Node[]): void => {
    for (const each of nodes) lowerPayload(context, each);
  };
  const isConstructor = (name: Node): boolean => {
    const entity = name.type.endsWith('identifier') ? entityAt(context, segmentsOf(name)) : undefined;
    if (entity?.kind === 'outside')
      return /^(?:String::(?:from|new)|Box::(?:new|from)|std::io::Error::(?:new|other))$/.test(entity.path);
    return isVariant(entity) || (entity?.kind === 'item' && entity.item.node.type === 'struct_item');
  };
  if (node.type.endsWith('_literal') || (node.type.endsWith('identifier') && !isLocal)) return;
  if (
    method &&
    /^(?:to_string|to_owned|into)$/.test(method.name) &&
    !context.crate.items.some(({ name }) => name === method.name)
  ) {
    const isText = /string_literal|macro_invocation/.test(method.receiver.type);
    const mayApply = ({ node: own }: Item): boolean =>
      !isText || /<.*[sS]tr|^impl\s*</.test(own.text.split('{', 1).join());
    const conversions = method.name === 'into' ? conversionsIn(context.crate).filter(mayApply) : [];
    checkConversions(
      context,
      node,
      conversions.map((each) => each.node),
    );
    parts([method.receiver]);
  } else if (node.type === 'macro_invocation' && macroName(context, node) === 'format') lowerFormat(context, node);
  else if (node.type === 'call_expression' && isConstructor(part(node, 'function')))
    parts(childrenOf(part(node, 'arguments')));
  else if (node.type === 'struct_expression')
    parts(childrenOf(part(node, 'body')).map((member) => childOf(member, 'value') ?? onlyChild(member)));
  else if (
    node.type === 'block' &&
    childrenOf(node).length === 1 &&
    !/statement|declaration/.test(onlyChild(node).type)
  )
    parts([onlyChild(node)]);
  else {
    const value = context.value(node);
    context.discard(value);
    // The error's type, which is not read, might decide this one.
    const mayBeF32 =
      typesIn(value.type).some(({ kind }) => kind === 'float') && /\bf32\b/.test(context.crate.file.source.text);
    if (mayBeF32) context.refuse(node, 'a float in an error, in a file that also has f32');
    context.inference.finally(() => {
      if (context.inference.isOpen(value.type))
        context.refuse(node, `${node.text} in an error, with no type of its own`, 'annotate the variable');
    });
  }
}

export function leaveWith(context: Context, node: Node, value: Value): void {
  const { type, rejectsErrors } = exitOf(context, node);
  if (value.type === NEVER) return;
  const given = typed(context.coerce(value, type), type);
  const result = rejectsErrors ? context.hold(given) : given;
  if (rejectsErrors) context.flow.branch(not(isPresent(result)), () => reject(context, node, 'error'));
  context.flow.emit({ kind: 'return', value: rejectsErrors ? inside(result, context.check(node)).expr : result.expr });
}

/** The value inside a `Result` whose error goes straight to the caller, as a rejection. */
function successOf(
  context: Context,
  node: Node,
  propagation: Propagation = { isUsed: false },
): { value: Value; isUnwrapped: boolean } {
  if (node.type !== 'call_expression' || !exitOf(context, node).rejectsErrors)
    return { value: context.value(node), isUnwrapped: false };
  const callee = calleeOf(context, node);
  const [argument] = childrenOf(part(node, 'arguments'));
  if (callee?.kind === 'outside' && callee.path === 'Ok' && argument)
    return { value: context.value(argument), isUnwrapped: true };
  if (callee?.kind === 'outside' && callee.path === 'Err' && argument) {
    lowerPayload(context, argument);
    return { value: reject(context, argument, 'error'), isUnwrapped: true };
  }
  const method = methodCallOf(node);
  if (method?.name === 'ok_or' && argument && !context.crate.items.some(({ name }) => name === method.name)) {
    // The rejection lies at the error itself, so that `isl diff` can match it with an `Err`.
    const held = context.hold(context.value(node));
    context.flow.branch(not(isPresent(held)), () => reject(context, argument, 'error'));
    return { value: inside(held, context.check(node)), isUnwrapped: true };
  }
  return {
    value: at(context.site(node), () => lowerCall(context, node, propagation)),
    isUnwrapped: propagation.isUsed,
  };
}

/** Returns the value of `node`, from each of its branches. */
export function lowerExit(context: Context, node: Node): Value {
  const branched = at(context.site(node), () => lowerBranching(context, node, (leaf) => lowerExit(context, leaf)));
  const { value, isUnwrapped } = branched ? { value: branched, isUnwrapped: false } : successOf(context, node);
  at(context.site(node), () => {
    if (!isUnwrapped || value.type === NEVER) leaveWith(context, node, value);
    else
      context.flow.emit({
        kind: 'return',
        value: context.coerce(value, partsOf(exitOf(context, node).type)[0] as RustType),
      });
  });
  return GONE;
}

export function lowerTry(context: Context, node: Node): Value {
  const { type, rejectsErrors, error } = exitOf(context, node);
  // The callee's error stands for this one only if nothing converts it on the way.
  const accepts = (callee: Item): boolean =>
    error.conversions.length === 0 || errorTypeOf(context.crate, callee).name === error.name;
  const propagation = { isUsed: false, accepts };
  const { value, isUnwrapped } = successOf(context, unbracketed(onlyChild(node)), propagation);
  if (!propagation.isUsed) checkConversions(context, node, error.conversions);
  if (isUnwrapped) return value;
  context.inference.unify(optionOf(context.hole(node), type.isResult), value.type);
  const held = context.hold(value);
  context.flow.branch(not(isPresent(held)), () =>
    rejectsErrors ? reject(context, node, 'error') : leaveWith(context, node, none(type)),
  );
  return inside(held, context.check(node));
}
