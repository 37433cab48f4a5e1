import { parseTimestamp } from '../values/times.js';

type Test = (text: string) => boolean;

const matching =
  (pattern: RegExp): Test =>
  (text: string): boolean =>
    pattern.test(text);
const LABEL = /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/i;

const isIpv4: Test = (text: string): boolean =>
  /^(?:\d{1,3}\.){3}\d{1,3}$/.test(text) && text.split('.').every((part) => Number(part) < 256);
const isIpv6: Test = (text: string): boolean => /^[\da-f:.]+$/i.test(text) && URL.canParse(`x://[${text}]`);
const isUrl: Test = (text: string): boolean => !/\s/.test(text) && URL.canParse(text);
const isDateTime: Test = (text: string): boolean => /^\d{4}-.{7}/.test(text) && parseTimestamp(text) !== undefined;
const isPhone = matching(/^\+[1-9]\d{1,14}$/);

/** By name, in lower case and without `-` or `_`. */
export const FORMATS: ReadonlyMap<string, Test> = new Map([
  ['email', matching(/^[^\s@]+@[^\s@.]+(?:\.[^\s@.]+)+$/)],
  ['uuid', matching(/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i)],
  ['url', isUrl],
  ['uri', isUrl],
  ['hostname', (text: string): boolean => text.length <= 253 && text.split('.').every((label) => LABEL.test(label))],
  ['ipv4', isIpv4],
  ['ipv6', isIpv6],
  ['ip', (text: string): boolean => isIpv4(text) || isIpv6(text)],
  ['date', (text: string): boolean => text.length === 10 && parseTimestamp(text) !== undefined],
  ['datetime', isDateTime],
  ['iso8601', (text: string): boolean => /^\d{4}-/.test(text) && parseTimestamp(text) !== undefined],
  ['e164', isPhone],
  ['slug', matching(/^[a-z\d]+(?:-[a-z\d]+)*$/)],
  ['hex', matching(/^[\da-f]*$/i)],
  ['base64', (text: string): boolean => text.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(text)],
]);
