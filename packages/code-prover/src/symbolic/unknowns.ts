import { type Formula, smt, type Term } from '@isl-lang/smt-bridge';
import type { RecordType, Scalar, Type } from '../ir/types.js';
import { type Context, GaveUp } from './context.js';
import { HUGE, MAX_EXACT, MAX_FINITE } from './floats/doubles.js';
import { ABOVE_ALL, BELOW_ALL, type Float, ieee, isWhole, valued } from './floats/float.js';
import * as exact from './numbers/exact.js';
import { constant, type Num, num } from './numbers/exact.js';
import { around, intersection, isBounded, isWithin, type Range } from './numbers/ranges.js';
import { indexTerm } from './quantify.js';
import { freeText } from './texts.js';
import { bool, choose, fieldsOf, fromData, list, some, type Value } from './values.js';

/** What is known beforehand of a number, or of the length of an array. */
export interface Limits extends Range {
  /** A float that is an integer, an infinity or NaN. */
  isWhole?: boolean;
  isNotNaN?: boolean;
}

export interface Unknown {
  /** Equal names and arguments are one unknown. */
  name: string;
  args?: readonly Term[];
  /** Whether the type's `oneOf`, `absences` and `variants` hold. */
  isInput?: boolean;
  /** By the path from the whole: `` is itself, and `.lines[].price` a field of every item. */
  limits?: ReadonlyMap<string, Limits>;
  /** Leaves out longer arrays. */
  maxItems?: bigint;
}

interface Part extends Unknown {
  args: readonly Term[];
  path: string;
  /** Tells apart the variants of a union, which share their paths. */
  variant: string;
}

/** A field may be named `a.b`, and must not share its path with the `b` of an `a`. */
export function fieldPath(owner: string, name: string): string {
  return `${owner}.${name.replace(/[.[#%]/g, (mark) => `%${mark.charCodeAt(0)}`)}`;
}

const symbolName = ({ name, path, variant }: Part, role = ''): string =>
  `${name}${variant}${path}${role && `#${role}`}`;

/** An item of an array is moved into its range, since a fact about every item would need a quantifier. */
function kept(context: Context, part: Part, free: Num, range: Range): Num {
  const isInside = exact.isInside(free, range);
  if (part.args.length === 0) context.define(free.term, isInside);
  const moved =
    part.args.length === 0 ? free : exact.choose(context, isInside, free, constant(range.lo ?? range.hi ?? 0n));
  return num(moved.term, range);
}

function integer(context: Context, part: Part, wanted: Range): Num {
  if (context.theory !== 'bits')
    return kept(context, part, num(context.symbol(symbolName(part), smt.INT, part.args)), wanted);
  context.isRestricted ||= !isBounded(wanted);
  const range = isBounded(wanted) ? wanted : intersection(around(MAX_EXACT), wanted);
  const width = exact.widthFor(range);
  const size = 1n << BigInt(width - 1);
  return kept(
    context,
    part,
    num(context.symbol(symbolName(part), smt.bitVecSort(width), part.args), { lo: -size, hi: size - 1n }),
    range,
  );
}

function float(context: Context, part: Part, { isWhole, isNotNaN, ...limits }: Limits): Float {
  const range = intersection(around(HUGE), limits);
  const nan = isNotNaN ? smt.FALSE : context.symbol(symbolName(part, 'nan'), smt.BOOL, part.args);
  if (context.theory === 'bits') {
    const isInteger = isWhole && isWithin(range, around(MAX_EXACT));
    return isInteger
      ? valued(integer(context, part, range), nan)
      : ieee(context.symbol(symbolName(part), smt.FLOAT64, part.args));
  }
  const free = num(context.symbol(symbolName(part), isWhole ? smt.INT : smt.REAL, part.args));
  if (isWithin(range, around(MAX_FINITE))) {
    if (part.args.length === 0) context.doubles.set(free.term, free.term);
    return valued(kept(context, part, free, range), nan);
  }
  const [isAbove, isBelow] = [exact.less(constant(MAX_FINITE), free), exact.less(free, constant(-MAX_FINITE))];
  const double = exact.choose(context, isAbove, ABOVE_ALL, exact.choose(context, isBelow, BELOW_ALL, free));
  if (part.args.length === 0) context.doubles.set(double.term, double.term);
  return valued(kept(context, part, num(double.term, around(HUGE)), range), nan);
}

function among(context: Context, part: Part, options: readonly Value[]): Value {
  const isChosen = (at: number): Formula => context.symbol(symbolName(part, `is${at}`), smt.BOOL, part.args);
  return options.reduce((other, option, at) => choose(context, isChosen(at), option, other));
}

function record(context: Context, part: Part, type: RecordType): Value {
  const fieldOf = (field: Type, name: string, variant = ''): Value =>
    build(context, { ...part, path: fieldPath(part.path, name), variant: part.variant + variant }, field);
  if (!part.isInput || !type.variants) return fieldsOf(type.fields, (field, name) => fieldOf(field, name));
  const variants = type.variants.map(({ fields }, at) =>
    fieldsOf(type.fields, (joined, name): Value => {
      const own = fields.get(name);
      if (!own) return fromData(context, joined, undefined);
      return joined.kind === own.kind ? fieldOf(own, name, `#${at}`) : some(fieldOf(own, name, `#${at}`));
    }),
  );
  return among(context, part, variants);
}

function array(context: Context, part: Part, element: Type, limits: Range): Value {
  const possible = intersection(limits, { lo: 0n, hi: context.dialect.maxLength });
  const { maxItems } = part;
  const range = maxItems === undefined ? possible : intersection({ hi: maxItems }, possible);
  context.isRestricted ||= range.hi !== possible.hi;
  const at = (index: Num): Value =>
    build(context, { ...part, path: `${part.path}[]`, args: [...part.args, indexTerm(context, index)] }, element);
  return list(integer(context, part, range), at);
}

function build(context: Context, part: Part, type: Type): Value {
  const limits = part.limits?.get(part.path) ?? {};
  const flag = (role: string): Formula => context.symbol(symbolName(part, role), smt.BOOL, part.args);
  if (part.isInput && 'oneOf' in type && type.oneOf?.length)
    return among(
      context,
      part,
      type.oneOf.map((option: Scalar) => fromData(context, type, option)),
    );
  switch (type.kind) {
    case 'bool':
      return bool(flag(''));
    case 'int':
      return integer(context, part, intersection(limits, { lo: type.min, hi: type.max }));
    case 'float':
      return float(context, part, limits);
    case 'string':
      if (context.theory === 'bits') throw new GaveUp('bits cannot hold a text');
      return freeText(context, context.symbol(symbolName(part), smt.STRING, part.args));
    case 'optional': {
      const absences = part.isInput ? type.absences : ['null', 'undefined'];
      const isPresent =
        part.isInput && type.isAlwaysAbsent ? smt.FALSE : absences.length > 0 ? flag('present') : smt.TRUE;
      const kind = absences.length === 2 ? flag('undefined') : smt.bool(absences[0] === 'undefined');
      return {
        kind: 'optional',
        isPresent,
        isUndefined: smt.and(smt.not(isPresent), kind),
        inner: build(context, part, type.inner),
      };
    }
    case 'array':
      return array(
        context,
        part,
        type.element,
        type.length === undefined ? limits : { lo: type.length, hi: type.length },
      );
    case 'record':
      return record(context, part, type);
  }
}

/** A value that the solver chooses. */
export function unknownValue(context: Context, type: Type, unknown: Unknown): Value {
  return build(context, { args: context.bound, ...unknown, path: '', variant: '' }, type);
}

/** The paths of the floats in `value` that are, or are not, whole by their form. */
export function floatPaths(context: Context, value: Value, whole: boolean, path = ''): string[] {
  switch (value.kind) {
    case 'float':
      return isWhole(value) === whole ? [path] : [];
    case 'optional':
      return floatPaths(context, value.inner, whole, path);
    case 'record':
      return [...value.fields].flatMap(([name, field]) => floatPaths(context, field, whole, fieldPath(path, name)));
    case 'array': {
      const anyIndex = unknownValue(
        context,
        { kind: 'int', min: 0n, max: context.dialect.maxLength },
        { name: context.uniqueName('any') },
      );
      return floatPaths(context, value.at(anyIndex as Num), whole, `${path}[]`);
    }
    default:
      return [];
  }
}
