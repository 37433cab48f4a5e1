import * as z from 'zod';

const rules = {
  args: z
    .record(z.string(), z.string())
    .optional()
    .describe('The ISL types of arguments. Any other takes its type from how the rules use it.'),
  allow: z.string().optional().describe('An ISL expression that has to hold.'),
  forbid: z.array(z.string()).optional().describe('ISL expressions of which none may hold.'),
};

export const policySchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional().describe('The version of this format. Default: 1.'),
  ...rules,
  tools: z
    .record(z.string(), z.strictObject(rules))
    .optional()
    .describe('The known tools, each with rules that add to the overall ones. Without it, every tool is known.'),
});
export type Policy = z.infer<typeof policySchema>;
