import type { VerificationResult } from '@isl-lang/evidence';
import type * as z from 'zod';
import { auditConfigSchema } from './config/schema.js';
import { withSettings } from './config/with-settings.js';
import { resultOf } from './prove/result.js';

export type AuditConfig = z.input<typeof auditConfigSchema>;

/** Finds the tests that cannot fail in files and folders. It never throws for bad input. */
export function audit(config: AuditConfig): Promise<VerificationResult> {
  return withSettings(auditConfigSchema, config, async (settings, start) => {
    const { readTests } = await import('./audit/read-tests.js');
    return resultOf(await readTests(settings), settings, start);
  });
}
