export { type CheckLockOptions, checkLock, type LockReport } from './lock/check.js';
export { checkToolSeals } from './lock/check-tools.js';
export { LOCK_FILE, lockSchema } from './lock/lock-file.js';
export { type LockOptions, lockSpecs } from './lock/seal.js';
