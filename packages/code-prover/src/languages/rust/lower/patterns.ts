import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { and, compare, literal, not, operation, or, TRUE } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { type Node, part } from '../../compiled/file.js';
import { fieldOf, itemOf } from '../../compiled/values.js';
import { inside, isPresent } from '../library/optionals.js';
import { lengthOf, sliceOf } from '../library/slices.js';
import { hasChild, segmentsOf } from '../source/syntax.js';
import { BOOLEAN, optionOf, partsOf, typesIn, type Value } from '../types/types.js';
import { type Context, ERROR } from './context.js';
import { lowerPath } from './expressions.js';
import { structNamed } from './literals.js';
import { relate } from './operators.js';
import { entityAt } from './paths.js';

export interface Binding {
  name: string;
  /** Without it, the name stands for an error, which is not modelled. */
  value?: Value;
  isMutable?: boolean;
}

export interface Match {
  test: Expr;
  /** They have values only where `test` holds. */
  bindings: Binding[];
}

const testing = (test: Expr): Match => ({ test, bindings: [] });
const isRest = (node: Node): boolean =>
  /(?:^|@\s*)\.\.$/.test(node.text) && node.type !== 'range_pattern' && node.type !== 'tuple_pattern';
const membersOf = ({ children }: Node): Node[] =>
  children.filter(({ isNamed, type, field }) => (isNamed || type === '_') && field !== 'type');

function all(matches: readonly Match[]): Match {
  const tests = matches.map(({ test }) => test).filter((test) => test !== TRUE);
  return { test: tests.length > 0 ? and(...tests) : TRUE, bindings: matches.flatMap(({ bindings }) => bindings) };
}

/** A name that is a constant or a variant is compared, not bound. One in capitals may be that in another file. */
function isBinding(context: Context, { type, text }: Node): boolean {
  const entity = type === 'identifier' ? entityAt(context, [text]) : undefined;
  if (type !== 'identifier' || /^\p{Lu}/u.test(text) || entity?.kind === 'member') return false;
  return entity?.kind !== 'item' || entity.item.node.type === 'function_item' || !!childOf(entity.item.node, 'body');
}

/** The grammar puts all of `name @ pattern` after the `mut`. */
export function mutableName(context: Context, node: Node): string {
  return node.type === 'identifier' ? node.text : context.refuse(node, 'a mut name with a pattern after it');
}

function matchFields(context: Context, node: Node, value: Value): Match {
  const members = membersOf(node);
  const rest = members.findIndex(isRest);
  const skipped = partsOf(value.type).length - members.length;
  return all(
    members.flatMap((member, at) =>
      at === rest ? [] : matchOf(context, member, fieldOf(value, String(rest >= 0 && at > rest ? at + skipped : at))),
    ),
  );
}

function matchSlice(context: Context, node: Node, value: Value): Match {
  const members = membersOf(node);
  const rest = members.findIndex(isRest);
  const length = lengthOf(value);
  const fromEnd = (at: number): Expr => operation('int.sub', [length, literal(BigInt(members.length - at))]);
  const parts = members.flatMap((member, at): Match[] => {
    const index = rest >= 0 && at > rest ? fromEnd(at) : literal(BigInt(at));
    if (at !== rest) return [matchOf(context, member, itemOf(value, index, context.check(node)))];
    const [name] = childrenOf(member);
    return name ? [matchOf(context, name, sliceOf(value, index, fromEnd(at + 1), context.check(node)))] : [];
  });
  const count = literal(BigInt(members.length - Number(rest >= 0)));
  return all([testing(compare(rest >= 0 ? '>=' : '==', length, count)), ...parts]);
}

function matchConstructor(context: Context, node: Node, value: Value): Match {
  const name = part(node, 'type');
  const entity = entityAt(context, segmentsOf(name));
  const [inner] = membersOf(node);
  if (entity?.kind !== 'outside' || !inner || !['Some', 'Ok', 'Err'].includes(entity.path)) {
    context.inference.unify(structNamed(context, name), value.type);
    return matchFields(context, node, value);
  }
  context.inference.unify(optionOf(context.hole(node), entity.path !== 'Some'), value.type);
  const isAny = inner.type === '_' || isRest(inner) || inner.text === '()';
  if (entity.path !== 'Err')
    return all([
      testing(isPresent(value)),
      ...(isAny ? [] : [matchOf(context, inner, inside(value, context.check(node)))]),
    ]);
  if (!isAny && !isBinding(context, inner)) context.refuse(inner, 'a pattern that tells errors apart', 'match Err(_)');
  return { test: not(isPresent(value)), bindings: isAny ? [] : [{ name: inner.text }] };
}

function matchMember(context: Context, member: Node, owner: Value): Match {
  const [{ text: name }, pattern] = [part(member, 'name'), childOf(member, 'pattern')];
  const [value, isMutable] = [fieldOf(owner, name), hasChild(member, 'mutable_specifier')];
  if (isMutable && hasChild(member, 'ref')) context.refuse(member, 'a &mut reference');
  return pattern ? matchOf(context, pattern, value) : { test: TRUE, bindings: [{ name, value, isMutable }] };
}

/** `value` may be evaluated any number of times. */
export function matchOf(context: Context, node: Node, given: Value): Match {
  const value = { ...given, type: context.inference.settled(given.type) };
  const members = membersOf(node);
  if (isBinding(context, node)) return { test: TRUE, bindings: [{ name: node.text, value }] };
  switch (node.type) {
    case '_':
      return testing(TRUE);
    case 'mut_pattern':
      return { test: TRUE, bindings: [{ name: mutableName(context, members.at(-1) as Node), value, isMutable: true }] };
    case 'ref_pattern':
    case 'reference_pattern':
      if (/^(?:ref\s+|&\s*)mut\b/.test(node.text)) context.refuse(node, 'a &mut reference');
      return matchOf(context, members[0] as Node, value);
    case 'captured_pattern':
      return all(members.map((member) => matchOf(context, member, value)));
    case 'or_pattern': {
      const choices = members.map((member) => matchOf(context, member, value));
      if (choices.some(({ bindings }) => bindings.length > 0))
        context.refuse(node, 'a name bound in alternatives', 'give each its own arm');
      return testing(or(...choices.map(({ test }) => test)));
    }
    case 'range_pattern': {
      const [low, high] = [childOf(node, 'left'), childOf(node, 'right')];
      const bound = (relation: '>=' | '<' | '<=', end?: Node): Expr =>
        end ? relate(context, relation, value, context.value(end)) : TRUE;
      return testing(and(bound('>=', low), bound(hasChild(node, '..') ? '<' : '<=', high)));
    }
    case 'tuple_pattern':
      if (members.length === 1 && !hasChild(node, ',') && members[0]?.text !== '..')
        return matchOf(context, members[0] as Node, value);
      return matchFields(context, node, value);
    case 'slice_pattern':
      return matchSlice(context, node, value);
    case 'tuple_struct_pattern':
      return matchConstructor(context, node, value);
    case 'struct_pattern':
      context.inference.unify(structNamed(context, part(node, 'type')), value.type);
      return all(
        members.filter(({ type }) => type === 'field_pattern').map((each) => matchMember(context, each, value)),
      );
    default: {
      const constant = node.type.endsWith('identifier') ? lowerPath(context, node) : context.value(node);
      context.inference.unify(constant.type, value.type);
      const isNone = constant.expr.kind === 'literal' && constant.expr.value === null;
      if (typesIn(value.type).some(({ isResult }) => isResult) && !(isNone && !value.type.isResult))
        context.refuse(node, 'a pattern that tells errors apart', 'match Err(_)');
      return testing(isNone ? not(isPresent(value)) : compare('==', value.expr, constant.expr));
    }
  }
}

export function declare(context: Context, { name, value, isMutable }: Binding): void {
  if (!value) {
    // A variable of its name keeps `isl diff` from taking two `Err(e)` for the same error.
    context.flow.declare(name, BOOLEAN, TRUE);
    context.flow.bind(name, ERROR);
  } else {
    const variable = context.flow.declare(name, value.type, value.expr);
    if (isMutable) context.mutable.add(variable);
  }
}

export function bind(context: Context, bindings: readonly Binding[]): void {
  for (const binding of bindings) declare(context, binding);
}

/** For a pattern that always matches. */
export function bindAll(context: Context, pattern: Node, value: Value): void {
  bind(context, matchOf(context, pattern, isBinding(context, pattern) ? value : context.hold(value)).bindings);
}
