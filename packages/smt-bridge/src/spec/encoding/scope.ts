import { createHash } from 'node:crypto';
import {
  type BoundExpression,
  childrenOf,
  type Expression,
  type Meaning,
  printExpression,
  type Variable,
} from '@isl-lang/isl-parser';
import { ANY } from './atom.js';
import type { Value } from './value.js';
import type { Phase, World } from './world.js';

export interface Binding {
  key: string;
  value: Value;
}

export interface Scope {
  world: World;
  bound: BoundExpression;
  phase: Phase;
  variables: ReadonlyMap<Variable, Binding>;
  /** How many quantifiers and constraints are being followed inside one another. */
  depth: number;
}

const MAX_KEY_LENGTH = 200;

export function meaningOf({ bound }: Pick<Scope, 'bound'>, node: Expression): Meaning {
  return bound.meanings.get(node) ?? { type: ANY, isSecret: false };
}

export function withVariable(scope: Scope, variable: Variable | undefined, binding: Binding): Scope {
  return variable ? { ...scope, variables: new Map([...scope.variables, [variable, binding]]) } : scope;
}

function longKeyOf(node: Expression, scope: Scope): string {
  const { reference, binds } = meaningOf(scope, node);
  const keys = (nodes: Expression[], inner = scope): string => nodes.map((child) => keyOf(child, inner)).join(', ');
  if (node.kind === 'is') return `(${keyOf(node.operand, scope)} is ${node.name} ${scope.phase})`;
  switch (reference?.kind) {
    case 'input':
    case 'result':
    case 'error':
    case 'logs':
      return reference.kind;
    case 'input-field':
      return `input.${reference.field.name}`;
    case 'variable': {
      const key = scope.variables.get(reference.variable)?.key;
      return (reference.rewound ? `old(${key})` : key) + (reference.field ? `.${reference.field.name}` : '');
    }
    case 'constant':
      return `constant ${scope.world.identityOf(reference.value)}`;
    case 'value':
      return JSON.stringify(reference.value);
    case 'rows':
      return `${scope.phase} ${reference.entity.name}`;
    case 'query': {
      const by = reference.keys.map(({ field, value }) => `${field.name}: ${keyOf(value, scope)}`);
      return `${scope.phase} ${reference.entity.name}.${reference.query}(${by.join(', ')})`;
    }
    case 'built-in':
    case 'function':
      return `${reference.name}(${keys(reference.args)})${reference.name === 'is_valid' ? scope.phase : ''}`;
    case 'invalid':
      return `invalid ${scope.world.identityOf(node)} ${[...scope.variables.values()].map(({ key }) => key)}`;
    default:
  }
  if (node.kind === 'old') return keyOf(node.operand, { ...scope, phase: 'before' });
  if (node.kind === 'member') return `${keyOf(node.object, scope)}${node.optional ? '?.' : '.'}${node.name}`;
  const children = childrenOf(node);
  if (children.length === 0) return printExpression(node);
  const inner = withVariable(scope, binds, { key: `#${scope.variables.size}`, value: [] });
  const head = 'operator' in node ? node.operator : node.kind === 'object' ? node.fields.map(({ name }) => name) : '';
  return `${node.kind} ${JSON.stringify(head)}(${keys(children, inner)})`;
}

/** Expressions with one key have one value on any call. */
export function keyOf(node: Expression, scope: Scope): string {
  const key = longKeyOf(node, scope);
  return key.length > MAX_KEY_LENGTH ? createHash('sha256').update(key).digest('hex') : key;
}

const drifting = new WeakMap<Expression, boolean>();

/** `now()` is a span of time, so whatever is computed from it may be both less and more than one value. */
export function drifts(node: Expression, bound: BoundExpression): boolean {
  const { reference, type } = meaningOf({ bound }, node);
  const answer =
    drifting.get(node) ??
    (reference?.kind === 'constant'
      ? drifts(reference.value.expression, reference.value)
      : (reference?.kind === 'built-in' && reference.name === 'now') ||
        (type.kind !== 'boolean' && childrenOf(node).some((child) => drifts(child, bound))));
  drifting.set(node, answer);
  return answer;
}
