import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect } from 'vitest';
import { folderWith } from '../../../../tooling/support/projects.js';
import { languageOf, Project } from '../../src/project.js';
import { run } from '../../src/symbolic/concrete.js';
import { expectModelToAgree } from '../model.js';

const COMPILERS = {
  '.c': ['cc', '--version'],
  '.rs': ['rustc', '--version'],
  '.go': ['go', 'version'],
  '.zig': ['zig', 'version'],
};
const told = new Set();

/** Whether a file's counterexamples can be replayed. Says so once if they cannot, and under CI that is a failure. */
export function canReplay(file) {
  const [program, ...args] = COMPILERS[path.extname(file)] ?? [];
  if (!program || spawnSync(program, args).status === 0) return true;
  if (process.env.ISL_REQUIRE_TOOLS) throw new Error(`${program} is not installed`);
  if (!told.has(program)) console.warn(`${program} is not installed, so its replays are skipped`);
  told.add(program);
  return false;
}

export async function load(file, text) {
  const cwd = folderWith({ [file]: text });
  const [project, language] = [new Project(cwd), languageOf(file)];
  const source = project.read(path.join(cwd, file));
  const { units, syntaxError } = await project.moduleOf(source, language);
  expect(syntaxError).toBeUndefined();
  return { cwd, language, source, units };
}

/**
 * Builds one file of random functions and runs each on its inputs: for real, in the intermediate language, and for
 * every `stride`th call in both encodings. `programs` are `{ name, text, inputs }`. Gives counts of what happened.
 */
export async function compareWithCompiler(file, header, programs, stride = 5) {
  const { language, source, units } = await load(file, [header, ...programs.map(({ text }) => text)].join('\n'));
  const calls = programs.flatMap(({ name, text, inputs }) =>
    inputs.map((args) => ({ unit: units.find((unit) => unit.name === name), args, text })),
  );
  const outcomes = await language.replay(source, calls, 5000);
  const counts = { returned: 0, threw: 0, faulted: 0, unmodelled: 0, unnoticed: 0, exact: 0, loose: 0, skipped: 0 };
  for (const [at, { unit, args, text }] of calls.entries()) {
    const [real, modelled] = [outcomes[at], run(unit, args, language.dialect)];
    const context = `${text}\nwith ${args.map(String).join('; ')}: ${real.reason ?? real.message ?? ''}`;
    expect(real.kind, context).not.toBe('failed');
    // A compiler may drop undefined behaviour whose value is not needed.
    const excuse =
      modelled.effect === 'unmodelled'
        ? 'unmodelled'
        : modelled.effect === 'continues' && real.kind !== 'faulted'
          ? 'unnoticed'
          : undefined;
    counts[excuse ?? real.kind]++;
    if (excuse) continue;
    expect([modelled.kind, modelled.value], context).toEqual([real.kind, real.value]);
    for (const theory of at % stride === 0 ? ['arithmetic', 'bits'] : [])
      counts[await expectModelToAgree(unit, args, real, language.dialect, { theory, withLimits: false })]++;
  }
  return counts;
}
