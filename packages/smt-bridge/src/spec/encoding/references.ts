import type { Expression, ExpressionOf, Reference, Type } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import * as smt from '../../terms/index.js';
import { applyBuiltIn, isFollowed } from './built-ins.js';
import type { Encoder } from './encoder.js';
import { equal } from './operators.js';
import { keyOf, meaningOf, type Scope } from './scope.js';
import { encodeState } from './state.js';
import { constant, validity } from './validity.js';
import { choose, each, GUESS, isKnown, just, NULL, only, truth, UNKNOWN, type Value } from './value.js';

const MAX_PLACES = 18;

export function smallNumber(node: Expression | undefined, most: number): number | undefined {
  return node?.kind === 'number' && /^\d+$/.test(node.text) && Number(node.text) <= most
    ? Number(node.text)
    : undefined;
}

function itemTypesOf(nodes: readonly Expression[], scope: Scope): Type[] {
  return nodes
    .map((node) => coreOf(meaningOf(scope, node).type))
    .map((core) => (core.kind === 'list' ? coreOf(core.element) : core));
}

export function mayDiffer(nodes: readonly Expression[], scope: Scope): boolean {
  return itemTypesOf(nodes, scope).some(({ kind }) => kind === 'union');
}

export function encodeContains(whole: Expression, part: Expression, scope: Scope, encoder: Encoder): Value {
  const renames = (type: Type): boolean =>
    type.kind === 'enum' && [...type.members].some(([name, value]) => name !== value);
  // A text in the list would be read as the member of that name.
  const hasTexts = whole.kind !== 'list' || whole.items.some(({ kind }) => kind === 'literal');
  const isOpen = hasTexts && itemTypesOf([whole, part], scope).some(renames);
  if (isOpen || part.kind === 'regex' || meaningOf(scope, whole).reference?.kind === 'logs') return GUESS;
  const values = [whole, part].map((node) => encoder.encode(node, scope));
  return applyBuiltIn('contains', { values, mayDiffer: mayDiffer([whole, part], scope) });
}

function fieldOf(owner: Value, name: string): Value {
  return each(owner, (shape) => (shape.kind === 'record' ? shape.field(name) : UNKNOWN));
}

function hasOptionalLink(node: Expression): boolean {
  return node.kind === 'member' && (node.optional || hasOptionalLink(node.object));
}

function encodeMember(node: ExpressionOf<'member'>, owner: Value, { otherwise }: Reference & { kind: 'field' }): Value {
  return each(owner, (shape): Value => {
    if (shape.kind === 'record') return shape.field(node.name);
    if (shape.kind === 'null' && hasOptionalLink(node)) return NULL;
    return otherwise ? applyBuiltIn(otherwise, { values: [just(shape)] }) : UNKNOWN;
  });
}

function encodeValidity(node: Expression, type: Type, scope: Scope, encoder: Encoder): Value {
  if (coreOf(type).kind === 'any') return GUESS;
  const subject = { key: keyOf(node, scope), value: encoder.encode(node, scope) };
  const depth = scope.depth + 1;
  const answer = validity(subject.value, type, {
    isDeep: true,
    check: (constraint) => encoder.claim(constraint, scope.phase, subject, depth),
  });
  return only(isKnown(subject.value), answer);
}

function encodeBuiltIn({ name, args }: Reference & { kind: 'built-in' }, scope: Scope, encoder: Encoder): Value {
  const [first, second] = args as [Expression, Expression];
  if (name === 'is_valid') return encodeValidity(first, meaningOf(scope, first).type, scope, encoder);
  if (name === 'contains') return encodeContains(first, second, scope, encoder);
  if (!isFollowed(name)) return GUESS;
  const values = args.map((arg) => encoder.encode(arg, scope));
  return applyBuiltIn(name, { values, places: smallNumber(second, MAX_PLACES) });
}

/** Encodes a name, a member, a call or an `is`, by what the parser found it to stand for. */
export function encodeReference(node: Expression, reference: Reference, scope: Scope, encoder: Encoder): Value {
  const { world } = scope;
  switch (reference.kind) {
    case 'input':
      return world.input.value;
    case 'input-field':
      return world.input.field(reference.field.name).value;
    case 'result':
      return world.succeeds === smt.FALSE ? GUESS : choose(world.succeeds, world.result.value, GUESS);
    case 'error':
      return world.error;
    case 'outcome':
      return truth(world.endedAs(reference.name));
    case 'variable': {
      const { value = GUESS } = scope.variables.get(reference.variable) ?? {};
      if (reference.rewound) return GUESS;
      return reference.field ? fieldOf(value, reference.field.name) : value;
    }
    case 'value':
      return node.kind === 'is'
        ? equal(encoder.encode(node.operand, scope), constant(reference.value))
        : constant(reference.value);
    case 'instance':
      return encodeValidity((node as ExpressionOf<'is'>).operand, reference.type, scope, encoder);
    case 'constant':
      return encoder.constant(reference.value);
    case 'field': {
      const member = node as ExpressionOf<'member'>;
      return encodeMember(member, encoder.encode(member.object, scope), reference);
    }
    case 'rows':
    case 'query':
    case 'subject-field':
      return encodeState(reference, scope, encoder);
    case 'built-in':
      return encodeBuiltIn(reference, scope, encoder);
    case 'logs':
    case 'column':
    case 'function':
    case 'invalid':
      return GUESS;
  }
}
