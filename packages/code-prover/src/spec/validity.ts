import type { Field, SpecClause, Type } from '@isl-lang/isl-parser';
import { coreOf, isOptional } from '@isl-lang/isl-parser/internal';
import { isAbsent } from '../contract/comparisons.js';
import { and, FALSE, field, not, operation, or, overItems, TRUE } from '../ir/build.js';
import type { Expr } from '../ir/program.js';
import { isNumeric } from '../ir/types.js';
import { Unsupported } from '../ir/unsupported.js';
import type { Exact } from './fractions.js';
import { scalar, type Translation } from './translation.js';

const MAX_DEPTH = 8;

type Rule = Pick<SpecClause, 'text' | 'bound'>;

function meets(translation: Translation, value: Exact, rules: readonly Rule[]): Expr[] {
  return rules.map(({ text, bound }): Expr => {
    if (bound) return translation.about(bound, value).whole();
    throw new Unsupported(`the rule '${text}'`);
  });
}

export function hasValidField(
  translation: Translation,
  value: Expr | undefined,
  { name, type, flags }: Field,
  withInvariants: boolean,
  depth = 0,
): Expr {
  if (!value) throw new Unsupported(`the field ${name}, which the code's type lacks`);
  const mayBeAbsent = isOptional(type) || flags.has('defaulted') || flags.has('computed');
  const isLeftOut = isAbsent(value, 'undefined');
  const valid = isValid(translation, { expr: value }, type, withInvariants, depth + 1);
  return mayBeAbsent ? or(isLeftOut, valid) : translation.fractions.provided(not(isLeftOut), valid);
}

export function fieldIn(owner: Expr, name: string): Expr | undefined {
  return owner.type.kind === 'record' && owner.type.fields.has(name) ? field(owner, name) : undefined;
}

/** Whether a value of the code is of a type of the spec, with its constraints. */
export function isValid(translation: Translation, value: Exact, type: Type, withInvariants: boolean, depth = 0): Expr {
  const inner = (part: Exact, partType: Type): Expr => isValid(translation, part, partType, withInvariants, depth + 1);
  if (depth > MAX_DEPTH || value.over) throw new Unsupported('a type of the spec that nests this deeply');
  if (type.kind === 'any') return TRUE;
  if (type.kind === 'optional') return or(isAbsent(value.expr), inner(value, type.inner));
  if (type.kind === 'refined') {
    const rules = [
      ...type.constraints.map(({ text, check }) => ({ text, bound: check })),
      ...(withInvariants ? type.invariants : []),
    ];
    return and(
      inner(value, type.base),
      or(isOptional(type.base) ? isAbsent(value.expr) : FALSE, and(...meets(translation, value, rules))),
    );
  }
  if (value.expr.type.kind === 'optional')
    return and(not(isAbsent(value.expr)), inner(translation.unwrapped(value), type));
  const { expr } = value;
  const { kind } = expr.type;
  if (type.kind === 'string' ? kind === 'string' : type.kind === 'boolean' && kind === 'bool') return TRUE;
  if ((type.kind === 'int' || type.kind === 'decimal') && isNumeric(expr.type))
    return kind === 'int' ? TRUE : operation(type.kind === 'int' ? 'float.isInteger' : 'float.isFinite', [expr]);
  if (type.kind === 'literal') return translation.comparisons.equal(value, scalar(type.value));
  if (type.kind === 'enum')
    return or(...[...type.members.values()].map((member) => translation.comparisons.equal(value, scalar(member))));
  if (type.kind === 'list' && !type.isSet)
    return overItems('all', { name: 'item', of: expr, site: translation.call.site }, (item) =>
      inner({ expr: item }, type.element),
    );
  if (type.kind !== 'record' || kind !== 'record') throw new Unsupported(`a spec's ${type.kind} as the code's ${kind}`);
  const fields = [...type.fields.values()].map((each) =>
    hasValidField(translation, fieldIn(expr, each.name), each, withInvariants, depth),
  );
  return and(
    ...fields,
    ...meets(
      translation,
      value,
      withInvariants ? [type, ...type.ancestors].flatMap(({ invariants }) => invariants) : [],
    ),
  );
}

/** What the base type of an input says of the value, beyond the code's own type. Constraints are no part of it. */
export function baseTypeOf(
  translation: Translation,
  value: Expr,
  type: Type,
  mayBeAbsent = isOptional(type),
  depth = 0,
): Expr[] {
  const core = coreOf(type);
  const inner = (part: Expr, partType: Type, isLoose?: boolean): Expr[] =>
    depth < MAX_DEPTH ? baseTypeOf(translation, part, partType, isLoose, depth + 1) : [];
  const { kind } = value.type;
  if (core.kind === 'any' || core.kind === 'union') return [];
  if (kind === 'optional') {
    const claims = inner(translation.unwrapped({ expr: value }).expr, core);
    return mayBeAbsent ? claims.map((claim) => or(isAbsent(value), claim)) : [not(isAbsent(value)), ...claims];
  }
  // A trace cannot tell a larger integer from its neighbours.
  if (kind === 'float' && (core.kind === 'int' || core.kind === 'decimal'))
    return [operation(core.kind === 'int' ? 'float.isSafeInteger' : 'float.isFinite', [value])];
  if (core.kind === 'enum' && kind === 'string')
    return [
      or(
        ...[...core.members]
          .flat()
          .filter((each) => typeof each === 'string')
          .map((each) => translation.comparisons.equal({ expr: value }, scalar(each))),
      ),
    ];
  if (core.kind === 'list' && kind === 'array')
    return [
      overItems('all', { name: 'item', of: value, site: translation.call.site }, (item) =>
        and(...inner(item, core.element)),
      ),
    ].filter((all) => all.kind !== 'quantifier' || all.body.kind !== 'literal');
  if (core.kind !== 'record') return [];
  return [...core.fields.values()].flatMap((each) => {
    const part = fieldIn(value, each.name);
    return part
      ? inner(part, each.type, isOptional(each.type) || each.flags.has('defaulted') || each.flags.has('computed'))
      : [];
  });
}
