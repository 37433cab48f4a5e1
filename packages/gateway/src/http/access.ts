import { createHash, timingSafeEqual } from 'node:crypto';
import { type Answer, refusal } from '../reply.js';

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/i;

export const isLoopback = (host: string): boolean => LOOPBACK.test(host);

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

export interface Access {
  host: string;
  token?: string;
}

/** Why a request with these headers may not be served, if it may not. */
export function denialOf(headers: Headers, { host, token }: Access): Answer | undefined {
  const [named, origin] = [headers.get('host') ?? '', headers.get('origin')];
  // A web page can reach a loopback server through a name of its own. Elsewhere, the token keeps it out.
  if (isLoopback(host) && !isLoopback(named.replace(/:\d+$/, '')))
    return refusal(403, 'the Host header does not name this machine', 'use localhost or 127.0.0.1 in the URL');
  if (origin !== null && origin !== `http://${named}`)
    return refusal(403, 'requests from web pages are refused', 'send it from a program, without an Origin header');
  const given = /^Bearer +(.*)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? '';
  if (token !== undefined && !timingSafeEqual(digestOf(given), digestOf(token)))
    return refusal(401, 'the token is missing or wrong', 'send the header Authorization: Bearer TOKEN');
  return undefined;
}
