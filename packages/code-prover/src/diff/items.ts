import { createHash } from 'node:crypto';
import type { Site } from '../ir/program.js';

/** As a mention: every name of the file. As a declaration: something that all of the file depends on. */
export const EVERYTHING = '*';

/** One piece of a file's top level. */
export interface Item extends Pick<Site, 'start' | 'end'> {
  /** Its syntax tree, without layout and comments. */
  form: string;
  /** Its own name comes first. */
  declares: readonly string[];
  /** It may hold more than it really uses, and never less. */
  mentions: readonly string[];
  /** A function or an import, whose place in the file does not matter. */
  kind?: 'function' | 'import';
  /** It calls or changes something when the file is loaded. */
  runs?: boolean;
  /** It may replace a function, or a member of something that it does not own. */
  patches?: boolean;
  /** Files of the project that it uses, each with the name that it takes from there. */
  imports?: readonly { items(): readonly Item[] | undefined; name: string }[];
  /** It may use code of the project that is not followed. */
  reachesOut?: boolean;
}

/** A declaration by itself, where an item is a whole module, type or include guard in which a change could hide. */
export interface Part {
  start: number;
  /** With the forms of all that it uses. */
  form: string;
  /** A change to it shows in the clause of a function, or does not matter. */
  isCovered: boolean;
  /** Code that never names it may run it, so it matters even if it is new. */
  isHook?: boolean;
  /** What a hook belongs to. No old code can meet one whose owner is new. */
  owner?: string;
  /** What other files know it by. They may use more of it than the functions of its own file do. */
  exportedAs?: string;
  /** The owner that it declares. */
  name?: string;
}

type Items = readonly Item[];

const indexes = new WeakMap<Items, Map<string, Item[]>>();

function declaring(file: Items, name: string): Items {
  if (name === EVERYTHING) return file;
  if (!indexes.has(file)) {
    const index = new Map<string, Item[]>();
    for (const item of file)
      for (const each of new Set(item.declares)) if (!index.get(each)?.push(item)) index.set(each, [item]);
    indexes.set(file, index);
  }
  return indexes.get(file)?.get(name) ?? [];
}

function usedBy(file: Items, roots: Iterable<Item>): Set<Item> {
  const found = new Set(roots);
  for (const { mentions } of found)
    for (const name of mentions) for (const item of declaring(file, name)) found.add(item);
  return found;
}

/** The roots, all that they use, and what runs on loading and may change any of that. */
export function closureIn(file: Items, roots: Iterable<Item>): Set<Item> {
  const everywhere = file.filter(({ declares }) => declares.includes(EVERYTHING));
  const found = usedBy(file, [...roots, ...everywhere]);
  const isShared = (item: Item): boolean => item.patches === true || (found.has(item) && item.kind !== 'function');
  for (let size = 0; size < found.size; ) {
    size = found.size;
    for (const item of file.filter((each) => each.runs && !found.has(each))) {
      const reached = [...usedBy(file, [item])];
      if (reached.some(isShared)) for (const each of reached) found.add(each);
    }
  }
  return found;
}

export function itemsNamed(file: Items, names: readonly string[]): Item[] {
  return names.flatMap((name) => declaring(file, name));
}

export function itemsAround(file: Items, { start, end }: Pick<Site, 'start' | 'end'>): Item[] {
  const overlapping = file.filter((item) => item.start < end && start < item.end);
  // A method lies inside the rest of its class, which it mentions.
  const size = Math.min(...overlapping.map((item) => item.end - item.start).filter((length) => length > 0));
  const inner = overlapping.filter((item) => item.end - item.start === size && item.kind === 'function');
  return inner.length > 0 && inner.every((item) => item.end >= end) ? inner : overlapping;
}

export interface Fingerprint {
  digest: string;
  reachesOut: boolean;
}

function fingerprintOfUses(file: Items, roots: Items): Fingerprint {
  const closures = new Map([[file, closureIn(file, roots)]]);
  const edges = new Map<Item, number[]>();
  let reachesOut = false;
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (const [own, closure] of [...closures])
      for (const item of own.filter((each) => closure.has(each) && !edges.has(each))) {
        isGrowing = true;
        reachesOut ||= item.reachesOut === true;
        const targets = (item.imports ?? []).map(({ items, name }): number => {
          const other = items();
          reachesOut ||= !other;
          if (other) closures.set(other, closureIn(other, [...(closures.get(other) ?? []), ...declaring(other, name)]));
          return [...closures.keys()].indexOf(other as Items);
        });
        edges.set(item, targets);
      }
  }
  const files = [...closures].map(([own, closure]): string[][] => {
    const isFree = (item: Item): boolean =>
      item.kind !== undefined &&
      item.declares.slice(0, 1).every((name) => name !== EVERYTHING && declaring(own, name).length === 1);
    const formOf = (item: Item): string => `${item.form} ${edges.get(item)} ${own === file && roots.includes(item)}`;
    const kept = own.filter((item) => closure.has(item));
    return [kept.filter(isFree).map(formOf).sort(), kept.filter((item) => !isFree(item)).map(formOf)];
  });
  return { digest: createHash('sha256').update(JSON.stringify(files)).digest('hex'), reachesOut };
}

const effects = new WeakMap<Items, Fingerprint[]>();

/** What loading a file may do to other files: fill their tables, or patch them. */
function effectsOf(file: Items): Fingerprint[] {
  const isOutward = (item: Item): boolean =>
    item.runs === true &&
    (item.declares.length === 0 ||
      [...usedBy(file, [item])].some(({ patches, imports }) => patches || imports?.length));
  const own =
    effects.get(file) ??
    [file.filter(isOutward)].filter(({ length }) => length > 0).map((roots) => fingerprintOfUses(file, roots));
  effects.set(file, own);
  return own;
}

/** Equal for code that has the same syntax trees as far as it can be followed, with what its file's imports do on loading. */
export function fingerprintOf(file: Items, roots: Items): Fingerprint {
  const loaded = new Set([file]);
  for (const each of loaded)
    for (const { items } of each.flatMap(({ imports = [] }) => imports)) loaded.add(items() ?? file);
  const all = [fingerprintOfUses(file, roots), ...[...loaded].slice(1).flatMap(effectsOf)];
  return { digest: all.map(({ digest }) => digest).join(), reachesOut: all.some(({ reachesOut }) => reachesOut) };
}
