import { createHash } from 'node:crypto';
import * as z from 'zod';
import { type ClauseResult, clauseResultSchema, countClauses, unknownCategorySchema } from './clause.js';
import { now } from './clock.js';
import { errorSchema, locationSchema } from './errors.js';
import { type Shard, shardSchema } from './shard.js';
import { type Coverage, coverageSchema, testCountsSchema } from './tests.js';
import { isJsonObject, type Json } from './values.js';
import { decideVerdict, exitCodeOf, type Findings, scoreOf } from './verdict.js';

const warningSchema = z.object({ code: z.string(), message: z.string(), location: locationSchema.optional() });
export type Warning = z.infer<typeof warningSchema>;

const unknownReasonSchema = z.object({
  clauseId: z.string(),
  category: unknownCategorySchema,
  message: z.string(),
  details: z.record(z.string(), z.unknown()).optional(),
});
export type UnknownReason = z.infer<typeof unknownReasonSchema>;

const evidenceRefSchema = z.object({
  clauseId: z.string(),
  type: z.enum(['trace', 'test', 'smt_proof', 'runtime_check']),
  ref: z.string(),
  summary: z.string(),
  location: z.object({ traceId: z.string().optional(), eventIndex: z.number().optional() }).optional(),
});
export type EvidenceRef = z.infer<typeof evidenceRefSchema>;

export const verificationResultSchema = z.object({
  schemaVersion: z.literal('1.0.0'),
  runId: z.string(),
  timestamp: z.string(),
  domain: z.string(),
  version: z.string(),
  specHash: z.string().optional(),
  verdict: z.enum(['PROVEN', 'FAILED', 'INCOMPLETE_PROOF']),
  verdictReason: z.string(),
  score: z.number(),
  clauseResults: z.array(clauseResultSchema),
  unknownReasons: z.array(unknownReasonSchema),
  evidenceRefs: z.array(evidenceRefSchema),
  summary: z.object({
    totalClauses: z.number(),
    proven: z.number(),
    violated: z.number(),
    unknown: z.number(),
    skipped: z.number(),
  }),
  tests: testCountsSchema.optional(),
  shard: shardSchema.optional(),
  coverage: coverageSchema.optional(),
  errors: z.array(errorSchema),
  warnings: z.array(warningSchema),
  timing: z.object({
    totalMs: z.number(),
    parseMs: z.number().optional(),

    traceCollectorMs: z.number().optional(),
    evaluatorMs: z.number().optional(),
    stages: z.record(z.string(), z.number()).optional(),
  }),
  exitCode: z.literal([0, 1, 2]),
  /** Only from a gate that was asked for it. */
  reward: z.literal([-2, -1, 0, 1]).optional(),
});
export type VerificationResult = z.infer<typeof verificationResultSchema>;

export interface ResultParts extends Findings {
  domain?: string;
  version?: string;
  specHash?: string;
  coverage?: Coverage;
  shard?: Shard;
  warnings?: readonly Warning[];
  timestamp?: string;
  timing?: VerificationResult['timing'];
}

function unknownReasonOf({ status, clauseId, unknownCategory, reason, suggestion }: ClauseResult): UnknownReason[] {
  if (status !== 'not_proven') return [];
  const message = reason ?? 'no reason was given';
  return [
    { clauseId, category: unknownCategory ?? 'missing_data', message, ...(suggestion && { details: { suggestion } }) },
  ];
}

function evidenceRefOf({ clauseId, traceId, reason, status }: ClauseResult): EvidenceRef[] {
  if (traceId === undefined) return [];
  return [{ clauseId, type: 'trace', ref: traceId, summary: reason ?? status, location: { traceId } }];
}

/** A result that was stored and read back has its keys in another order. */
function withSortedKeys(_: string, value: Json): Json {
  return isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** The one place where findings become a verdict, a score and an exit code. */
export function buildResult(parts: ResultParts): VerificationResult {
  const { clauses, tests, errors = [], warnings = [], domain = '', version = '', specHash } = parts;
  const { verdict, reason } = decideVerdict(parts);
  const { total, proven, violated, notProven, skipped } = countClauses(clauses);
  const content = JSON.stringify([specHash, verdict, clauses, tests, errors], withSortedKeys);
  return {
    schemaVersion: '1.0.0',
    runId: `verify-${createHash('sha256').update(content).digest('hex').slice(0, 16)}`,
    timestamp: parts.timestamp ?? new Date(now()).toISOString(),
    domain,
    version,
    ...(specHash && { specHash }),
    verdict,
    verdictReason: reason,
    score: scoreOf(proven, violated, total - skipped, tests?.failed ?? 0),
    clauseResults: [...clauses],
    unknownReasons: clauses.flatMap(unknownReasonOf),
    evidenceRefs: clauses.flatMap(evidenceRefOf),
    summary: { totalClauses: total, proven, violated, unknown: notProven, skipped },
    ...(tests && { tests }),
    ...(parts.shard && { shard: parts.shard }),
    ...(parts.coverage && { coverage: parts.coverage }),
    errors: [...errors],
    warnings: [...warnings],
    timing: parts.timing ?? { totalMs: 0 },
    exitCode: exitCodeOf(verdict),
  };
}
