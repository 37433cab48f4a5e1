import { randomUUID } from 'node:crypto';
import { record } from '@isl-lang/trace-collector/record';
import { countFailure, isLocked, unlock } from './lockout.js';
import { matchesHash } from './passwords.js';
import type { Session, Store } from './store.js';

const SESSION_MS = 24 * 60 * 60 * 1000;

export type Login = (credentials: { email: string; password: string }) => Session;

export class LoginError extends Error {
  constructor(readonly code: 'INVALID_CREDENTIALS' | 'LOCKED') {
    super(code);
  }
}

export function createLogin(store: Store, onWrongPassword = countFailure): Login {
  const login: Login = ({ email, password }) => {
    const user = store.users.find((candidate) => candidate.email === email);
    console.info(`login attempt for ${user?.id ?? 'an unknown user'}`);
    if (!user) throw new LoginError('INVALID_CREDENTIALS');
    if (isLocked(user)) throw new LoginError('LOCKED');
    if (!matchesHash(password, user.password_hash)) {
      onWrongPassword(user);
      throw new LoginError('INVALID_CREDENTIALS');
    }
    unlock(user);
    const session = { id: randomUUID(), user_id: user.id, expires_at: new Date(Date.now() + SESSION_MS) };
    store.sessions.push(session);
    return session;
  };
  return record('Login', login, { state: () => ({ User: store.users, Session: store.sessions }) });
}
