import type { Module } from '../language.js';
import { closureIn, fingerprintOf, type Item, itemsAround } from './items.js';

/** What no function of the file depends on, so that no clause about a function covers it. */
function apartFromFunctions({ units, items }: Module): Item[] {
  const all = items?.() ?? [];
  const covered = closureIn(
    all,
    units.flatMap(({ site }) => itemsAround(all, site)),
  );
  return all.filter(
    (item) =>
      !covered.has(item) &&
      item.kind !== 'function' &&
      (item.kind !== 'import' || item.declares[0]?.startsWith('export ')),
  );
}

/** The first piece outside the functions that is gone or has changed, or that is new and may change what was there. */
export function changeOutside(
  old: Module,
  next: Module,
  isReported: (name: string) => boolean,
): { item: Item; isOld: boolean } | undefined {
  const [before, after] = [old.items?.() ?? [], next.items?.() ?? []];
  // An export only says which declaration a name means, and that declaration is looked at by itself.
  const formIn = (file: readonly Item[], item: Item): string =>
    item.kind === 'import' && !item.imports ? item.form : fingerprintOf(file, [item]).digest;
  const isIn = (file: readonly Item[], other: readonly Item[], item: Item): boolean =>
    other.some((each) => each.form === item.form && formIn(other, each) === formIn(file, item));
  const gone = apartFromFunctions(old).find(
    (item) => !isIn(before, after, item) && !(item.kind === 'import' && item.mentions.some(isReported)),
  );
  if (gone) return { item: gone, isOld: true };
  const known = new Set(before.flatMap(({ declares, kind }) => (kind === 'import' ? declares.slice(0, 1) : declares)));
  const replaces = ({ declares, reachesOut, kind }: Item): boolean =>
    !reachesOut && declares.slice(0, kind ? 1 : undefined).some((name) => known.has(name));
  const added = apartFromFunctions(next).find(
    (item) =>
      ((item.runs && item.declares.length === 0) || replaces(item)) && !before.some(({ form }) => form === item.form),
  );
  return added && { item: added, isOld: false };
}

const CANNOT_FAIL =
  /^(?:import math\b(?![.,])|(?:export )?(?:const )?\w+(?:: *(?:int|float|str|bool|number|bigint|string|boolean))? *= *(?:-?\d[\w.]*|'[^'\\\n]*'|"[^"\\\n]*") *;?(?:\s*$| +#|(?<=;) *\/\/))/;

/** Where no run shows that the new file still loads: the first new piece that might keep it from that. */
export function riskOnLoading(old: Module, next: Module, text: string): Item | undefined {
  const before = (old.items?.() ?? []).map(({ form }) => form);
  const places = new Map(before.map((form, at) => [form, at]));
  const lineOf = ({ start }: Item): string => /^.*/.exec(text.slice(start))?.[0] ?? '';
  const after = next.items?.() ?? [];
  // What runs on loading needs all that it uses above it.
  const firstRun = after.findIndex(({ runs }) => runs);
  let latest = -1;
  return after.find((item, at) => {
    const place = places.get(item.form);
    if (isPlainExport(item)) return false;
    if (place === undefined)
      return (firstRun >= 0 && firstRun < at) || (item.kind !== 'function' && !CANNOT_FAIL.test(lineOf(item)));
    latest = Math.max(latest, place);
    return place < latest && firstRun >= 0 && firstRun < at;
  });
}

/** It only names a declaration that is looked at by itself. */
function isPlainExport({ kind, declares, imports, reachesOut }: Item): boolean {
  return kind === 'import' && declares[0]?.startsWith('export ') === true && !imports && !reachesOut;
}
