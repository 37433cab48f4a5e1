import { Validator } from '@seriousme/openapi-schema-validator';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { serve } from '../dist/index.js';
import { replySchema } from '../src/reply.js';
import { send } from './client.js';
import { CASES, HARD, MALFORMED, PROVED, pay } from './samples.js';

const { url, close } = await serve({ port: 0, timeout: 2000 });
afterAll(close);

async function own(options) {
  const server = await serve({ port: 0, ...options });
  onTestFinished(server.close);
  return server;
}

it.each(CASES)('/%s %j is %i', async (route, body, status, belnap_state, checker) => {
  const reply = await send(url, route, body);
  expect(reply, reply.text).toMatchObject({ status, json: { belnap_state, checker } });
  expect(replySchema.parse(reply.json).verdict === 'PROVEN').toBe(status === 200);
});

describe('a request that is not checked', () => {
  const isRefused = (reply, status, words) => {
    expect(reply).toMatchObject({ status, json: { belnap_state: 'N', checker: 'TOOL_ERROR' } });
    expect(replySchema.parse(reply.json).errors[0].message).toContain(words);
  };

  it.each([
    ...MALFORMED,
    ['verify', '', 'not valid JSON'],
    ['verify', 'null', 'expected object'],
    ['verify', `${'['.repeat(100_000)}${']'.repeat(100_000)}`, 'expected object'],
    ['verify', `{ "smt": "(check-sat)", "smt": "${PROVED}" }`, 'repeats a key'],
    ['verify', Buffer.from('{ "smt": "é" }', 'latin1'), 'not UTF-8'],
  ])('%# to /%s is 400', async (route, body, words) => isRefused(await send(url, route, body), 400, words));

  it.each([{}, { 'Transfer-Encoding': 'chunked' }])('is 413 if it is too large, with %j', async (headers) => {
    const options = { headers: { ...headers, Connection: 'keep-alive' } };
    isRefused(await send(url, 'verify', { smt: ' '.repeat(2 ** 20) }, options), 413, '1 MiB');
  });

  it('is 404 or 405 for what is not offered', async () => {
    isRefused(await send(url, 'gate', {}), 404, 'no such route');
    isRefused(await send(url, 'verify'), 405, 'method');
    isRefused(await send(url, 'health', {}), 405, 'method');
  });

  it.each([
    { Host: 'shop.example' },
    { Host: '127.0.0.1.shop.example' },
    { Host: 'localhost@shop.example' },
    { Origin: 'http://shop.example' },
    { Origin: 'http://localhost:3000' },
    { Origin: 'null' },
  ])('is refused with %j', async (headers) => {
    isRefused(await send(url, 'verify', { smt: PROVED }, { headers }), headers.Host?.includes('@') ? 400 : 403, '');
  });

  it('is 401 without the token', async () => {
    const token = 'a-token-of-some-length';
    const server = await own({ token });
    const health = (Authorization) => send(server.url, 'health', undefined, { headers: { Authorization } });
    isRefused(await send(server.url, 'verify', { smt: PROVED }), 401, 'token');
    isRefused(await health(`Bearer ${token}x`), 401, 'token');
    expect((await health(`bearer ${token}`)).status).toBe(200);
  });
});

it('serves its own origin, by any name of the loopback', async () => {
  for (const Host of ['localhost:1', '[::1]:1', '127.0.0.1'])
    expect((await send(url, 'health', undefined, { headers: { Host, Origin: `http://${Host}` } })).json.status).toBe(
      'ok',
    );
});

it.each([
  [{ host: '0.0.0.0' }, 'needs a token'],
  [{ host: '' }, 'needs a token'],
  [{ token: 'short' }, '16 characters'],
  [{ deadline: 2 ** 31 }, 'deadline'],
  [{ port: Number(new URL(url).port) }, 'in use'],
])('does not start with %j', (options, words) => expect(serve({ port: 0, ...options })).rejects.toThrow(words));

it('describes every route in valid OpenAPI', async () => {
  const { json } = await send(url, 'openapi.json');
  expect(await new Validator().validate(json)).toEqual({ valid: true });
  expect(Object.keys(json.paths)).toEqual(['/health', ...new Set(CASES.map(([route]) => `/${route}`))]);
  expect(json.paths['/prove'].post.requestBody.content['application/json'].schema.required).toEqual([
    'language',
    'source',
  ]);
});

it('stays responsive under hard queries, bounds the queue, and answers all that it took when it closes', async () => {
  const server = await own({ timeout: 100_000 });
  const answered = [];
  const all = Array.from({ length: 540 }, () => send(server.url, 'verify', { smt: HARD }));
  for (const each of all) each.then((reply) => answered.push(reply));
  await expect.poll(() => answered.length, { timeout: 60_000 }).toBeGreaterThanOrEqual(540 - 512 - 4);
  expect((await send(server.url, 'health')).status).toBe(200);
  expect((await send(server.url, 'firewall', pay(1))).status).toBe(200);
  expect(answered.length).toBeLessThanOrEqual(540 - 512);
  expect(answered[0]).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
  await server.close();
  expect(new Set((await Promise.all(all)).map(({ status }) => status))).toEqual(new Set([503]));
});

it('gives up on a request at its deadline, and goes on', async () => {
  const server = await own({ timeout: 100_000, deadline: 6000 });
  const { status, json } = await send(server.url, 'verify', { smt: HARD });
  expect({ status, ...json }).toMatchObject({ status: 422, checker: 'UNKNOWN', errors: [{ category: 'timeout' }] });
  expect((await send(server.url, 'verify', { smt: PROVED })).status).toBe(200);
});

it('drops the work of callers who have left', async () => {
  const server = await own({ timeout: 200_000, deadline: 200_000 });
  const signal = AbortSignal.timeout(1500);
  await Promise.allSettled(Array.from({ length: 8 }, () => send(server.url, 'verify', { smt: HARD }, { signal })));
  expect((await send(server.url, 'verify', { smt: PROVED })).status).toBe(200);
});
