import { type GateConfig, gate } from '@isl-lang/verify-pipeline';
import { emit, type OutputFlags, ownDestination } from '../emit.js';
import { Progress } from '../terminal.js';

export type GateFlags = OutputFlags & Omit<GateConfig, 'cwd'>;

export async function run(flags: GateFlags): Promise<void> {
  const { base, refactor, reward, failOnIncomplete } = flags;
  const progress = new Progress();
  progress.show('Checking the change');
  const result = await gate({ base, refactor, reward, failOnIncomplete });
  progress.end();
  emit(result, ownDestination(flags));
}
