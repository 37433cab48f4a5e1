import type { Expression, ExpressionOf } from '../ast.js';
import { diagnostic, didYouMean } from '../diagnostics.js';
import { bind } from './bind.js';
import { fieldsOf } from './bind-names.js';
import { type Binder, invalid, meaningOf } from './binder.js';
import type { Meaning, Type } from './model.js';
import { comparesWithItself } from './self-comparison.js';
import {
  ANY,
  BOOLEAN,
  coreOf,
  DECIMAL,
  DURATION,
  elementOf,
  familyOf,
  INT,
  listOf,
  STRING,
  TIMESTAMP,
} from './type-tools.js';

function mismatch(binder: Binder, message: string, { span }: Expression): void {
  binder.diagnostics.push(diagnostic('type-mismatch', message, span));
}

export function bindCondition(binder: Binder, node: Expression): Meaning {
  const meaning = bind(binder, node, BOOLEAN);
  const family = familyOf(meaning.type);
  if (family && family !== 'Boolean')
    mismatch(binder, `expected a condition, found ${family === 'text' ? '' : 'a '}${family}`, node);
  return meaning;
}

function checkComparable(binder: Binder, node: ExpressionOf<'binary'>, left: Type, right: Type): void {
  const families = [familyOf(left), familyOf(right)];
  const isWrittenTime = families.includes('text') && (families.includes('timestamp') || families.includes('duration'));
  if (families[0] && families[1] && families[0] !== families[1] && !isWrittenTime) {
    mismatch(binder, `this compares ${families[0]} with ${families[1]}, and nothing is converted`, node);
  }
  refuseStrayTexts(binder, left, node.right);
  refuseStrayTexts(binder, right, node.left);
}

/** A text that is no member can never be equal, so `status != "CLOSD"` would hold for no reason. */
function refuseStrayTexts(binder: Binder, type: Type, side: Expression): void {
  const core = coreOf(type);
  if (core.kind !== 'enum') return;
  for (const node of side.kind === 'list' ? side.items : [side]) {
    const text = node.kind === 'literal' ? node.value : undefined;
    if (typeof text !== 'string' || [...core.members.values()].includes(text)) continue;
    const value = core.members.get(text);
    const problem = `"${text}" is not a member of ${core.name ?? 'the enum'}${didYouMean(text, core.members.keys())}`;
    binder.meanings.set(
      node,
      value === undefined
        ? invalid(binder, 'unknown-member', problem, node)
        : meaningOf(core, { reference: { kind: 'value', value } }),
    );
  }
}

/** An enum member takes its enum from the other side, whichever side it is on. */
function bindSides(binder: Binder, node: ExpressionOf<'binary'>): [Meaning, Meaning] {
  const isIn = node.operator === 'in';
  const hint = ({ type }: Meaning): Type | undefined => (coreOf(type).kind === 'boolean' ? undefined : type);
  if (node.left.kind === 'name' && /^\p{Lu}/u.test(node.left.name)) {
    const right = bind(binder, node.right);
    return [bind(binder, node.left, isIn ? elementOf(right.type) : hint(right)), right];
  }
  const left = bind(binder, node.left);
  return [left, bind(binder, node.right, isIn ? listOf(left.type) : hint(left))];
}

function bindComparison(binder: Binder, node: ExpressionOf<'binary'>): Meaning {
  const [left, right] = bindSides(binder, node);
  const name =
    node.left.kind === 'name' && node.right.kind === 'name' && node.left.name === node.right.name ? node.left.name : '';
  if (left.reference?.kind === 'variable' && left.reference.field && fieldsOf(binder.behavior?.input).has(name)) {
    return invalid(
      binder,
      'misplaced-name',
      `both sides are the row's '${name}'; write 'input.${name}' for the input`,
      node,
    );
  }
  if (comparesWithItself(binder, node)) {
    const problem =
      'this value was recorded once, so old() gives the same; compare rows, as in Entity.lookup(id).field';
    return invalid(binder, 'misplaced-name', problem, node);
  }
  const isOrdering = node.operator.startsWith('<') || node.operator.startsWith('>');
  if (isOrdering && [left, right].some(({ type }) => coreOf(type).kind === 'enum' && familyOf(type) === 'text')) {
    return invalid(
      binder,
      'type-mismatch',
      "the members of this enum have no order; give them numbers, or use 'in [...]'",
      node,
    );
  }
  checkComparable(binder, node, left.type, node.operator === 'in' ? elementOf(right.type) : right.type);
  return meaningOf(BOOLEAN);
}

function arithmeticType(operator: string, left: Type, right: Type): Type | undefined {
  const [a, b] = [familyOf(left), familyOf(right)];
  if (!a || !b) return ANY;
  const rules: Record<string, Type> = {
    'text + text': STRING,
    'list + list': coreOf(left),
    'timestamp + duration': TIMESTAMP,
    'duration + timestamp': TIMESTAMP,
    'timestamp - duration': TIMESTAMP,
    'timestamp - timestamp': DURATION,
    'duration + duration': DURATION,
    'duration - duration': DURATION,
    'duration * number': DURATION,
    'number * duration': DURATION,
    'duration / number': DURATION,
    'duration / duration': DECIMAL,
  };
  if (a !== 'number' || b !== 'number') return rules[`${a} ${operator} ${b}`];
  return operator !== '/' && coreOf(left).kind === 'int' && coreOf(right).kind === 'int' ? INT : DECIMAL;
}

export function bindBinary(binder: Binder, node: ExpressionOf<'binary'>): Meaning {
  const { operator } = node;
  if (['iff', 'implies', 'or', 'xor', 'and'].includes(operator)) {
    bindCondition(binder, node.left);
    bindCondition(binder, node.right);
    return meaningOf(BOOLEAN);
  }
  if (!['+', '-', '*', '/', '%', '??'].includes(operator)) return bindComparison(binder, node);
  const [left, right] = bindSides(binder, node);
  const type = operator === '??' ? coreOf(left.type) : arithmeticType(operator, left.type, right.type);
  if (!type)
    mismatch(binder, `'${operator}' does not apply to ${familyOf(left.type)} and ${familyOf(right.type)}`, node);
  return { type: type ?? ANY, isSecret: left.isSecret || right.isSecret };
}
