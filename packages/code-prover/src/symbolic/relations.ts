import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Type } from '../ir/types.js';
import type { Context } from './context.js';
import type { Float } from './floats/float.js';
import { compare, isNotANumber } from './floats/operations.js';
import * as exact from './numbers/exact.js';
import { type Num, ZERO } from './numbers/exact.js';
import { holdsForAll } from './quantify.js';
import { relateTexts, type Text } from './texts.js';
import { type Bool, type Fields, fromData, type List, type Optional, type Value } from './values.js';

function iff(a: Formula, b: Formula): Formula {
  return a === smt.TRUE || a === smt.FALSE
    ? smt.ite(a, b, smt.not(b))
    : b === smt.TRUE
      ? a
      : b === smt.FALSE
        ? smt.not(a)
        : smt.eq(a, b);
}

/** With `nanIsSame`, NaN equals itself. */
export function areEqual(context: Context, a: Value, b: Value, nanIsSame = false): Formula {
  const equal = (x: Value, y: Value): Formula => areEqual(context, x, y, nanIsSame);
  switch (a.kind) {
    case 'bool':
      return iff(a.holds, (b as Bool).holds);
    case 'int':
    case 'float': {
      const areNaN =
        nanIsSame && a.kind === 'float' && b.kind === 'float' ? smt.and(isNotANumber(a), isNotANumber(b)) : smt.FALSE;
      return smt.or(areNaN, compare(context, 'equal', a, b as Num | Float));
    }
    case 'string':
      return relateTexts(context, 'equal', a, b as Text);
    case 'optional': {
      const { isPresent, isUndefined, inner } = b as Optional;
      const areAbsent = smt.and(smt.not(a.isPresent), smt.not(isPresent), iff(a.isUndefined, isUndefined));
      return smt.or(areAbsent, smt.and(a.isPresent, isPresent, equal(a.inner, inner)));
    }
    case 'array': {
      const other = b as List;
      const areAsLong = exact.equal(a.length, other.length);
      if (areAsLong === smt.FALSE) return areAsLong;
      const span = { from: ZERO, to: other.items ? other.length : a.length };
      return smt.and(
        areAsLong,
        holdsForAll(context, span, (index) => equal(a.at(index), other.at(index))),
      );
    }
    case 'record':
      return smt.and(...[...a.fields].map(([name, field]) => equal(field, (b as Fields).fields.get(name) as Value)));
  }
}

function isVariant(context: Context, { fields }: Fields, variant: Type & { kind: 'record' }): Formula {
  const parts = [...fields].map(([name, field]): Formula => {
    const type = variant.fields.get(name);
    if (field.kind !== 'optional' || type?.kind === 'optional')
      return type ? conforms(context, field, type) : smt.FALSE;
    return type ? smt.and(field.isPresent, conforms(context, field.inner, type)) : field.isUndefined;
  });
  return smt.and(...parts);
}

/** Whether a value is among those that a parameter of this type is taken to have. */
export function conforms(context: Context, value: Value, type: Type): Formula {
  switch (type.kind) {
    case 'optional': {
      const { isPresent, isUndefined, inner } = value as Optional;
      const absences = type.absences.map((absence) => (absence === 'undefined' ? isUndefined : smt.not(isUndefined)));
      return smt.ite(
        isPresent,
        conforms(context, inner, type.inner),
        absences.length === 2 ? smt.TRUE : smt.or(...absences),
      );
    }
    case 'array': {
      const { length, at } = value as List;
      return holdsForAll(context, { from: ZERO, to: length }, (index) => conforms(context, at(index), type.element));
    }
    case 'record':
      return smt.or(...(type.variants ?? [type]).map((variant) => isVariant(context, value as Fields, variant)));
    default: {
      const options = type.oneOf?.map((option) => areEqual(context, value, fromData(context, type, option)));
      const fits = type.kind === 'int' ? exact.isInside(value as Num, { lo: type.min, hi: type.max }) : smt.TRUE;
      return smt.and(fits, options ? smt.or(...options) : smt.TRUE);
    }
  }
}
