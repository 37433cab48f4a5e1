import type { Field } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import * as fc from 'fast-check';
import { weighted } from '../scalars.js';
import { Deferred, type Fields, realize } from './draft.js';
import type { Hints } from './hints.js';
import { plainName, type Scalar } from './pool.js';

const FITS: Record<string, ((value: Scalar) => boolean) | undefined> = {
  string: (value) => typeof value === 'string',
  int: Number.isSafeInteger,
  decimal: (value) => typeof value === 'number',
  timestamp: (value) => value instanceof Date,
};

const nudges = (): fc.Arbitrary<number> => fc.constantFrom(0, 0, 1, -1);

function nudged(value: unknown, by: number): unknown {
  if (value instanceof Date) return new Date(value.getTime() + by);
  return Number.isSafeInteger(value) && Number.isSafeInteger(Number(value) + by) ? Number(value) + by : value;
}

/** Also takes values from the state and from earlier results, mostly of the fields that the clauses tie this one to. */
export function borrowing(
  fresh: fc.Arbitrary<unknown>,
  kind: string,
  name: string,
  hints: Hints,
): fc.Arbitrary<unknown> {
  const fits = FITS[kind];
  if (!fits) return fresh;
  const isGuarded = hints.guarded.has(name);
  const related = [name, name.replace(/s$/, ''), ...(isGuarded ? [] : (hints.related.get(name) ?? []))];
  const fallback = /ids?$/.test(name) ? ['id', ''] : [];
  const from = (...choices: (string[] | undefined)[]): fc.Arbitrary<unknown> =>
    fc.tuple(fc.nat(23), nudges(), fresh).map(
      ([pick, by, otherwise]) =>
        new Deferred(({ pool }) => {
          const found = choices.map((keys) => pool?.borrow(pick, fits, keys)).find((value) => value !== undefined);
          return found === undefined ? otherwise : nudged(found, by);
        }),
    );
  const isKey = kind === 'string' || fallback.length > 0;
  return weighted(
    [isKey ? 2 : 7, fresh],
    [isKey ? 9 : 5, from(related, fallback)],
    [isGuarded || hints.isHidden(name) ? 0 : 1, from(undefined)],
  );
}

/** Now and then gives a field the value of another, or one beside it: paying oneself, or all that is left. */
export function withEqualFields(
  records: fc.Arbitrary<Fields>,
  fields: readonly Field[],
  hints: Hints,
  fits: (field: Field, value: unknown) => boolean,
): fc.Arbitrary<Fields> {
  const pairs = (areCompared: boolean): [Field, Field][] =>
    fields.flatMap((from) =>
      fields.flatMap((to): [Field, Field][] => {
        const [source, target, { kind }] = [plainName(from.name), plainName(to.name), coreOf(from.type)];
        const [leaks, exposes] = [hints.guarded.has(source), hints.guarded.has(target)];
        if (from === to || !FITS[kind] || kind !== coreOf(to.type).kind || (exposes && !leaks)) return [];
        const isWanted = areCompared
          ? hints.related.get(source)?.includes(target)
          : from.text === to.text && leaks === exposes;
        return isWanted ? [[from, to]] : [];
      }),
    );
  const choices = [...pairs(true), ...pairs(true), ...pairs(false)];
  if (choices.length === 0) return records;
  const link = fc.option(fc.tuple(fc.constantFrom(...choices), nudges()), { freq: 2, nil: undefined });
  return fc.tuple(records, link, fc.boolean()).map(([record, chosen, isUsed]) => {
    if (!chosen || !isUsed) return record;
    const [[from, to], by] = chosen;
    const copy = new Deferred((occasion) => {
      const value = nudged(realize(record[from.name], occasion), by) ?? null;
      return value !== null && fits(to, value) ? value : record[to.name];
    });
    return { ...record, [to.name]: copy };
  });
}
