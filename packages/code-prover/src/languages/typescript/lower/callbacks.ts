import { share } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { globalOnValue } from '../built-ins/functions.js';
import { bare, type FunctionNode, isFunction, type Node, statementsOf } from '../source/syntax.js';
import { callWith } from './calls.js';
import type { Context } from './context.js';
import { either, shareAll, truthy, UNDEFINED } from './conversions.js';
import { condition, lower } from './expressions.js';
import { ensureDeclared, isLocal, outerMeaning } from './names.js';
import { partsOfPattern } from './patterns.js';

/** Functions that call each other twice would otherwise take exponential time. */
const MAX_EXPANSIONS = 2000;

/** A function that is written here, or declared inside the one being lowered. */
export function localFunction(context: Context, expression: Node): FunctionNode | undefined {
  const { script } = context;
  const node = bare(expression);
  const binding = node.type === 'Identifier' ? script.scopes.bindingOf(node) : undefined;
  const definition = binding && isLocal(script, binding) ? script.definitionOf(binding) : node;
  if (!isFunction(definition) || binding?.kind === 'var') return undefined;
  if (definition.async || definition.generator) throw context.refusal(definition, 'an async function or a generator');
  if (binding && !context.expanding.has(definition)) ensureDeclared(context, node, binding);
  return definition;
}

function withNames(context: Context, pattern: Node, value: Expr, rest: () => Expr): Expr {
  return share(value, (whole) => {
    if (pattern.type !== 'Identifier') {
      const bind = ([part, ...others]: ReturnType<typeof partsOfPattern>): Expr =>
        part ? withNames(context, part.target, part.value(), () => bind(others)) : rest();
      return bind(partsOfPattern(context, pattern, whole));
    }
    const binding = context.script.scopes.bindingOf(pattern);
    if (context.script.isReassigned(binding)) throw tooInvolved(context, pattern);
    context.aliases.set(binding, whole);
    try {
      return rest();
    } finally {
      context.aliases.delete(binding);
    }
  });
}

function tooInvolved(context: Context, node: Node): Error {
  const suggestion = 'declare it at the top level of the file, or write a for loop';
  return context.refusal(
    node,
    'an inner function that does more than declare constants, branch and return',
    suggestion,
  );
}

function resultOf(context: Context, [first, ...rest]: readonly Node[], finish: (value: Node) => Expr, end: Expr): Expr {
  const go = (statements: readonly Node[]): Expr => resultOf(context, statements, finish, end);
  if (!first) return end;
  if (++context.expansions > MAX_EXPANSIONS) throw tooInvolved(context, first);
  switch (first.type) {
    case 'ReturnStatement':
      return first.argument ? finish(first.argument) : end;
    case 'BlockStatement':
      return go([...first.body, ...rest]);
    case 'IfStatement': {
      const test = condition(context, first.test);
      return either(
        context,
        test,
        go([first.consequent, ...rest]),
        go([...(first.alternate ? [first.alternate] : []), ...rest]),
        first,
      );
    }
    case 'VariableDeclaration':
      if (first.kind === 'const' || first.kind === 'let') return go([...first.declarations, ...rest]);
      break;
    case 'VariableDeclarator':
      if (first.init) return withNames(context, first.id, lower(context, first.init), () => go(rest));
  }
  throw tooInvolved(context, first);
}

/** The value of a call of an inner function, which is written out in place. */
export function expand(context: Context, node: FunctionNode, args: readonly Expr[], isTest = false): Expr {
  if (context.expanding.has(node) || ++context.expansions > MAX_EXPANSIONS) throw tooInvolved(context, node);
  const body = node.body as Node;
  const finish = (value: Node): Expr => (isTest ? condition(context, value) : lower(context, value));
  const end = isTest ? truthy(context, UNDEFINED, node) : UNDEFINED;
  const parameters: Node[] = node.params.filter((one) => one.type !== 'Identifier' || one.name !== 'this');
  context.expanding.add(node);
  try {
    return shareAll(args, (shared) => {
      const bind = (at: number): Expr => {
        const parameter = parameters[at];
        if (parameter) return withNames(context, parameter, shared[at] ?? UNDEFINED, () => bind(at + 1));
        return body.type === 'BlockStatement' ? resultOf(context, statementsOf(body), finish, end) : finish(body);
      };
      return bind(0);
    });
  } finally {
    context.expanding.delete(node);
  }
}

/** Calls the callback of an array method. The arguments cannot fail, so those it does not take are dropped. */
export function callBack(context: Context, node: Node, args: readonly Expr[], isTest = false): Expr {
  const local = localFunction(context, node);
  if (local) return expand(context, local, args.slice(0, local.params.length), isTest);
  const meaning = outerMeaning(context, node);
  let value: Expr | undefined;
  if (meaning?.kind === 'global') value = globalOnValue(context, meaning.name, args[0] as Expr, node);
  else if (meaning?.kind === 'function' && !meaning.unit.signature.hasRest && !meaning.unit.signature.usesThis)
    value = callWith(context, meaning.unit, args, node);
  if (!value) throw context.refusal(node, 'this callback', 'write it as an arrow function');
  return isTest ? truthy(context, value, node) : value;
}
