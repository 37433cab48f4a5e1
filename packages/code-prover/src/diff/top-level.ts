import type { Module } from '../language.js';
import { closureIn, fingerprintOf, type Item, itemsAround, type Part } from './items.js';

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

/** The first of `items` that is not in the other file, with all that it uses. */
function firstChanged(file: readonly Item[], other: readonly Item[], items: readonly Item[]): Item | undefined {
  const byForm = new Map<string, Item[]>();
  for (const item of other) if (!byForm.get(item.form)?.push(item)) byForm.set(item.form, [item]);
  const twinsOf = ({ form }: Item): Item[] => byForm.get(form) ?? [];
  // A fingerprint reads all of its file, so one is taken of many items, which are halved only if it differs.
  const search = (some: readonly Item[]): Item | undefined => {
    const [first] = some;
    if (!first) return undefined;
    const { digest } = fingerprintOf(file, some);
    const isMatch = (twins: readonly Item[]): boolean => fingerprintOf(other, twins).digest === digest;
    if (some.length === 1) return twinsOf(first).some((twin) => isMatch([twin])) ? undefined : first;
    const half = some.length >> 1;
    return isMatch(some.flatMap(twinsOf)) ? undefined : (search(some.slice(0, half)) ?? search(some.slice(half)));
  };
  const lost = items.findIndex((item) => !byForm.has(item.form));
  // An export only says which declaration a name means, and that declaration is looked at by itself.
  const kept = items.slice(0, lost < 0 ? undefined : lost).filter(({ kind, imports }) => kind !== 'import' || imports);
  return search(kept) ?? items[lost];
}

function newItem(before: readonly Item[], next: Module): Item | undefined {
  const forms = new Set(before.map(({ form }) => form));
  const known = new Set(before.flatMap(({ declares, kind }) => (kind === 'import' ? declares.slice(0, 1) : declares)));
  const replaces = ({ declares, reachesOut, kind }: Item): boolean =>
    !reachesOut && declares.slice(0, kind ? 1 : undefined).some((name) => known.has(name));
  return apartFromFunctions(next).find(
    (item) => ((item.runs && item.declares.length === 0) || replaces(item)) && !forms.has(item.form),
  );
}

function missingFrom(others: readonly Part[], parts: readonly Part[]): Part[] {
  const forms = new Set(others.map(({ form }) => form));
  return parts.filter(({ form }) => !forms.has(form));
}

export interface Change {
  start: number;
  kind: 'gone' | 'new' | 'hook' | 'export';
}

/** The first piece outside the functions that is gone or has changed, or that is new and may change what was there. */
export function changeOutside(old: Module, next: Module, isReported: (name: string) => boolean): Change | undefined {
  const [before, after] = [old.items?.() ?? [], next.items?.() ?? []];
  const [oldParts, newParts] = [old.parts?.() ?? [], next.parts?.() ?? []];
  const apart = apartFromFunctions(old).filter((item) => !(item.kind === 'import' && item.mentions.some(isReported)));
  const lost = missingFrom(newParts, oldParts);
  const gone = firstChanged(before, after, apart) ?? lost.find(({ isCovered }) => !isCovered);
  if (gone) return { start: gone.start, kind: 'gone' };
  const added = newItem(before, next);
  if (added) return { start: added.start, kind: 'new' };
  const fresh = missingFrom(oldParts, newParts);
  const newOwners = new Set(fresh.flatMap(({ name }) => name ?? []));
  const hook = fresh.find(({ isHook, owner = '' }) => isHook && !newOwners.has(owner));
  if (hook) return { start: hook.start, kind: 'hook' };
  const exported = new Set(lost.map(({ exportedAs }) => exportedAs));
  const changed = fresh.find(({ exportedAs }) => exportedAs && exported.has(exportedAs));
  return changed && { start: changed.start, kind: 'export' };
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
