import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import type { UserFunction } from '@isl-lang/tristate-eval';
import type { PipelineConfig } from './schema.js';

type Functions = Record<string, UserFunction>;

/** The functions that clauses may call: those given, or the exports of the named module, which this runs. */
export async function loadFunctions(
  source: PipelineConfig['functions'],
  cwd: string,
): Promise<{ functions: Functions; errors: PipelineError[] }> {
  if (typeof source !== 'string') return { functions: source ?? {}, errors: [] };
  try {
    const module: Record<string, unknown> = await import(pathToFileURL(path.resolve(cwd, source)).href);
    const exported = Object.entries({ ...(module.default as object), ...module });
    return {
      functions: Object.fromEntries(exported.filter(([, value]) => typeof value === 'function')) as Functions,
      errors: [],
    };
  } catch (thrown) {
    const cause = messageOf(thrown)
      .replace(/ imported from .*/s, '')
      .replaceAll(cwd + path.sep, '');
    const suggestion = "'functions' names a JavaScript module (.js, .mjs or .cjs), relative to the project";
    return {
      functions: {},
      errors: [createError('config_error', `cannot load the functions in ${source}: ${cause}`, { suggestion })],
    };
  }
}
