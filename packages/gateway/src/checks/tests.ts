import { unreadClause } from '@isl-lang/evidence/internal';
import { TestAuditor } from '@isl-lang/test-audit';
import type { Answer } from '../reply.js';
import { EXTENSIONS, type RequestOf } from '../requests.js';
import { answerAbout, NOWHERE } from './submitted.js';

export async function audit({ language, source, assertions }: RequestOf<'audit'>): Promise<Answer> {
  const file = `test_source.${EXTENSIONS[language]}`;
  const report = await new TestAuditor({ cwd: NOWHERE, texts: { [file]: source }, assertions }).audit(file);
  const suggestion = 'send a test file of Vitest, Jest, Mocha, node:test, pytest or unittest';
  return answerAbout(report, unreadClause(file, 'no test was found', suggestion));
}
