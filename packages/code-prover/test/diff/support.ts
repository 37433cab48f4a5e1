import { folderWith } from '../../../../tooling/support/projects.js';
import { CodeDiffer } from '../../src/index.js';
import { solver } from '../model.js';

/** Compares `old/NAME` with `new/NAME`. Each version is a text, or the files of its folder. */
export async function diffTexts(name, old, next, options = {}) {
  const filesOf = (folder, version) =>
    Object.entries(typeof version === 'string' ? { [name]: version } : version).map(([file, text]) => [
      `${folder}/${file}`,
      text,
    ]);
  const cwd = folderWith(Object.fromEntries([...filesOf('old', old), ...filesOf('new', next)]));
  const differ = new CodeDiffer({ solver, cwd, runs: 400, ...options });
  const { findings, errors, warnings } = await differ.diff(`old/${name}`, `new/${name}`);
  const clauses = findings.map(({ clause }) => clause);
  return {
    clauses,
    errors,
    warnings,
    differ,
    cwd,
    of: (behavior) => clauses.find((each) => each.behavior === behavior),
  };
}

export function verdictOf({ status, basis }) {
  return { proven: basis === 'proved' ? 'proved' : 'unchanged', violated: 'refuted', not_proven: 'open' }[status];
}
