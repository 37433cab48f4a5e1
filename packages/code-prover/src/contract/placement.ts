import type { Site, Unit } from '../ir/program.js';
import type { Module } from '../language.js';
import { type Directive, directivesIn } from './directives.js';

const contains = ({ start, end }: Site, inner: Site): boolean => start <= inner.start && inner.start < end;

/** Every directive of a file, by the function that it stands above or inside. The others are under `undefined`. */
export function directivesByUnit({ units, comments }: Module): Map<Unit | undefined, Directive[]> {
  const byUnit = new Map<Unit | undefined, Directive[]>();
  for (const directive of directivesIn(comments)) {
    const { site } = directive;
    const owner =
      units.findLast((unit) => unit.comments.some((comment) => contains(comment, site))) ??
      units.findLast((unit) => contains(unit.site, site));
    byUnit.set(owner, [...(byUnit.get(owner) ?? []), directive]);
  }
  return byUnit;
}
