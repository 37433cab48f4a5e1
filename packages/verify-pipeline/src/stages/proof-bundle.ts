import path from 'node:path';
import { createError } from '@isl-lang/evidence';
import { BundleError } from '@isl-lang/proof-bundle';
import { writeToProofBundle } from '../bundle/write.js';
import type { ResolvedConfig } from '../config/schema.js';
import type { Stage, StageContext, StageReport } from '../stage.js';

export const proofBundle: Stage = {
  name: 'proof_bundle',
  isFinal: true,
  isNeeded: (config: ResolvedConfig): boolean => config.proofBundle !== undefined,
  async run(context: StageContext): Promise<StageReport> {
    const { proofBundle: options, cwd } = context.config;
    if (!options) return { skipped: true };
    const { outputDir, includeFullTraces, sign } = options;
    const bundleDir = path.resolve(cwd, outputDir);
    try {
      return { output: await writeToProofBundle(context.result(), { bundleDir, includeFullTraces, sign }) };
    } catch (thrown) {
      if (!(thrown instanceof BundleError)) throw thrown;
      const message = `no bundle was written: ${thrown.message.replaceAll(bundleDir, (): string => outputDir)}`;
      return { errors: [createError('config_error', message, { suggestion: thrown.suggestion })] };
    }
  },
};
