import type { VerificationResult } from '@isl-lang/evidence';
import type * as z from 'zod';
import { proveConfigSchema } from './config/schema.js';
import { withSettings } from './config/with-settings.js';
import type { ProveHooks } from './prove/prove-inputs.js';
import { resultOf } from './prove/result.js';

export type ProveConfig = z.input<typeof proveConfigSchema>;

/** Proves the claims in files and folders for all inputs. It never throws for bad input. */
export function prove(config: ProveConfig, hooks: ProveHooks = {}): Promise<VerificationResult> {
  return withSettings(proveConfigSchema, config, async (settings, start) => {
    // A run that proves nothing does not pay for loading this.
    const { proveInputs } = await import('./prove/prove-inputs.js');
    return resultOf(await proveInputs(settings, hooks), settings, start);
  });
}
