import { waiverSchema } from '@isl-lang/evidence';
import * as z from 'zod';
import { DEFAULTS } from '../config/schema.js';

/** What a bundle must remember of its run for the spec to be evaluated the same way again. */
export const bundleSettingsSchema = z.object({
  waivers: z.array(waiverSchema).default([]),
  /** Only their names: a bundle holds no code. */
  functions: z.array(z.string()).default([]),
  timeoutPerClause: z.int().positive().default(DEFAULTS.timeoutPerClause),
});
