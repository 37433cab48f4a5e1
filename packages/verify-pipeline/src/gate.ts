import type { VerificationResult } from '@isl-lang/evidence';
import type * as z from 'zod';
import { gateConfigSchema } from './config/schema.js';
import { withSettings } from './config/with-settings.js';

export type GateConfig = z.input<typeof gateConfigSchema>;

/** One verdict for all that differs from the git ref `base`, by the project's isl.config.json. It never throws for bad input. */
export function gate(config: GateConfig): Promise<VerificationResult> {
  return withSettings(gateConfigSchema, config, async (settings) => {
    const { runGate } = await import('./gate/run-gate.js');
    return runGate(settings);
  });
}
