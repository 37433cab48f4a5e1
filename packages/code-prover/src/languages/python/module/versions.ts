import type { Expr } from '../../../ir/program.js';
import type { Type } from '../../../ir/types.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { lowerExpression } from '../lower/expressions.js';
import { outerScope } from '../lower/scope.js';
import { convert } from '../values/convert.js';
import { fits } from '../values/join.js';
import { innerOf, isImmutable, isNever, traitsOf } from '../values/types.js';
import type { Parameter, PythonFunction } from './functions.js';

export function defaultOf(of: PythonFunction, at: number): Expr | undefined {
  const [initial, type] = [of.parameters[at]?.initial, of.declared().types[at]];
  if (!initial || !type) return undefined;
  const site = of.module.file.siteOf(initial);
  const value = lowerExpression(outerScope(of.module, of.node.start, of.owner), initial);
  if (!isImmutable(value.type))
    throw new Unsupported('a default value that can be changed', site, 'use None or a tuple');
  return fits(value.type, type) || value.kind === 'literal' ? convert(value, type, site) : value;
}

/** The model has one form for a list and a tuple, for a text and a member of an enum, and for all classes. */
function areOfOneKind(first: Type, second: Type, isArgument: boolean): boolean {
  const [a, b] = [innerOf(first), innerOf(second)];
  if (isNever(a) || isNever(b)) return true;
  const [ofA, ofB] = [traitsOf(a), traitsOf(b)];
  const classOf = ({ class: tag }: typeof ofA): string =>
    `${tag?.form} ${tag?.name} ${tag?.members?.map(({ name, value }) => [name, typeof value, value])}`;
  // A sequence may be a list on one path and a tuple on another.
  if (classOf(ofA) !== classOf(ofB) || ofA.container !== ofB.container || (ofA.container === 'sequence' && !isArgument))
    return false;
  if (ofA.key && ofB.key && (ofA.key.kind !== ofB.key.kind || !areOfOneKind(ofA.key, ofB.key, isArgument)))
    return false;
  if (a.kind === 'array' && b.kind === 'array') return areOfOneKind(a.element, b.element, isArgument);
  if (a.kind !== 'record' || b.kind !== 'record') return true;
  // A named tuple is also read by position.
  const isInOrder = !ofA.class || `${[...a.fields.keys()]}` === `${[...b.fields.keys()]}`;
  return (
    isInOrder &&
    !a.isTuple === !b.isTuple &&
    [...a.fields].every(([name, field]) => areOfOneKind(field, b.fields.get(name) ?? field, isArgument))
  );
}

export function unlike(earlier: PythonFunction, later: PythonFunction): string | undefined {
  const [own, other] = [earlier.unit.lower(), later.unit.lower()];
  if (other.parameters.length < own.parameters.length) return 'the new version takes fewer arguments';
  const isPassedAlike = ({ name, passing }: Parameter, at: number): boolean => {
    const now = later.parameters[at] as Parameter;
    return passing === 'by keyword' ? now.name === name && now.passing !== 'by position' : now.passing !== 'by keyword';
  };
  if (!earlier.parameters.every(isPassedAlike)) return 'the parameters that take only a keyword have changed';
  if (!own.parameters.every(({ type }, at) => areOfOneKind(type, other.parameters[at]?.type as Type, true)))
    return 'their parameters have different types';
  return areOfOneKind(own.result, other.result, false) ? undefined : 'their results may have different types';
}
