import type { Json } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import type { Value } from '@isl-lang/input-gen/internal/values';
import type { Dialect } from '../language.js';
import type { Callable } from './runtime.js';
import { jsonOfValue } from './values.js';

export function namedArguments(
  { parameters }: Callable,
  args: readonly Value[],
  dialect: Dialect,
): Record<string, Json> {
  const entries = parameters
    .slice(0, args.length)
    .map(({ name, isRest }, at) => [
      name,
      jsonOfValue(isRest ? { kind: 'list', items: args.slice(at) } : args[at], dialect),
    ]);
  return Object.fromEntries(entries);
}

export const triedText = (count: number, seed: number): string => `${plural(count, 'drawn input')} (seed ${seed})`;
