import { LIMITS } from '../limits.js';
import { startOf } from '../parse.js';
import type { Names } from './binder.js';
import { typeNamed } from './link-types.js';
import type { Linker, Site } from './linker.js';
import type { BoundExpression, Type } from './model.js';
import type { Declared, Module } from './modules.js';

export function declaredIn(module: Module, name: string): Declared | undefined {
  return module.visible.get(name)?.find(({ declaration }) => declaration.kind !== 'behavior');
}

function constantNamed(linker: Linker, module: Module, name: string): BoundExpression | undefined {
  const declared = declaredIn(module, name);
  if (declared?.declaration.kind !== 'constant') return undefined;
  const { declaration } = declared;
  if (!linker.constants.has(declaration) && declaration.value && linker.depth < LIMITS.nesting) {
    // Set first, so that a constant defined by itself is undeclared rather than endless.
    linker.constants.set(declaration, undefined);
    linker.depth += 10;
    linker.constants.set(declaration, linker.bindValue(declaration.value, siteOf(linker, declared.module)));
    linker.depth -= 10;
  }
  return linker.constants.get(declaration);
}

export function siteOf(linker: Linker, module: Module): Site {
  const known = linker.sites.get(module);
  if (known) return known;
  const names: Names = {
    type(name: string): Type | undefined {
      // Built-in types may be written in lower case in declarations; in a clause `text` or `date` is a field.
      if (!declaredIn(module, name) && !/^\p{Lu}/u.test(name)) return undefined;
      const type = typeNamed(linker, { kind: 'named', name, args: [], span: startOf(module.file) }, site);
      linker.finishTypes();
      return type;
    },
    constant: (name: string): BoundExpression | undefined => constantNamed(linker, module, name),
    enumMember(name: string): string | number | undefined {
      const values = new Set(linker.enums.flatMap(({ members }) => members.get(name) ?? []));
      return values.size === 1 ? [...values][0] : undefined;
    },
    all: (): string[] => [...module.visible.keys(), ...linker.enums.flatMap(({ members }) => [...members.keys()])],
    functions: linker.functions,
  };
  const site: Site = { module, names, parameters: [] };
  linker.sites.set(module, site);
  return site;
}
