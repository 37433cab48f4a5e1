import { OUTPUT_FORMATS } from '@isl-lang/ci-output';
import { waiverSchema } from '@isl-lang/evidence';
import { shardPositionSchema } from '@isl-lang/evidence/internal';
import { TEST_FRAMEWORKS } from '@isl-lang/test-runner';
import type { UserFunction } from '@isl-lang/tristate-eval';
import * as z from 'zod';

const text = z.string().min(1);
const paths = z.union([text, z.array(text).min(1)]);
/** Node's timers hold no more than this. */
const milliseconds = z
  .int()
  .positive()
  .max(2 ** 31 - 1);

export const DEFAULTS = { timeout: 60_000, maxEvents: 10_000, timeoutPerClause: 5000 } as const;

export const SIGN_SECRET_VARIABLE = 'ISL_SIGN_SECRET';

const tests = z.strictObject({
  pattern: paths.optional().describe("Globs, files or folders of tests. By default, the framework's own choice."),
  framework: z.enum(TEST_FRAMEWORKS).optional().describe('By default, the one that package.json names.'),
  timeout: milliseconds.default(DEFAULTS.timeout).describe('The milliseconds that the whole test run may take.'),
  coverage: z.boolean().default(false).describe('Also measure coverage.'),
  args: z.array(z.string()).optional().describe('More arguments for the framework.'),
  env: z.record(z.string(), z.string()).optional().describe('More environment variables for the tests.'),
  cwd: text.optional().describe('Where the tests run, if not in the project folder.'),
});

const traces = z.strictObject({
  enabled: z.boolean().default(true).describe('If false, no call is recorded or read, and so no clause is proven.'),
  dir: text.optional().describe('Check the traces in this folder, and run no tests.'),
  maxEvents: z.int().positive().default(DEFAULTS.maxEvents).describe('The most events in one event-format file.'),
  redactPii: z
    .boolean()
    .default(true)
    .describe('Hide what looks like personal data. Marked fields and credentials are always hidden.'),
});

const ci = z.strictObject({
  enabled: z.boolean().default(false).describe('Report in the CI format.'),
  outputPath: text.optional().describe('Where the CI output is written, whatever the verdict.'),
  failOnIncomplete: z.boolean().default(false).describe('Turn INCOMPLETE_PROOF into FAILED.'),
});

const proofBundle = z.strictObject({
  outputDir: text.default('proof-bundle').describe('The folder of the bundle.'),
  includeFullTraces: z
    .boolean()
    .default(false)
    .describe('Store every call, redacted, so that they can be checked again.'),
  sign: z
    .union([z.strictObject({ secret: z.string() }), z.strictObject({ privateKey: z.string() })])
    .optional()
    .describe('An HMAC secret, or the PEM text of an Ed25519 key. The default is the secret in ISL_SIGN_SECRET.'),
});

const smt = z.strictObject({
  enabled: z.boolean().default(false).describe('Have a solver examine the spec itself.'),
  solver: z.enum(['z3', 'cvc5']).optional().describe('Default: z3.'),
  solverPath: text.optional().describe("The solver's program. By default z3 is built in, and cvc5 is on the PATH."),
  timeout: milliseconds.optional().describe('The milliseconds that one query may take.'),
});

const generate = z.strictObject({
  enabled: z.boolean().default(false).describe("Call the code in 'impl' with generated inputs, and run no tests."),
  seed: z.int().min(0).max(999_999_999).optional().describe('Decides what is drawn. By default, a new one each time.'),
  runs: z
    .int()
    .positive()
    .max(999_999_999)
    .optional()
    .describe('For each behavior, the calls to draw (default: 1000), or the sequences if there is state (100).'),
  timeout: milliseconds.default(10_000).describe('The milliseconds that one generated call may take.'),
});

const mutate = z.strictObject({
  impl: paths.optional().describe("Files or folders to mutate. By default, the project's source that the tests load."),
  budget: milliseconds.default(600_000).describe('The milliseconds after which no more mutants run.'),
  jobs: z.int().min(1).max(64).optional().describe('How many mutants run at once. By default, as the cores allow.'),
  waivers: z
    .array(waiverSchema)
    .default([])
    .describe('Mutants that change nothing, and clauses that no mutant can violate, each with its reason.'),
});

const ofCode = {
  generate: generate.prefault({}),
  impl: paths
    .optional()
    .describe('Source files or folders whose contracts are proved, with the behaviors that they implement.'),
  require: z
    .enum(['proved', 'checked'])
    .optional()
    .describe('Accept only clauses proved for all inputs, or only those whose every step was re-checked.'),
};

const audit = z.strictObject({
  enabled: z.boolean().default(true).describe('Whether isl verify reads the tests that it runs.'),
  strict: z.boolean().default(false).describe('Whether a test that cannot fail makes isl verify fail.'),
  assertions: z.array(text).default([]).describe('More functions whose call is an assertion.'),
});

const shared = {
  audit: audit.prefault({}),
  smt: smt.prefault({}),
  waivers: z.array(waiverSchema).default([]).describe('Clauses to skip, each with its reason.'),
  timeoutPerClause: milliseconds
    .default(DEFAULTS.timeoutPerClause)
    .describe('The milliseconds that one clause may take on one call.'),
  ci: ci.prefault({}),
};

export const pipelineConfigSchema = z.strictObject({
  spec: z.union([paths, z.strictObject({ path: text, content: z.string() })]),
  cwd: text.optional(),
  tests: tests.prefault({}),
  traces: traces.extend({ calls: z.array(z.unknown()).optional() }).prefault({}),
  functions: z
    .union([
      text,
      z.record(
        z.string(),
        z.custom<UserFunction>((value) => typeof value === 'function'),
      ),
    ])
    .optional(),
  proofBundle: proofBundle.optional(),
  shard: shardPositionSchema.optional(),
  base: z.string().optional(),
  ...ofCode,
  ...shared,
});

const ofSearch = { seed: generate.shape.seed, runs: z.int().min(1).max(10_000_000).optional() };

export const proveConfigSchema = z.strictObject({
  ...ofSearch,
  search: z.boolean().optional(),
  paths,
  cwd: text.optional(),
  spec: paths.optional(),
  functions: text.optional(),
  smt: shared.smt,
  waivers: shared.waivers,
  emitTest: text.optional(),
  base: z.string().optional(),
  cache: z.boolean().default(true),
  recheckCache: z.boolean().default(false),
  require: z.literal('checked').optional(),
  failOnIncomplete: z.boolean().optional(),
  proofBundle: proofBundle.omit({ includeFullTraces: true }).optional(),
});

export const diffConfigSchema = proveConfigSchema
  .omit({ paths: true, spec: true, functions: true, search: true, require: true })
  .extend({ old: text.optional(), new: paths, traceDir: text.optional() });

export const auditConfigSchema = proveConfigSchema
  .pick({ paths: true, cwd: true, waivers: true, failOnIncomplete: true })
  .extend({ assertions: audit.shape.assertions });

export const gateConfigSchema = z.strictObject({
  base: text,
  cwd: text.optional(),
  refactor: z.boolean().default(false),
  reward: z.boolean().default(false),
  failOnIncomplete: z.boolean().optional(),
});

export const mutateConfigSchema = pipelineConfigSchema
  .pick({ cwd: true, functions: true, waivers: true, timeoutPerClause: true })
  .extend({
    spec: pipelineConfigSchema.shape.spec.optional(),
    tests: tests.omit({ coverage: true }).prefault({}),
    traces: traces.pick({ maxEvents: true, redactPii: true }).prefault({}),
    mutate: mutate.prefault({}),
    failOnIncomplete: z.boolean().optional(),
  });

export const configFileSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional().describe('The version of this format.'),
  spec: paths.optional().describe('Spec files, folders or globs.'),
  tests: tests.prefault({}),
  traces: traces.prefault({}),
  functions: text.optional().describe('A JavaScript module whose exports clauses may call.'),
  proofBundle: proofBundle.optional().describe('Write a proof bundle.'),
  mutate: mutate.prefault({}).describe('For isl audit --mutate.'),
  format: z.enum(OUTPUT_FORMATS).optional().describe('The format of the result.'),
  output: text.optional().describe('Write the result to this file.'),
  ...ofCode,
  ...shared,
});

export type PipelineConfig = z.input<typeof pipelineConfigSchema>;
export type ResolvedConfig = z.output<typeof pipelineConfigSchema> & { cwd: string };
export type ResolvedProveConfig = z.output<typeof proveConfigSchema> & { cwd: string };
export type ResolvedDiffConfig = z.output<typeof diffConfigSchema> & { cwd: string };
export type ResolvedAuditConfig = z.output<typeof auditConfigSchema> & { cwd: string };
export type ResolvedGateConfig = z.output<typeof gateConfigSchema> & { cwd: string };
export type ConfigFile = z.output<typeof configFileSchema>;

export function createDefaultConfig(
  spec: PipelineConfig['spec'],
): PipelineConfig & Required<Pick<PipelineConfig, 'tests' | 'traces' | 'ci'>> {
  return { spec, tests: tests.parse({}), traces: traces.parse({}), ci: ci.parse({}) };
}
