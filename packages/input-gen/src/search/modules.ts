import type { UserFunction } from '@isl-lang/tristate-eval';
import type { Fields } from '../draw/draft.js';

/** The exports of ES modules and CommonJS ones as one object, so that the adapter may have a file of its own. */
export function exportsOf(modules: readonly object[]): Fields {
  const [only] = modules;
  if (only && modules.length === 1) return only as Fields;
  const parts = modules.flatMap((module) => [(module as Fields).default, module]);
  const { default: _, ...named } = Object.assign(
    {},
    ...parts.flatMap((part) => (typeof part === 'function' ? [{ [part.name]: part }, part] : [part])),
  );
  return named;
}

export function functionsIn(module: object): Record<string, UserFunction> {
  const exported = Object.entries({ ...('default' in module && (module.default as object)), ...module });
  return Object.fromEntries(exported.filter(([, value]) => typeof value === 'function')) as Record<
    string,
    UserFunction
  >;
}
