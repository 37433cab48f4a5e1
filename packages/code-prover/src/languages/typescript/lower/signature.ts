import type { Variable } from '../../../ir/program.js';
import { type Absence, optional, type Type } from '../../../ir/types.js';
import { constantOf } from '../names/constants.js';
import { wildcardIn } from '../names/stability.js';
import type { Script } from '../source/script.js';
import { bare, type FunctionNode, type Node, nodesIn } from '../source/syntax.js';
import { isTypedFromOutside } from '../types/contextual.js';
import { Annotations } from '../types/declared.js';
import { castIn } from '../types/of-values.js';
import { innerOf, NEVER } from '../types/shapes.js';
import { recordOf } from '../types/unions.js';
import type { ScriptUnit } from '../unit.js';
import { isAbsenceLiteral } from './expectations.js';

export interface Signature {
  parameters: Variable[];
  patterns: Node[];
  /** Unless it has to be inferred. */
  result?: Type;
  /** The last parameter is the array of the remaining arguments. */
  hasRest: boolean;
  usesThis: boolean;
}

/** The `null` and `undefined` that an expression is written to give. */
export function writtenAbsences(script: Script, expression: Node | null): Absence[] {
  const node = expression && bare(expression);
  if (node?.type === 'ConditionalExpression')
    return [node.consequent, node.alternate].flatMap((side) => writtenAbsences(script, side));
  if (node && !isAbsenceLiteral(script, node)) return [];
  return [node?.type === 'Literal' ? 'null' : 'undefined'];
}

/** JSDoc, and TypeScript without strict checks, leave out the `null` that a function plainly returns. */
function withWrittenAbsences(script: Script, { body }: FunctionNode, declared: Type): Type {
  const returned =
    body?.type === 'BlockStatement'
      ? nodesIn(body, false).flatMap((node) => (node.type === 'ReturnStatement' ? [node.argument] : []))
      : [body];
  const absences = returned.flatMap((value) => writtenAbsences(script, value));
  return absences.length > 0 ? optional(declared, ...new Set(absences)) : declared;
}

/** As TypeScript infers it: `rate = 0.2` is a number, and `{ rate = 0.2 } = {}` may have one. */
function typeOfDefaults(script: Script, pattern: Node): Type | undefined {
  if (pattern.type === 'AssignmentPattern' && pattern.left.type !== 'Identifier')
    return typeOfDefaults(script, pattern.left);
  if (pattern.type === 'AssignmentPattern') {
    if (typeof castIn(script, pattern.right) === 'object') return undefined;
    const meaning = constantOf(script, pattern.right);
    if (meaning.kind !== 'value') return undefined;
    const { kind } = meaning.value.type;
    return kind === 'optional' || kind === 'array' || kind === 'record' ? undefined : { kind };
  }
  if (pattern.type !== 'ObjectPattern') return undefined;
  const fields: [string, Type][] = [];
  for (const part of pattern.properties) {
    const type = part.type === 'Property' && !part.computed ? typeOfDefaults(script, part.value) : undefined;
    if (!type || part.type !== 'Property' || part.key.type !== 'Identifier') return undefined;
    fields.push([part.key.name, optional(type, 'undefined')]);
  }
  return recordOf(fields);
}

function parameterOf(
  script: Script,
  annotations: Annotations,
  pattern: Node,
  at: number,
  node: FunctionNode,
): Variable {
  const target =
    pattern.type === 'AssignmentPattern' ? pattern.left : pattern.type === 'RestElement' ? pattern.argument : pattern;
  const name = target.type === 'Identifier' ? target.name : `argument${at + 1}`;
  const type =
    annotations.parameter(at) ?? (isTypedFromOutside(script, node) ? undefined : typeOfDefaults(script, pattern));
  if (!type) {
    const example = /\.[cm]?tsx?$/i.test(script.source.location) ? `${name}: number` : `/** @param {number} ${name} */`;
    throw script.refusal(pattern, `the parameter '${name}', which has no type`, `give it one, as in ${example}`);
  }
  if (innerOf(type) === NEVER || (pattern.type === 'RestElement' && type.kind !== 'array'))
    throw script.refusal(pattern, `the type of the parameter '${name}'`);
  if (pattern.type !== 'AssignmentPattern') return { name, type };
  return {
    name,
    type: optional(type, 'undefined', ...writtenAbsences(script, pattern.right).filter((one) => one === 'null')),
  };
}

export function signatureOf({ script, declared: { node, obstacle }, comments }: ScriptUnit): Signature {
  if (obstacle) throw script.refusal(node, ...obstacle);
  const wildcard = wildcardIn(script);
  if (wildcard)
    throw script.refusal(
      wildcard,
      'code that may change what any name in the file means',
      'move it, or the function, to another file',
    );
  const annotations = new Annotations(script, node, comments);
  const patterns = annotations.parameters;
  const result = annotations.result();
  return {
    patterns,
    parameters: patterns.map((pattern, at) => parameterOf(script, annotations, pattern, at, node)),
    result: result && withWrittenAbsences(script, node, result),
    hasRest: patterns.at(-1)?.type === 'RestElement',
    usesThis:
      node.type !== 'ArrowFunctionExpression' && nodesIn(node, true).some(({ type }) => type === 'ThisExpression'),
  };
}
