import { type VerificationResult, verificationResultSchema } from '@isl-lang/evidence';
import { rememberRun, runOf } from './bundle/write.js';
import type { PipelineConfig } from './config/schema.js';
import { verify } from './verify.js';

export interface VerificationConfig extends Pick<PipelineConfig, 'timeoutPerClause' | 'waivers' | 'functions'> {
  /** A file, a folder or a glob. With `specContent`, it only names the text and anchors its imports. */
  specPath?: string;
  specContent?: string;
  /** Paths are relative to this folder. Default: the working directory. */
  basePath?: string;
  /** Default: `.verify-pipeline/traces`, unless `traces` is given. */
  traceDir?: string;
  /** Calls, or traces in an event format. */
  traces?: readonly unknown[];
  /** `true` is short for `{ enabled: true }`. */
  smt?: boolean | PipelineConfig['smt'];
}

/** Checks traces that exist already. It runs no tests. */
export async function runVerification(config: VerificationConfig): Promise<VerificationResult> {
  const { specPath, specContent, basePath, traceDir, traces, smt, ...rest } = config;
  const result = await verify({
    ...rest,
    spec: specContent === undefined ? (specPath as string) : { path: specPath ?? 'spec.isl', content: specContent },
    cwd: basePath,
    smt: typeof smt === 'boolean' ? { enabled: smt } : smt,
    traces: {
      dir: traceDir ?? (traces ? undefined : '.verify-pipeline/traces'),
      calls: traces as unknown[] | undefined,
    },
  });
  return rememberRun(verificationResultSchema.parse(result), runOf(result));
}
