import * as fc from 'fast-check';
import { plainName } from './pool.js';

const word = (): fc.Arbitrary<string> => fc.stringMatching(/^[a-z][a-z0-9]{2,9}$/);
/** Code under test may well connect to what it is given, so every name and address is one reserved for examples. */
const host = (): fc.Arbitrary<string> => word().map((label) => `${label}.example`);
const ipv4 = (): fc.Arbitrary<string> => fc.integer({ min: 1, max: 254 }).map((last) => `192.0.2.${last}`);
const ipv6 = (): fc.Arbitrary<string> => fc.nat(0xffff).map((last) => `2001:db8::${last.toString(16)}`);
const instant = (): fc.Arbitrary<string> =>
  fc.nat(4_102_444_800).map((second) => new Date(second * 1000).toISOString());
const url = (): fc.Arbitrary<string> =>
  fc
    .tuple(host(), fc.stringMatching(/^(\/[a-z0-9]{1,6}){0,3}(\?[a-z]=[0-9])?$/))
    .map(([name, path]) => `https://${name}${path}`);

const FORMATS = new Map<string, () => fc.Arbitrary<string>>(
  Object.entries({
    email: () =>
      fc
        .tuple(fc.stringMatching(/^[a-zA-Z][a-z0-9]{0,7}([.+_-][a-z0-9]{1,4})?$/), host())
        .map((parts) => parts.join('@')),
    uuid: () => fc.uuid({ version: 4 }),
    url,
    uri: url,
    hostname: host,
    ip: () => fc.oneof(ipv4(), ipv6()),
    ipv4,
    ipv6,
    date: () => instant().map((text) => text.slice(0, 10)),
    datetime: instant,
    iso8601: instant,
    e164: () => fc.stringMatching(/^\+1[2-9]0255501[0-9]{2}$/),
    slug: () => fc.stringMatching(/^[a-z0-9]{1,8}(-[a-z0-9]{1,8}){0,3}$/),
    hex: () => fc.stringMatching(/^([0-9a-f]{2}){1,32}$/),
    base64: () => fc.base64String(),
  }),
);

export function inFormat(name: string): fc.Arbitrary<string>[] {
  return [FORMATS.get(plainName(name))?.() ?? []].flat();
}

/** fast-check reads no lookaheads, word boundaries or `i`. What is drawn without them may match, and is tested. */
export function matching({ source, flags }: RegExp): fc.Arbitrary<string>[] {
  const simpler = source.replace(/\(\?<?[=!](?:[^()\\]|\\.|\([^()]*\))*\)|\\b/g, '');
  for (const attempt of [source, simpler]) {
    try {
      const pattern = new RegExp(attempt, flags.replace(/[^su]/g, ''));
      return [fc.stringMatching(pattern), fc.stringMatching(pattern, { size: 'medium' })];
    } catch {
      // Try the simpler one.
    }
  }
  return [];
}
