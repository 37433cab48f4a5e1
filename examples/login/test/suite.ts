import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LOCK_MS, MAX_FAILURES } from '../src/lockout.js';
import type { Login } from '../src/login.js';
import { hashPassword } from '../src/passwords.js';
import type { Store } from '../src/store.js';

const right = { email: 'ann@example.com', password: 'correct horse battery' };
const wrong = { ...right, password: 'incorrect zebra staple' };
const ann = { id: 'ann', email: right.email, password_hash: hashPassword(right.password) };

export function testLogin(createLogin: (store: Store) => Login): void {
  let login: Login;

  function fail(times: number): void {
    for (let i = 0; i < times; i++) expect(() => login(wrong)).toThrow('INVALID_CREDENTIALS');
  }

  beforeEach(() => {
    vi.useFakeTimers();
    login = createLogin({ users: [{ ...ann, failed_attempts: 0, locked_until: null }], sessions: [] });
  });

  afterEach(() => {
    vi.useRealTimers();
  });

  test('opens a new session for each login', () => {
    const first = login(right);
    expect(first.user_id).toBe('ann');
    expect(login(right).id).not.toBe(first.id);
  });

  test('rejects an unknown email', () => {
    expect(() => login({ ...right, email: 'bob@example.com' })).toThrow('INVALID_CREDENTIALS');
  });

  test('forgets failures after a login', () => {
    fail(MAX_FAILURES - 1);
    login(right);
    fail(MAX_FAILURES - 1);
    expect(login(right).user_id).toBe('ann');
  });

  test('locks the account after repeated failures', () => {
    fail(MAX_FAILURES);
    vi.advanceTimersByTime(LOCK_MS - 1);
    expect(() => login(right)).toThrow('LOCKED');
  });

  test('takes attempts again once the lock has run out', () => {
    fail(MAX_FAILURES);
    vi.advanceTimersByTime(LOCK_MS);
    fail(1);
    expect(login(right).user_id).toBe('ann');
  });
}
