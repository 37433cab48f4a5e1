import { writeConfiguredBundle } from '../bundle/write.js';
import type { ResolvedConfig } from '../config/schema.js';
import type { Stage, StageContext, StageReport } from '../stage.js';

export const proofBundle: Stage = {
  name: 'proof_bundle',
  isFinal: true,
  isNeeded: (config: ResolvedConfig): boolean => config.proofBundle !== undefined,
  async run(context: StageContext): Promise<StageReport> {
    const { proofBundle: options, cwd } = context.config;
    return options ? writeConfiguredBundle(context.result(), cwd, options) : { skipped: true };
  },
};
