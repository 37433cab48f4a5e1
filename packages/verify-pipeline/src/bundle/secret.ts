import { SIGN_SECRET_VARIABLE } from '../config/schema.js';

/** The key that signs and checks a bundle when the caller gives none. */
export function secretFromEnvironment(): { secret: string } | undefined {
  const secret = process.env[SIGN_SECRET_VARIABLE];
  return secret === undefined ? undefined : { secret };
}
