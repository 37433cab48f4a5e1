import type { ConstraintNode, Expression } from '../ast.js';
import { closestName } from '../diagnostics.js';
import { binary, method } from '../grammar/expression-input.js';
import { plainSpelling } from './built-ins.js';
import type { Flag, Type } from './model.js';
import { ANY, coreOf } from './type-tools.js';

/** Builds the claim from the constrained value, its size and the constraint's own value. */
type Rule = (parts: { subject: Expression; length: Expression; size: Expression; value: Expression }) => Expression;

const number = (text: string, { span }: Expression): Expression => ({ kind: 'number', text, span });
const call = (receiver: Expression, name: string, ...args: Expression[]): Expression =>
  method(receiver, name, args, receiver.span);

function within(measure: Expression, value: Expression): Expression {
  const bounds =
    value.kind === 'call' && value.name === 'between'
      ? value.args.map((arg) => arg.value)
      : value.kind === 'list'
        ? value.items
        : undefined;
  return bounds ? call(measure, 'between', ...bounds) : binary('==', measure, value);
}

function asText(value: Expression): Expression {
  return value.kind === 'name' ? { kind: 'literal', value: value.name, span: value.span } : value;
}

function bySpelling<Value>(table: Record<string, Value>): Map<string, Value> {
  return new Map(
    Object.entries(table).flatMap(([names, value]) => names.split(' ').map((name): [string, Value] => [name, value])),
  );
}

const RULES = bySpelling<Rule>({
  'min minimum gte min_value': ({ size, value }) => binary('>=', size, value),
  'max maximum lte max_value': ({ size, value }) => binary('<=', size, value),
  'gt exclusive_min exclusive_minimum': ({ subject, value }) => binary('>', subject, value),
  'lt exclusive_max exclusive_maximum': ({ subject, value }) => binary('<', subject, value),
  'min_length min_items min_size': ({ length, value }) => binary('>=', length, value),
  'max_length max_items max_size': ({ length, value }) => binary('<=', length, value),
  length: ({ length, value }) => within(length, value),
  range: ({ size, value }) => within(size, value),
  'pattern regex matches': ({ subject, value }) => call(subject, 'matches', value),
  format: ({ subject, value }) =>
    value.kind === 'regex' ? call(subject, 'matches', value) : call(subject, 'has_format', asText(value)),
  'precision scale': ({ subject, value }) => call(subject, 'has_precision', value),
  multiple_of: ({ subject, value }) => binary('==', binary('%', subject, value), number('0', value)),
  'values one_of enum allowed': ({ subject, value }) =>
    binary('in', subject, value.kind === 'list' ? { ...value, items: value.items.map(asText) } : value),
});

const BARE_RULES = bySpelling<Rule>({
  'non_empty not_empty': ({ length, value }) => binary('>', length, number('0', value)),
  positive: ({ subject, value }) => binary('>', subject, number('0', value)),
  non_negative: ({ subject, value }) => binary('>=', subject, number('0', value)),
  non_zero: ({ subject, value }) => binary('!=', subject, number('0', value)),
  unique_items: ({ subject }) => call(subject, 'is_unique'),
});

const FLAGS = bySpelling<Flag | 'optional'>({
  'unique primary primary_key': 'unique',
  'immutable readonly': 'immutable',
  'sensitive secret pii never_log never_logged': 'secret',
  'computed derived transient internal': 'computed',
  default: 'defaulted',
  'optional nullable': 'optional',
});

const NOTES = bySpelling<true>({
  'description doc label example examples unit deprecated required indexed index searchable sortable embedded encrypted': true,
  'generated auto_generated auto_increment references from fields': true,
});

function find<Value>(table: Map<string, Value>, name: string): Value | undefined {
  return table.get(name) ?? [...table].find(([key]) => plainSpelling(key) === plainSpelling(name))?.[1];
}

export type ConstraintSense =
  | { kind: 'claim'; expression: Expression }
  | { kind: 'flag'; flag: Flag | 'optional' }
  | { kind: 'note' }
  /** `isClaim` is set if it has a value or is close to a known name, and so was likely meant to be checked. */
  | { kind: 'unknown'; isClaim: boolean; closest?: string; isSecret: boolean };

const BARE_FORMATS = ['email', 'url', 'uuid'];

function inFull(written: ConstraintNode, base: Type): ConstraintNode {
  const { name, value, span } = written;
  if (name === 'unique' && coreOf(base).kind === 'list') return { ...written, name: 'unique_items' };
  return !value && BARE_FORMATS.includes(name)
    ? { ...written, name: 'format', value: { kind: 'name', name, span } }
    : written;
}

const ADVICE = bySpelling({
  'never_log never_logged': "it only hides the value in results; write 'x never_logged' in the behavior's invariants",
  references: "write 'Entity.exists(x)' in the entity's invariants",
});

/** For an annotation that reads like a claim and is not checked: what to write instead. */
export function adviceOn({ name }: ConstraintNode): string | undefined {
  return find(ADVICE, name);
}

/** Turns `min: 0` into `this >= 0`, so that constraints need no evaluator of their own. */
export function senseOf(written: ConstraintNode, base: Type): ConstraintSense {
  const { name, value, span } = inFull(written, base);
  const isOff = value?.kind === 'literal' && value.value === false;
  const flag = find(FLAGS, name);
  if (flag && (!isOff || flag === 'defaulted')) return { kind: 'flag', flag };
  if (flag || find(NOTES, name) || (isOff && find(BARE_RULES, name))) return { kind: 'note' };
  const rule = find(BARE_RULES, name) ?? (value && find(RULES, name));
  if (rule) {
    const subject: Expression = { kind: 'name', name: 'this', span };
    const length = call({ ...subject }, 'length');
    const size = ['string', 'list', 'map'].includes(coreOf(base).kind) ? length : subject;
    return { kind: 'claim', expression: rule({ subject, length, size, value: value ?? subject }) };
  }
  const closest = closestName(name, [...RULES.keys(), ...BARE_RULES.keys(), ...FLAGS.keys()]);
  const isClaim = value !== undefined || closest !== undefined || find(RULES, name) !== undefined;
  return { kind: 'unknown', isClaim, closest, isSecret: FLAGS.get(closest ?? '') === 'secret' };
}

/** What a constraint does to the values of a type: allows fewer, allows more, flags them for a check, or nothing. */
export function effectOf(written: ConstraintNode): 'narrows' | 'loosens' | 'marks' | 'none' {
  if (written.name === 'fields') return 'loosens';
  const sense = senseOf(written, ANY);
  if (sense.kind === 'flag') return ['optional', 'defaulted', 'computed'].includes(sense.flag) ? 'loosens' : 'marks';
  if (sense.kind === 'unknown') return sense.isClaim ? 'narrows' : 'marks';
  return sense.kind === 'claim' ? 'narrows' : 'none';
}
