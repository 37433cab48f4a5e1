import path from 'node:path';
import { createError, type PipelineError, type Waiver } from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import type { TestFramework } from '@isl-lang/test-runner';
import { type CodeOptions, MODULE, runSearch } from '../child/run-search.js';
import { casesOf } from './cases.js';
import { DIALECTS } from './dialects.js';
import { defaultTestFile, layoutOf } from './layout.js';
import { sourceOf } from './source.js';

export interface TestSourceOptions extends CodeOptions {
  framework: TestFramework;
  /** Relative to `cwd`. Default: in the project's folder for tests. */
  file?: string;
  waivers?: readonly Waiver[];
  seed?: number;
  runs?: number;
}

export interface TestSource {
  file: string;
  text: string;
  tests: number;
  /** What has no test, and what the tests still need. */
  notes: string[];
}

const NO_RUNTIME =
  "The tests import isl/testing, which this project lacks: add isl to it, as isl's README shows under Install.";

/** Loads the implementation in a child process, to see what it offers. Writes nothing. */
export async function testSourceFor(
  specs: readonly Spec[],
  options: TestSourceOptions,
): Promise<TestSource | { errors: PipelineError[] }> {
  const { cwd, impl, framework, functionsModule, waivers = [], seed, runs } = options;
  const roots = specs.flatMap(({ sources: [root] }) => root?.file ?? []);
  const file = options.file ?? defaultTestFile((roots.length === 1 ? roots[0] : impl[0]) ?? 'spec', impl, cwd);
  const refuse = (message: string, suggestion: string): { errors: PipelineError[] } => ({
    errors: [createError('config_error', message, { suggestion })],
  });
  if (!MODULE.test(file))
    return refuse(`isl writes no tests in the language of ${file}`, 'name a JavaScript or TypeScript file');
  const { search, errors, examples } = await runSearch(specs, options, { seed: 0, runs: 0, replay: '' });
  if (!search) return { errors };
  const cases = casesOf(specs, search, waivers);
  const untested = cases.filter(({ problem }) => problem !== undefined);
  const notes = untested.map(({ group, name, problem }) => `No test for ${group} ${JSON.stringify(name)}: ${problem}.`);
  if (untested.length === cases.length)
    return refuse(
      ['there is nothing to test', ...notes].join('\n'),
      'give a behavior that the code implements a precondition, a postcondition or a scenario',
    );
  const located = (relative: string): string => path.resolve(cwd, relative);
  const layout = layoutOf(located(file), framework);
  const contents = {
    title: [...new Set(specs.map(({ name }) => name))].join(', '),
    ...{ specs: roots.map(located), impl: impl.map(located), functions: functionsModule && located(functionsModule) },
    ...{ examples, waivers, seed, runs, cases },
  };
  return {
    file,
    text: sourceOf(contents, DIALECTS[framework], layout),
    // One more is for the declared types.
    tests: cases.length - untested.length + 1,
    notes: layout.runtime ? notes : [...notes, NO_RUNTIME],
  };
}
