import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { Unsupported } from '../../../ir/unsupported.js';
import { type Meaning, resolve } from '../names/resolve.js';
import type { Script } from '../source/script.js';
import { bare, keyOf, type Node, nodesIn } from '../source/syntax.js';
import { Context } from './context.js';
import { lower } from './expressions.js';

/** The `code` and `name` of an error. `null` is a value that is not known. */
export interface Identity {
  code?: string | null;
  name?: string | null;
}

export const BUILT_IN_ERRORS = /^(Eval|Range|Reference|Syntax|Type|URI)?Error$/;

const UNKNOWN: Identity = { code: null, name: null };

export function codeOf({ code, name }: Identity): string | undefined {
  return (code === undefined ? name : code) ?? undefined;
}

/** The string that an expression certainly is. */
export function textIn(context: Context, node: Node | null | undefined): string | null {
  try {
    const value = node ? lower(context, node) : undefined;
    return value?.kind === 'literal' && typeof value.value === 'string' ? value.value : null;
  } catch (thrown) {
    if (thrown instanceof Unsupported) return null;
    throw thrown;
  }
}

function isIdentifying(name: string | undefined): name is keyof Identity {
  return name === 'code' || name === 'name';
}

function ofClass(script: Script, node: Syntax.Class, args: readonly (string | null)[], depth: number): Identity {
  if (/prototype\s*(\.(name|code)\b|\[|,)/.test(script.source.text)) return UNKNOWN;
  const members = node.body.body.filter((member) => 'static' in member && !member.static);
  const creator = members.find(
    (member) => member.type === 'MethodDefinition' && member.kind === 'constructor' && member.value.body,
  );
  const { params = [], body }: Partial<Syntax.Function> = creator?.type === 'MethodDefinition' ? creator.value : {};
  const patterns = params.map((parameter) =>
    parameter.type === 'TSParameterProperty' ? parameter.parameter : parameter,
  );
  const textOf = (value: Node | null | undefined): string | null => {
    const at = patterns.findIndex(
      (pattern) =>
        value?.type === 'Identifier' &&
        pattern.type === 'Identifier' &&
        pattern.name === value.name &&
        !script.isReassigned(script.scopes.bindingOf(pattern)),
    );
    return at >= 0 ? (args[at] ?? null) : textIn(new Context(script), value);
  };
  const steps = (body?.body ?? []).map((step) => (step.type === 'ExpressionStatement' ? step.expression : step));
  const [first] = steps;
  const passed =
    first?.type === 'CallExpression' && first.callee.type === 'Super' ? first.arguments.map(textOf) : undefined;
  if (node.superClass && body && !passed) return UNKNOWN;
  const identity = node.superClass ? identityOf(resolve(script, node.superClass), passed ?? args, depth + 1) : {};
  for (const [at, pattern] of patterns.entries()) {
    const id = pattern.type === 'AssignmentPattern' ? pattern.left : pattern;
    if (params[at]?.type === 'TSParameterProperty' && id.type === 'Identifier' && isIdentifying(id.name))
      identity[id.name] = args[at] ?? null;
  }
  for (const member of members) {
    const name = 'key' in member ? keyOf(member) : undefined;
    if (name === undefined) return UNKNOWN;
    if (isIdentifying(name)) identity[name] = member.type === 'PropertyDefinition' ? textOf(member.value) : null;
  }
  for (const step of steps.slice(passed ? 1 : 0)) {
    const target = step.type === 'AssignmentExpression' && step.operator === '=' ? bare(step.left) : undefined;
    const name =
      target?.type === 'MemberExpression' && target.object.type === 'ThisExpression' ? keyOf(target) : undefined;
    const isRoutine =
      step.type === 'CallExpression' &&
      /^(Object\.setPrototypeOf|Error\.captureStackTrace)$/.test(script.globalName(step.callee) ?? '');
    const isPlain = name !== undefined && !nodesIn(step, true).some(({ type }) => type === 'CallExpression');
    if (!isRoutine && !isPlain) return UNKNOWN;
    if (isIdentifying(name) && step.type === 'AssignmentExpression') identity[name] = textOf(step.right);
  }
  return identity;
}

/** Follows a constructor as far as it only stores constants and its arguments. */
export function identityOf(created: Meaning | undefined, args: readonly (string | null)[], depth = 0): Identity {
  if (created?.kind === 'global' && BUILT_IN_ERRORS.test(created.name)) return { name: created.name };
  try {
    return {
      ...(created?.kind === 'class' && depth < 10 ? ofClass(created.script, created.node, args, depth) : UNKNOWN),
    };
  } catch (thrown) {
    if (thrown instanceof Unsupported) return { ...UNKNOWN };
    throw thrown;
  }
}
