import type { Unsupported } from '../../../ir/unsupported.js';
import { perScript, type Script } from '../source/script.js';
import { isClass, isFunction, type Node } from '../source/syntax.js';

/** A function, or a field of an instance, runs later. What is under a condition or a `try` may not run, or not fail. */
const isDeferred = (node: Node): boolean =>
  isFunction(node) || /^(?:PropertyDefinition|AccessorProperty|ExportSpecifier|TryStatement)$/.test(node.type);

/** A `let`, a `const` or a class that the top level reads before its declaration has run. */
export const loadFaultOf: (script: Script) => { fault?: Unsupported } = perScript((script) => {
  const { scopes, tree } = script;
  for (const { name, kind, declarations, references } of scopes.declaredIn(tree.program)) {
    const declaration = declarations[0]?.node;
    if (!declaration || isErasedDeclaration(script, declaration)) continue;
    const ready = isClass(declaration) ? declaration.start : kind === 'let' || kind === 'const' ? declaration.end : 0;
    const early = references.find((node) => node.start < ready && !scopes.enclosing(node, isDeferred));
    if (early)
      return {
        fault: script.refusal(
          early,
          `'${name}', which the file uses on loading before it is declared`,
          'declare it above',
        ),
      };
  }
  return {};
});

/** `import type` and `declare` leave nothing in the code that runs. */
export function isErasedDeclaration({ scopes }: Script, declaration: Node): boolean {
  return [declaration, scopes.parent(declaration)].some(
    (node) =>
      ('importKind' in node && node.importKind === 'type') ||
      (node.type !== 'TSEnumDeclaration' && 'declare' in node && node.declare),
  );
}
