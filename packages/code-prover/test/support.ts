import { folderWith } from '../../../tooling/support/projects.js';
import { CodeProver } from '../src/index.js';
import { solver } from './model.js';

export { expectModelToAgree } from './model.js';

/** Proves a file beside `others`, and gives the clauses and one status for each function. */
export async function proveText(file, text, others = {}, { search = false } = {}) {
  const cwd = folderWith({ [file]: text, ...others });
  const prover = new CodeProver({ solver, cwd, search });
  const { findings, errors } = await prover.prove(file);
  const clauses = findings.map(({ clause }) => clause);
  const statusOf = (own) =>
    ['violated', 'not_proven', 'proven'].find((status) => own.some((clause) => clause.status === status));
  const statuses = Object.fromEntries(
    clauses.map(({ behavior }) => [behavior, statusOf(clauses.filter((clause) => clause.behavior === behavior))]),
  );
  return { clauses, errors, statuses, prover, cwd };
}
