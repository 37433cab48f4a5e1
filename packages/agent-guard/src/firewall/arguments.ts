import type { Json } from '@isl-lang/evidence';
import { isJsonObject } from '@isl-lang/evidence/internal/values';
import type { RecordType, SpecClause, Type } from '@isl-lang/isl-parser';
import { DURATION_UNITS, isOptional } from '@isl-lang/isl-parser/internal';
import * as z from 'zod';
import type { Rule } from './rules.js';

/** A constraint or an invariant of a declared type, and the value that it is about. */
export interface Demand extends Rule {
  subject: Json;
  /** For a union, in place of `bound`: all the demands of one option have to hold. */
  options?: Demand[][];
}

export interface Fit {
  /** What is missing or mistyped. It names no value, since a value may be a secret. */
  faults: string[];
  demands: Demand[];
}

const FITS: Fit = { faults: [], demands: [] };

const TIME = z.union([z.number(), z.iso.datetime({ offset: true, local: true }), z.iso.date()]);

function isDuration(value: Json): boolean {
  return typeof value === 'string'
    ? DURATION_UNITS.has(/^\d+(?:\.\d+)? ?([a-z]+)$/.exec(value)?.[1] ?? '')
    : Number.isFinite(value);
}

function all(fits: readonly Fit[]): Fit {
  return { faults: fits.flatMap(({ faults }) => faults), demands: fits.flatMap(({ demands }) => demands) };
}

function kindOf(value: Json): string {
  if (value === null || typeof value === 'object')
    return value ? (Array.isArray(value) ? 'a list' : 'an object') : 'null';
  return `a ${typeof value}`;
}

function demandsOn(subject: Json, path: string, rules: readonly (Rule | SpecClause)[]): Fit {
  return { faults: [], demands: rules.map(({ text, bound }) => ({ text: `${path}: ${text}`, bound, subject })) };
}

function fitRecord(value: Record<string, Json>, type: RecordType, path: string): Fit {
  const fields = [...type.fields.values()].map(({ name, type, flags }): Fit => {
    const place = path === 'args' ? name : `${path}.${name}`;
    if (Object.hasOwn(value, name)) return fit(value[name] as Json, type, place);
    return isOptional(type) || flags.has('defaulted') ? FITS : { faults: [`${place} is missing`], demands: [] };
  });
  return all([
    ...fields,
    demandsOn(
      value,
      path,
      [type, ...type.ancestors].flatMap(({ invariants }) => invariants),
    ),
  ]);
}

/**
 * Holds a value to the JSON kind of its type. This is stricter than the check of a trace, which reads "12" as a
 * decimal: the tool that gets the call may not read it the same way.
 */
export function fit(value: Json, type: Type, path: string): Fit {
  const wanting = (isFit: boolean, wanted: string): Fit =>
    isFit ? FITS : { faults: [`${path} is ${kindOf(value)}, and has to be ${wanted}`], demands: [] };
  switch (type.kind) {
    case 'any':
      return FITS;
    case 'string':
    case 'boolean':
      return wanting(typeof value === type.kind, `a ${type.kind}`);
    case 'int':
      return wanting(Number.isInteger(value), 'a whole number');
    case 'decimal':
      return wanting(Number.isFinite(value), 'a finite number');
    case 'timestamp':
      return wanting(TIME.safeParse(value).success, 'a time such as 2030-01-31T12:00:00Z');
    case 'duration':
      return wanting(isDuration(value), 'a duration such as 30s');
    case 'null':
      return wanting(value === null, 'null');
    case 'literal':
      return wanting(value === type.value, JSON.stringify(type.value));
    case 'enum':
      return wanting(
        [...type.members].flat().some((member) => member === value),
        `one of ${[...type.members.keys()].join(', ')}`,
      );
    case 'optional':
      return value === null ? FITS : fit(value, type.inner, path);
    case 'list':
      return Array.isArray(value)
        ? all(value.map((item, at) => fit(item, type.element, `${path}[${at}]`)))
        : wanting(false, 'a list');
    case 'map':
      if (!isJsonObject(value)) return wanting(false, 'an object');
      return all(
        Object.entries(value).flatMap(([key, item]) => [
          fit(key, type.key, `a key of ${path}`),
          fit(item, type.value, `a value of ${path}`),
        ]),
      );
    case 'record':
      return isJsonObject(value) ? fitRecord(value, type, path) : wanting(false, 'an object');
    case 'union': {
      const fitting = type.options
        .map((option) => fit(value, option, path))
        .filter(({ faults }) => faults.length === 0);
      if (fitting.length === 0)
        return wanting(false, `one of the kinds ${type.options.map(({ kind }) => kind).join(', ')}`);
      const options = fitting.map(({ demands }) => demands);
      return { faults: [], demands: [{ text: `${path} meets one of its types`, subject: value, options }] };
    }
    case 'refined': {
      if (value === null && isOptional(type)) return FITS;
      const constraints = type.constraints.map(({ text, check }) => ({ text, bound: check }));
      return all([fit(value, type.base, path), demandsOn(value, path, [...constraints, ...type.invariants])]);
    }
  }
}

/** The evaluator would read `{ "$isl": … }` as the value that it stands for in a trace, and the tool would not. */
export function holdsTag(value: Json): boolean {
  return (
    typeof value === 'object' && value !== null && (Object.hasOwn(value, '$isl') || Object.values(value).some(holdsTag))
  );
}
