import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createError, type ResultParts } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import { onShutdown } from '@isl-lang/test-runner/internal';
import { auditInCopies } from './audit-copies.js';
import { isWithin, rootOf } from './copy/root.js';
import type { MutateOptions } from './options.js';

function refusal(message: string, suggestion: string): ResultParts {
  return { clauses: [], errors: [createError('config_error', message, { suggestion })] };
}

async function inScratchFolder(options: MutateOptions): Promise<ResultParts> {
  const deadline = AbortSignal.timeout(options.budget);
  const given = options.tests?.cwd ?? '.';
  const testFolder = path.resolve(options.cwd, given);
  if (!existsSync(testFolder)) return refusal(`there is no folder ${testFolder}`, "check 'tests.cwd'");
  const [cwd, tests] = [realpathSync.native(options.cwd), { ...options.tests, cwd: realpathSync.native(testFolder) }];
  const root = rootOf(cwd);
  if (!isWithin(root, tests.cwd))
    return refusal(
      `the tests run in ${given}, which a copy of the project would not hold`,
      'run isl in a folder around both',
    );

  const scratch = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'isl-mutate-')));
  const remove = (): void => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  const interruption = new AbortController();
  const release = onShutdown(() => {
    interruption.abort();
    remove();
  });
  try {
    return await auditInCopies({ ...options, cwd, tests, root, scratch, interruption: interruption.signal }, deadline);
  } catch (thrown) {
    if (interruption.signal.aborted) return refusal('the audit was interrupted', 'run it again');
    throw thrown;
  } finally {
    release();
    remove();
  }
}

/**
 * Puts one fault at a time into a copy of the code, and runs the tests on it. Gives the parts of a result: which
 * written clauses a mutant violated, and which mutants nothing noticed. This executes the code.
 */
export async function mutate(options: MutateOptions): Promise<ResultParts> {
  try {
    return await inScratchFolder(options);
  } catch (thrown) {
    if (!(thrown instanceof Error && 'syscall' in thrown)) throw thrown;
    return refusal(
      `cannot work on a copy of the project: ${messageOf(thrown)}`,
      'check that path, and that TMPDIR is writable and has space',
    );
  }
}
