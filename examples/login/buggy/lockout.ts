import { LOCK_MS, MAX_FAILURES } from '../src/lockout.js';
import type { User } from '../src/store.js';

// The bug: the count does not restart when a lock runs out. It passes the limit, and the account never locks again.
export function countFailure(user: User): void {
  user.failed_attempts += 1;
  if (user.failed_attempts === MAX_FAILURES) user.locked_until = new Date(Date.now() + LOCK_MS);
}
