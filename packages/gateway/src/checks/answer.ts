import { parseJson } from '@isl-lang/agent-guard/internal';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import { type Answer, answerOf, refusal, refusalOf } from '../reply.js';
import { CHECKS, type CheckName, type RequestOf } from '../requests.js';
import { firewall, scan } from './guards.js';
import type { Means } from './means.js';
import { verify, verifyMulti } from './scripts.js';

/** The body stays text until it is here, so that parsing it cannot hold up the server. */
export interface Job {
  name: CheckName;
  body: string;
}

const MAX_SHOWN_FAULTS = 10;

const HANDLERS: { [Name in CheckName]: (request: RequestOf<Name>, means: Means) => Answer | Promise<Answer> } = {
  verify,
  verify_multi: verifyMulti,
  prove: async (...args) => (await import('./code.js')).prove(...args),
  diff: async (...args) => (await import('./code.js')).diff(...args),
  audit: async (request) => (await import('./tests.js')).audit(request),
  firewall,
  scan,
  gate: async (request) => answerOf(await (await import('@isl-lang/verify-pipeline')).gate(request)),
};

function check<Name extends CheckName>(name: Name, body: string, means: Means): Answer | Promise<Answer> {
  const errors: PipelineError[] = [];
  const json = parseJson(body, 'the body', errors);
  if (errors.length > 0) return refusalOf(400, errors);
  const { data, error } = CHECKS[name].request.safeParse(json);
  // The scanner has to see every key, and zod drops `__proto__`.
  if (!error) return HANDLERS[name]((name === 'scan' ? json : data) as RequestOf<Name>, means);
  const suggestion = `the keys are ${Object.keys(CHECKS[name].request.shape).join(', ')}`;
  const faults = error.issues
    .slice(0, MAX_SHOWN_FAULTS)
    .map(({ path, message }) =>
      createError('config_error', `${path.join('.') || 'the body'}: ${message}`, { suggestion }),
    );
  return refusalOf(400, faults);
}

export async function answer({ name, body }: Job, means: Means): Promise<Answer> {
  const start = performance.now();
  try {
    const { status, reply } = await check(name, body, means);
    return { status, reply: { ...reply, timing: { totalMs: Math.round(performance.now() - start) } } };
  } catch (thrown) {
    return refusal(422, messageOf(thrown), 'this is a bug in isl; please report it', 'internal_error');
  }
}
