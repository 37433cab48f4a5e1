import { randomBytes, scryptSync, timingSafeEqual } from 'node:crypto';

export function hashPassword(password: string, cost = 2 ** 14, salt = randomBytes(16).toString('hex')): string {
  return `${cost}:${salt}:${scryptSync(password, salt, 32, { cost }).toString('hex')}`;
}

export function matchesHash(password: string, hash: string): boolean {
  const [cost, salt] = hash.split(':');
  return timingSafeEqual(Buffer.from(hashPassword(password, Number(cost), salt)), Buffer.from(hash));
}
