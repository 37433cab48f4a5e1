import { countFailure } from '../src/lockout.js';
import { createLogin } from '../src/login.js';
import { hashPassword } from '../src/passwords.js';

const right = { email: 'ann@example.com', password: 'correct horse battery' };
// The cheapest hash, since there are a thousand logins to make.
const ann = { id: 'ann', email: right.email, password_hash: hashPassword(right.password, 2) };

export function adapterFor(onWrongPassword: typeof countFailure): object {
  return {
    reset: () =>
      createLogin({ users: [{ ...ann, failed_attempts: 0, locked_until: null }], sessions: [] }, onWrongPassword),
    examples: { Login: [right] },
    fakeClock: true,
  };
}

export const isl = adapterFor(countFailure);
