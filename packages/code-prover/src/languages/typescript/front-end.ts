import type { Files, FrontEnd, Module, SourceFile } from '../../language.js';
import { loadFaultOf } from './names/loading.js';
import { commentsOf } from './source/comments.js';
import { findImport } from './source/imports.js';
import { itemsOf } from './source/items.js';
import { perScript, Script } from './source/script.js';
import { unitsOf } from './unit.js';

const moduleOf = perScript((script): Module => {
  const { error } = script.tree;
  const location = { file: script.source.file, ...script.positionOf(error?.start ?? 0) };
  return {
    units: [...unitsOf(script).values()],
    comments: commentsOf(script),
    items: () => itemsOf(script),
    loadFault: loadFaultOf(script).fault,
    syntaxError: error && { message: error.message, location },
  };
});

export function openFrontEnd(files: Files): FrontEnd {
  const scripts = new Map<string, Script>();
  function scriptOf(source: SourceFile): Script {
    const known = scripts.get(source.location);
    if (known?.source.text === source.text) return known;
    const imports = new Map<string, SourceFile | undefined>();
    const script = new Script(
      source,
      (specifier) => {
        if (!imports.has(specifier)) imports.set(specifier, findImport(files.read, source.location, specifier));
        const target = imports.get(specifier);
        return target && scriptOf(target);
      },
      files,
    );
    scripts.set(source.location, script);
    return script;
  }
  return { moduleOf: (source) => moduleOf(scriptOf(source)) };
}
