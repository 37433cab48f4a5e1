import type { Argument, Expression } from '../ast.js';
import { OUTCOME_WORDS } from '../grammar/phrases.js';
import { fieldsOf } from './bind-names.js';
import type { Behavior, Type } from './model.js';

/** What a name in a scenario stands for: a call, or else a value. Its parts are the inputs `key.result` and so on. */
export interface Named {
  key: string;
  type: Type;
  behavior?: Behavior;
}

type Names = ReadonlyMap<string, Named>;

const part = ({ key }: Named, name: string, { span }: Expression): Expression => ({
  kind: 'name',
  name: `${key}.${name}`,
  span,
});

function endedAs(call: Named, outcome: string, node: Expression): Expression {
  const isFailure = outcome !== 'success' && OUTCOME_WORDS.includes(outcome);
  const right: Expression = { kind: 'literal', value: isFailure ? 'success' : outcome, span: node.span };
  return {
    kind: 'binary',
    operator: isFailure ? '!=' : '==',
    left: part(call, 'outcome', node),
    right,
    span: node.span,
  };
}

function callNamed(node: Expression, names: Names): Named | undefined {
  const named = node.kind === 'name' ? names.get(node.name) : undefined;
  return named?.behavior && named;
}

/** The call of `r.error`, or of a bare `error`. */
function errorOf(node: Expression, names: Names): Named | undefined {
  if (node.kind === 'name' && node.name === 'error' && !names.has('error')) return names.get('result');
  const call = node.kind === 'member' && node.name === 'error' ? callNamed(node.object, names) : undefined;
  return call && !fieldsOf(call.type).has('error') ? call : undefined;
}

function aboutCall(node: Expression, names: Names): Expression | undefined {
  if (node.kind === 'is') {
    const call = callNamed(node.operand, names) ?? errorOf(node.operand, names);
    const isOutcome = [...OUTCOME_WORDS, ...(call?.behavior?.errors?.codes ?? [])].includes(node.name);
    return call && isOutcome ? endedAs(call, node.name, node) : undefined;
  }
  const failed = errorOf(node, names);
  if (failed) return part(failed, 'code', node);
  if (node.kind !== 'member') return undefined;
  const owner = errorOf(node.object, names);
  if (owner) return { ...node, object: part(owner, 'error', node.object) };
  const call = callNamed(node.object, names);
  if (!call || fieldsOf(call.type).has(node.name)) return undefined;
  if (node.name === 'result') return part(call, 'result', node);
  return OUTCOME_WORDS.includes(node.name) ? endedAs(call, node.name, node) : undefined;
}

function without(names: Names, hidden: string | undefined): Names {
  return new Map([...names].filter(([name]) => name !== hidden));
}

/** Rewrites the names of a scenario as inputs, so that its lines are bound and evaluated like clauses. */
export function withNamesAsInputs(node: Expression, names: Names): Expression {
  const inner = (child: Expression): Expression => withNamesAsInputs(child, names);
  const each = <Item extends Argument>(items: Item[]): Item[] =>
    items.map((item) => ({ ...item, value: inner(item.value) }));
  const special = aboutCall(node, names);
  if (special) return special;
  switch (node.kind) {
    case 'literal':
    case 'number':
    case 'duration':
    case 'regex':
      return node;
    case 'name': {
      const named = names.get(node.name);
      return named ? part(named, 'result', node) : node;
    }
    case 'list':
      return { ...node, items: node.items.map(inner) };
    case 'object':
      return { ...node, fields: each(node.fields) };
    case 'member':
      return { ...node, object: inner(node.object) };
    case 'index':
      return { ...node, object: inner(node.object), index: inner(node.index) };
    case 'call':
      return { ...node, receiver: node.receiver && inner(node.receiver), args: each(node.args) };
    case 'unary':
    case 'old':
    case 'is':
      return { ...node, operand: inner(node.operand) };
    case 'binary':
      return { ...node, left: inner(node.left), right: inner(node.right) };
    case 'conditional': {
      const { condition, whenTrue, whenFalse } = node;
      return { ...node, condition: inner(condition), whenTrue: inner(whenTrue), whenFalse: inner(whenFalse) };
    }
    case 'quantifier': {
      const body = withNamesAsInputs(node.body, without(names, node.variable));
      return { ...node, collection: inner(node.collection), body };
    }
    case 'let':
      return { ...node, value: inner(node.value), body: withNamesAsInputs(node.body, without(names, node.variable)) };
  }
}
