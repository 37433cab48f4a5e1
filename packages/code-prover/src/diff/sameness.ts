import path from 'node:path';
import type { Unit } from '../ir/program.js';
import type { Module } from '../language.js';
import type { OpenFile } from '../project.js';
import { fingerprintOf, type Item, itemsAround, itemsNamed } from './items.js';
import type { Pair } from './pair.js';
import type { Place, Surroundings } from './surroundings.js';

/** Compares by syntax trees alone. The roots are absolute. */
export function samenessOf(
  old: OpenFile,
  next: OpenFile,
  surroundings: Surroundings,
  roots?: { old: string; new: string },
): Pick<Pair, 'areSame' | 'meanTheSame'> {
  const placeOf = ({ source: { location } }: OpenFile, root?: string): Place => ({
    location,
    root: root ?? path.dirname(location),
  });
  const areSame = (
    modules: readonly (Module | undefined)[],
    rootsIn: (items: readonly Item[], side: number) => Item[],
    needsRoots: boolean,
  ): boolean => {
    const [a, b] = modules.map((module, side) => {
      const items = module?.items?.();
      const found = items && rootsIn(items, side);
      return items && found && (found.length > 0 || !needsRoots) ? fingerprintOf(items, found) : undefined;
    });
    return (
      !!a &&
      a.digest === b?.digest &&
      (!a.reachesOut || surroundings.areSame(placeOf(old, roots?.old), placeOf(next, roots?.new), old.language))
    );
  };
  return {
    meanTheSame: (names) => areSame([old.module, next.module], (items) => itemsNamed(items, names), false),
    areSame: (...units) =>
      areSame(
        [old, next].map(({ source, module }, side) => (units[side]?.site.file === source.file ? module : undefined)),
        (items, side) => {
          const { site, qualifiedName } = units[side] as Unit;
          const own = itemsAround(items, site);
          return own.length > 0 ? [...own, ...itemsNamed(items, [qualifiedName])] : [];
        },
        true,
      ),
  };
}
