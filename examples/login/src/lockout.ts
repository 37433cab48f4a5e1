import type { User } from './store.js';

export const MAX_FAILURES = 3;
export const LOCK_MS = 15 * 60 * 1000;

export function isLocked(user: User): boolean {
  return user.locked_until !== null && user.locked_until.getTime() > Date.now();
}

export function unlock(user: User): void {
  user.failed_attempts = 0;
  user.locked_until = null;
}

export function countFailure(user: User): void {
  // A lock that has run out starts a new count.
  if (user.locked_until !== null) unlock(user);
  user.failed_attempts += 1;
  if (user.failed_attempts === MAX_FAILURES) user.locked_until = new Date(Date.now() + LOCK_MS);
}
