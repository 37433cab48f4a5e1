import { Redactor } from '@isl-lang/evidence';
import { type BoundExpression, childrenOf, type Expression, type Spec, type Type } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import type { Constants } from '../scalars.js';
import { plainName } from './pool.js';

/** What the clauses of a spec say about the values that are worth drawing. Names are plain. */
export interface Hints {
  constants: Constants;
  durations: number[];
  /** The patterns and formats that a clause tests a field against. */
  patterns: Map<string, RegExp[]>;
  formats: Map<string, string[]>;
  /** For a field, the fields that a clause compares it with or looks it up in. */
  related: Map<string, string[]>;
  /** The fields that a clause searches for in logs or results. */
  guarded: Set<string>;
  /** What such a field holds is hidden wherever it turns up, so it should hold no value that others do. */
  isHidden(name: string): boolean;
  multiplies: boolean;
}

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in'];
const SEARCHES = ['never_logged', 'never_appears_in'];

function add<Item>(lists: Map<string, Item[]>, names: readonly string[], ...items: Item[]): void {
  for (const name of names) lists.set(name, [...new Set([...(lists.get(name) ?? []), ...items])]);
}

/** The fields whose values an expression is computed from. */
function namesIn(node: Expression | undefined): string[] {
  if (node?.kind === 'member' && node.name === 'length') return namesIn(node.object);
  if (node?.kind === 'name' || node?.kind === 'member') return [plainName(node.name)];
  return node ? childrenOf(node).flatMap(namesIn) : [];
}

function fieldsWithin(type: Type | undefined, seen = new Set<Type>()): string[] {
  const core = type && coreOf(type);
  if (core?.kind === 'list') return fieldsWithin(core.element, seen);
  if (core?.kind !== 'record' || seen.size === seen.add(core).size) return [];
  return [...core.fields.values()].flatMap((field) => [plainName(field.name), ...fieldsWithin(field.type, seen)]);
}

export function hintsOf({ clauses, secretFields }: Spec): Hints {
  const [numbers, texts, durations] = [new Set<number>(), new Set<string>(), new Set<number>()];
  const hints = {
    patterns: new Map(),
    formats: new Map(),
    related: new Map(),
    guarded: new Set<string>(),
    multiplies: false,
  };
  const read = ({ meanings }: BoundExpression): void => {
    const isLogs = (node: Expression | undefined): boolean => !!node && meanings.get(node)?.reference?.kind === 'logs';
    for (const [node, { reference }] of meanings) {
      if (node.kind === 'number') numbers.add(Number(node.text));
      if (node.kind === 'unary' && node.operand.kind === 'number') numbers.add(-Number(node.operand.text));
      if (node.kind === 'duration') durations.add(Math.round(Number(node.text) * node.unitMs));
      if (node.kind === 'literal' && typeof node.value === 'string') texts.add(node.value);
      if (node.kind === 'binary') {
        const [left, right] = [namesIn(node.left), namesIn(node.right)];
        hints.multiplies ||= node.operator === '*' && left.length > 0 && right.length > 0;
        if (isLogs(node.right)) for (const name of left) hints.guarded.add(name);
        if (COMPARISONS.includes(node.operator)) {
          add(hints.related, left, ...right);
          add(hints.related, right, ...left);
        }
      }
      if (reference?.kind === 'constant') read(reference.value);
      if (reference?.kind === 'query')
        for (const { field, value } of reference.keys)
          add(hints.related, namesIn(value), plainName(`${reference.entity.name}${field.name}`));
      if (reference?.kind !== 'built-in') continue;
      const [first, second] = reference.args;
      const searched = SEARCHES.includes(reference.name) ? first : isLogs(first) ? second : undefined;
      const parts = fieldsWithin(searched && meanings.get(searched)?.type);
      for (const name of [...namesIn(searched), ...parts]) hints.guarded.add(name);
      if (reference.name === 'matches' && second?.kind === 'regex')
        add(hints.patterns, namesIn(first), new RegExp(second.pattern, second.flags));
      if (reference.name === 'has_format' && second?.kind === 'literal')
        add(hints.formats, namesIn(first), String(second.value));
    }
  };
  for (const { bound } of clauses) if (bound) read(bound);
  const redactor = new Redactor({ fields: secretFields.map(plainName) });
  const finite = [...numbers].filter((value) => Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  const constants = {
    integers: finite.filter(Number.isInteger).map(BigInt),
    fractions: finite.filter((value) => !Number.isInteger(value)),
    texts: [...texts],
  };
  return {
    ...hints,
    constants,
    isHidden: (name: string): boolean => redactor.isSecretKey(name),
    durations: [...durations].filter(Number.isSafeInteger),
  };
}
