import type { VerificationResult } from '@isl-lang/evidence';
import type * as z from 'zod';
import { diffConfigSchema } from './config/schema.js';
import { withSettings } from './config/with-settings.js';
import type { ProveHooks } from './prove/prove-inputs.js';
import { resultOf } from './prove/result.js';

export type DiffConfig = z.input<typeof diffConfigSchema>;

/** Compares the functions of `new` with those of `old`, or of the git ref `base`. It never throws for bad input. */
export function diff(config: DiffConfig, hooks: ProveHooks = {}): Promise<VerificationResult> {
  return withSettings(diffConfigSchema, config, async (settings, start) => {
    const { diffInputs } = await import('./diff/diff-inputs.js');
    return resultOf(await diffInputs(settings, hooks), settings, start);
  });
}
