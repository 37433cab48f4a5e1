import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { CodeDiffer, CodeProver, type ProverOptions } from '@isl-lang/code-prover';
import { unreadClause } from '@isl-lang/evidence/internal';
import type { Answer } from '../reply.js';
import { EXTENSIONS, type RequestOf } from '../requests.js';
import type { Means } from './means.js';
import { answerAbout, NOWHERE } from './submitted.js';

/** The texts are written to the disk only if they may be executed. Their names are ours, never the caller's. */
async function withTexts<Report>(
  texts: Record<string, string>,
  { solver, allowExec }: Means,
  check: (options: Pick<ProverOptions, 'solver' | 'cwd' | 'texts' | 'execute'>) => Promise<Report>,
): Promise<Report> {
  if (!allowExec) return check({ solver, texts, cwd: NOWHERE, execute: false });
  const cwd = await mkdtemp(path.join(tmpdir(), 'source-'));
  try {
    for (const [file, text] of Object.entries(texts)) {
      await mkdir(path.dirname(path.join(cwd, file)), { recursive: true });
      await writeFile(path.join(cwd, file), text);
    }
    return await check({ solver, texts, cwd });
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

export async function prove({ language, source }: RequestOf<'prove'>, means: Means): Promise<Answer> {
  const file = `source.${EXTENSIONS[language]}`;
  const { findings, errors } = await withTexts({ [file]: source }, means, (options) =>
    new CodeProver(options).prove(file),
  );
  return answerAbout(
    { clauses: findings.map(({ clause }) => clause), errors },
    unreadClause(
      file,
      'no contract was found',
      'write one in a comment above a function, such as @isl:ensures result >= 0',
    ),
  );
}

export async function diff(request: RequestOf<'diff'>, means: Means): Promise<Answer> {
  const [old, next] = ['old', 'new'].map((folder) => `${folder}/source.${EXTENSIONS[request.language]}`) as [
    string,
    string,
  ];
  const { findings, errors, warnings } = await withTexts(
    { [old]: request.old, [next]: request.new },
    means,
    (options) => new CodeDiffer(options).diff(old, next),
  );
  return answerAbout(
    { clauses: findings.map(({ clause }) => clause), errors, warnings },
    unreadClause(old, 'the old version has no function to compare', 'send the whole text of both versions'),
  );
}
