import { type Directive, directiveText } from '../contract/directives.js';
import { EVERYTHING, fingerprintOf, itemsAround, itemsNamed } from '../diff/items.js';
import type { Unit } from '../ir/program.js';
import type { Type } from '../ir/types.js';
import type { Module } from '../language.js';
import { tokensOf } from './tokens.js';

const RECEIVERS = /^(?:this|self|Self|cls)$/;

/**
 * A directive's words, and the syntax of all that they may lead to. Less is free than in the model, but it does not
 * change when the model or the subset does. `hasMeanings` tells of names that no item owns, such as a macro's.
 */
export function writtenFormOf(directive: Directive, module: Module, unit?: Unit, hasMeanings = false): unknown {
  const words = tokensOf(directiveText(directive), directive.site.file);
  const items = module.items?.() ?? [];
  const owner = unit && words.some((word) => RECEIVERS.test(word)) ? unit.qualifiedName.split('.').slice(0, -1) : [];
  const named = itemsNamed(items, [...words.filter((word) => word !== EVERYTHING), ...owner]);
  if (named.length === 0 && !hasMeanings) return [words];
  // A function inside another, or inside a module, sees the names of that too.
  const around = (unit ? itemsAround(items, unit.site) : []).filter(
    ({ declares: [name] }) => name !== unit?.qualifiedName && name !== unit?.name,
  );
  return [words, fingerprintOf(items, [...named, ...around]).digest];
}

/** Which values a type allows, without what a front end notes on it. */
export function valuesOf(type: Type): unknown {
  const set = (items: readonly unknown[] = []): string[] =>
    items.map((item) => (typeof item === 'object' ? JSON.stringify(item) : `${typeof item} ${item}`)).sort();
  switch (type.kind) {
    case 'optional':
      return [type.kind, valuesOf(type.inner), set(type.absences), type.isAlwaysAbsent === true];
    case 'array':
      return [type.kind, valuesOf(type.element), `${type.length}`];
    case 'record':
      return [
        type.kind,
        set([...type.fields].map(([name, each]) => [name, valuesOf(each)])),
        set(type.variants?.map(valuesOf)),
      ];
    case 'int':
      return [type.kind, set(type.oneOf), `${type.min}`, `${type.max}`];
    default:
      return [type.kind, set(type.oneOf)];
  }
}
