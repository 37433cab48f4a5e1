// Faults that often change nothing, so that their survival says nothing. They serve only to put a clause to the test.
import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { type Fault, replaceExpression, replaceStatement, type Site } from './fault.js';
import { isFunction, nameOf } from './nodes.js';

/** Types are known only at run time. Each keeps the type, since a clause on a value of another type is unknown. */
const DISTORTIONS = {
  larger: `typeof v === 'number' ? v + 1 : typeof v === 'bigint' ? v + BigInt(1) : typeof v === 'string' ? v + 'x' : typeof v === 'boolean' ? !v : v instanceof Date ? new Date(+v + 864e5) : Array.isArray(v) ? v.concat(v) : v`,
  zeroed: `typeof v === 'number' ? 0 : typeof v === 'bigint' ? BigInt(0) : typeof v === 'string' ? '' : v instanceof Date ? new Date(0) : Array.isArray(v) ? [] : v`,
};
const NO_PLAIN_VALUE = /^(Literal|ObjectExpression|ClassExpression|FunctionExpression|ArrowFunctionExpression)$/;

function storedValueOf({ node, ancestors }: Site): Syntax.Node | null | undefined {
  if (node.type === 'Property') return ancestors[0]?.type === 'ObjectExpression' ? node.value : undefined;
  if (node.type === 'AssignmentExpression') return node.right;
  if (node.type === 'ReturnStatement') return node.argument;
  return node.type === 'ArrowFunctionExpression' && node.expression ? node.body : undefined;
}

/** Distorts a value that is returned, assigned or put in an object. */
export function distortValue(site: Site): Fault[] {
  const { node, ancestors, textOf } = site;
  const value = storedValueOf(site);
  if (!value || NO_PLAIN_VALUE.test(value.type) || ![node, ...ancestors].some(isFunction)) return [];
  return Object.entries(DISTORTIONS).map(([name, distortion]): Fault => {
    const fault = replaceExpression(value, `${name}(${textOf(value)})`, `((v) => ${distortion})((${textOf(value)}))`);
    return node.type === 'Property' && node.shorthand ? { ...fault, code: `${textOf(value)}: ${fault.code}` } : fault;
  });
}

function leaves(statement: Syntax.Node | undefined): boolean {
  if (statement?.type === 'BlockStatement') return leaves(statement.body.at(-1));
  return statement?.type === 'ThrowStatement' || statement?.type === 'ReturnStatement';
}

/** Does the work before it refuses to, which breaks the clauses that say that a refusal changes nothing. */
export function refuseLate({ node, ancestors: [block], textOf }: Site): Fault[] {
  if (node.type !== 'IfStatement' || node.alternate || !leaves(node.consequent)) return [];
  if (block?.type !== 'BlockStatement' || block.body.at(-1) === node) return [];
  const [refusal, rest] = [textOf(node.consequent), textOf({ start: node.end, end: block.end - 1 })];
  return [
    replaceStatement(node.consequent, '(only after the rest has run)', `{ try {${rest}} finally { ${refusal} } }`),
  ];
}

function namesIn(pattern: Syntax.Node | null): string[] {
  switch (pattern?.type) {
    case 'ObjectPattern':
      return pattern.properties.flatMap(namesIn);
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'Property':
      return namesIn(pattern.value);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [nameOf(pattern) ?? []].flat();
  }
}

/** Logs the arguments of a function, which is the one way to break `never_logged`. */
export function leakArguments({ node, textOf }: Site): Fault[] {
  if (!isFunction(node) || !node.body) return [];
  const names = node.params.flatMap(namesIn).filter((name) => name !== 'this');
  if (names.length === 0) return [];
  const [log, { start }] = [`console.log(${names.join(', ')})`, node.body];
  return node.body.type === 'BlockStatement'
    ? [replaceStatement({ start, end: start + 1 }, `{ ${log};`)]
    : [replaceExpression(node.body, `${log}, ${textOf(node.body)}`)];
}
