import * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { replySchema } from '../reply.js';
import { CHECKS, TEXT_CHECKS } from '../requests.js';

export const healthSchema = z.object({ status: z.literal('ok'), version: z.string(), allowExec: z.boolean() });

const STATUSES = {
  200: 'T: proven.',
  400: 'The request is malformed.',
  401: 'The token is missing or wrong.',
  403: 'The Host or Origin header is refused.',
  409: 'B: the evidence conflicts.',
  413: 'The body is too large.',
  422: 'F or N: refuted, or not decided.',
  503: 'The queue is full, or the server is shutting down.',
};

function schemaOf(schema: z.ZodType): object {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

const asJson = (schema: object): object => ({ content: { 'application/json': { schema } } });

export function openApiDocument(needsToken: boolean): object {
  const reply = asJson({ $ref: '#/components/schemas/Reply' });
  const responses = Object.fromEntries(
    Object.entries(STATUSES).map(([status, description]) => [status, { description, ...reply }]),
  );
  const checks = TEXT_CHECKS.map((name) => {
    const { summary, request } = CHECKS[name];
    const requestBody = { required: true, ...asJson(schemaOf(request)) };
    return [`/${name}`, { post: { operationId: name, summary, requestBody, responses } }];
  });
  const health = { 200: { description: 'The server is running.', ...asJson(schemaOf(healthSchema)) } };
  return {
    openapi: '3.1.0',
    info: { title: 'isl', version: manifest.version },
    paths: { '/health': { get: { operationId: 'health', responses: health } }, ...Object.fromEntries(checks) },
    components: {
      schemas: { Reply: schemaOf(replySchema) },
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
    },
    security: needsToken ? [{ token: [] }] : [],
  };
}
