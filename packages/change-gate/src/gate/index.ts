export { changedKeys, configSeal } from './compare-config.js';
export type { Versions } from './files.js';
export { type Checks, type Gate, judgeChange, type Report, type Verified } from './judge.js';
export { rewardOf } from './reward.js';
export { withVersions } from './versions.js';
