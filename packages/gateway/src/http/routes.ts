import { isUtf8 } from 'node:buffer';
import { messageOf } from '@isl-lang/evidence/internal';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { MAX_BODY_BYTES } from '../options.js';
import type { Pool } from '../pool/pool.js';
import { type Answer, refusal } from '../reply.js';
import { TEXT_CHECKS } from '../requests.js';
import { type Access, denialOf } from './access.js';
import { type healthSchema, openApiDocument } from './openapi.js';

const HEADERS: Record<number, Record<string, string>> = {
  401: { 'WWW-Authenticate': 'Bearer' },
  503: { 'Retry-After': '1' },
};

function respond({ status, reply }: Answer, headers = HEADERS[status]): Response {
  return Response.json(reply, { status, headers });
}

export function unreadable(): Response {
  return respond(refusal(400, 'the request has no valid URL or Host header', 'use the URL that the server printed'));
}

export function routesOf(pool: Pool, access: Access, allowExec: boolean): Hono {
  const app = new Hono();
  const health: z.infer<typeof healthSchema> = { status: 'ok', version: manifest.version, allowExec };
  const pages = { '/health': health, '/openapi.json': openApiDocument(access.token !== undefined) };
  const only = (method: string) => (): Response =>
    respond(refusal(405, 'this route takes another method', `use ${method}`), { Allow: method });
  const limit = bodyLimit({
    maxSize: MAX_BODY_BYTES,
    onError: (): Response => respond(refusal(413, 'the body is larger than 1 MiB', 'send less at once')),
  });

  app.use(async ({ req }, next) => {
    const denial = denialOf(req.raw.headers, access);
    return denial ? respond(denial) : next();
  });
  for (const [route, page] of Object.entries(pages)) app.get(route, () => Response.json(page)).all(only('GET'));
  for (const name of TEXT_CHECKS)
    app
      .post(`/${name}`, limit, async ({ req }) => {
        const bytes = await req.arrayBuffer();
        if (!isUtf8(bytes)) return respond(refusal(400, 'the body is not UTF-8', 'encode it as UTF-8'));
        return respond(await pool.run({ name, body: new TextDecoder().decode(bytes) }, req.raw.signal));
      })
      .all(only('POST'));
  app.notFound(() => respond(refusal(404, 'there is no such route', 'GET /openapi.json lists the routes')));
  app.onError((thrown) => respond(refusal(500, messageOf(thrown), 'send the request again', 'internal_error')));
  return app;
}
