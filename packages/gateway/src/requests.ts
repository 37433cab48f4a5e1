import { policySchema } from '@isl-lang/agent-guard';
import * as z from 'zod';

export const EXTENSIONS = {
  ...{ typescript: 'ts', ts: 'ts', tsx: 'tsx', javascript: 'js', js: 'js', jsx: 'jsx', python: 'py', py: 'py' },
  ...{ c: 'c', rust: 'rs', rs: 'rs', go: 'go', zig: 'zig' },
} as const;
export type LanguageName = keyof typeof EXTENSIONS;

const MAX_CONTRACTS = 100;

const language = z.enum(Object.keys(EXTENSIONS) as [LanguageName]);
const script = z.string().describe('An SMT-LIB script that asserts the opposite of the claim: unsat proves it.');

/** Each check: what it does, its request, and the lane that it waits in. */
export const CHECKS = {
  verify: {
    lane: 'solving',
    summary: 'Decide one SMT-LIB script. unsat is proven; sat is refuted, with the values.',
    request: z.strictObject({ smt: script }),
  },
  verify_multi: {
    lane: 'solving',
    summary: 'Decide several SMT-LIB scripts about one claim. One proven and one refuted is a conflict (B).',
    request: z.strictObject({ contracts: z.array(script).min(1).max(MAX_CONTRACTS) }),
  },
  prove: {
    lane: 'solving',
    summary:
      'Prove the contracts in a source text for all inputs, or find an input that breaks one. A contract is comments above a function with typed parameters, such as "@isl:requires n >= 0" and "@isl:ensures result >= n". Imports are not followed.',
    request: z.strictObject({ language, source: z.string().describe('The text of one source file.') }),
  },
  diff: {
    lane: 'solving',
    summary:
      'Check that a refactoring kept the behaviour of every function, or find an input on which the two versions differ. It needs no contracts.',
    request: z.strictObject({
      language,
      old: z.string().describe('The text of the file before the change.'),
      new: z.string().describe('The text of the file after the change.'),
    }),
  },
  audit: {
    lane: 'reading',
    summary: 'Find the tests in a test file that cannot fail: no assertion, a swallowed one, or a constant one.',
    request: z.strictObject({
      language: language.exclude(['c', 'rust', 'rs', 'go', 'zig']),
      source: z.string().describe('The text of one test file.'),
      assertions: z.array(z.string()).optional().describe('More functions whose call is an assertion.'),
    }),
  },
  firewall: {
    lane: 'reading',
    summary:
      'Decide a tool call by a policy, or by the preconditions of an ISL spec. Make the call only if the state is T.',
    request: z
      .strictObject({
        action: z.strictObject({ tool: z.string(), args: z.unknown().optional().describe('The arguments by name.') }),
        policy: policySchema.optional(),
        spec: z.string().optional().describe('The text of an ISL spec, in place of a policy.'),
      })
      .refine(
        ({ policy, spec }) => (policy === undefined) !== (spec === undefined),
        "give 'policy' or 'spec', and not both",
      ),
  },
  scan: {
    lane: 'reading',
    summary: 'Look through the reply to an MCP tools/list for hidden instructions. This is a heuristic.',
    request: z.looseObject({
      tools: z.array(z.unknown()).optional().describe('The tools of the reply.'),
      result: z.unknown().optional().describe('In place of tools, the result in a JSON-RPC envelope.'),
    }),
  },
  gate: {
    lane: 'solving',
    summary:
      "Give one verdict for the project's working files against a git ref: seals, specs, contracts and tests. Call it before you report a change as done. It executes the project's code.",
    request: z.strictObject({
      base: z.string().default('HEAD').describe('The git ref that the change starts from.'),
      refactor: z.boolean().optional().describe('Also require that every function behaves as in the base.'),
    }),
  },
} as const;

export type CheckName = keyof typeof CHECKS;
export type RequestOf<Name extends CheckName> = z.output<(typeof CHECKS)[Name]['request']>;

/** Those that work on the request alone. The gate reads and runs the project. */
export const TEXT_CHECKS = (Object.keys(CHECKS) as CheckName[]).filter((name) => name !== 'gate');
