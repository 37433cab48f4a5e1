import path from 'node:path';
import { buildResult, type ClauseResult, type ResultParts } from '@isl-lang/evidence';
import { createIdSource } from '@isl-lang/isl-parser/internal';
import { type Answer, answerOf } from '../reply.js';

/** The folder of source that is not executed. Nothing looks for it on the disk. */
export const NOWHERE = path.resolve('/submitted');

/** `ifEmpty` stands in if the source gave neither a clause nor an error. */
export function answerAbout({ clauses, errors = [], warnings }: ResultParts, ifEmpty: ClauseResult): Answer {
  const uniqueId = createIdSource();
  const found = clauses.map((clause) => ({ ...clause, clauseId: uniqueId(clause.clauseId) }));
  return answerOf(buildResult({ clauses: found.length + errors.length > 0 ? found : [ifEmpty], errors, warnings }));
}
