import type { UserFunction } from '@isl-lang/tristate-eval';

/** The functions that a module exports, whether it is an ES module or CommonJS. */
export function functionsIn(module: object): Record<string, UserFunction> {
  const exported = Object.entries({ ...('default' in module && (module.default as object)), ...module });
  return Object.fromEntries(exported.filter(([, value]) => typeof value === 'function')) as Record<
    string,
    UserFunction
  >;
}
