import * as z from 'zod';

export const testCountsSchema = z.object({
  total: z.number(),
  passed: z.number(),
  failed: z.number(),
  skipped: z.number(),
});
export type TestCounts = z.infer<typeof testCountsSchema>;

export const NO_TESTS: Readonly<TestCounts> = { total: 0, passed: 0, failed: 0, skipped: 0 };

/** Percentages, from 0 to 100. */
export const coverageSchema = z.object({
  lines: z.number(),
  statements: z.number(),
  functions: z.number(),
  branches: z.number(),
});
export type Coverage = z.infer<typeof coverageSchema>;
