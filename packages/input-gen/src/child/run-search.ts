import { statSync } from 'node:fs';
import path from 'node:path';
import { createError, type JsonObject, type PipelineError, Redactor } from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import { secretsOf } from '@isl-lang/isl-parser/internal';
import type { SolverOptions } from '@isl-lang/smt-bridge';
import type { UserFunction } from '@isl-lang/tristate-eval';
import { solveStarvedGoals } from '../draw/solve.js';
import { callText } from '../search/narrate.js';
import type { Search } from '../search/search.js';
import { type Ending, type Supervision, supervise } from './supervise.js';

export interface CodeOptions extends Supervision {
  /** The files whose exports implement the behaviors, relative to `cwd`. */
  impl: readonly string[];
  /** The functions that clauses may call, and the module that they came from. */
  functions?: Readonly<Record<string, UserFunction>>;
  functionsModule?: string;
  solver?: SolverOptions;
  redactPii?: boolean;
}

export interface SearchEnding {
  search?: Search;
  errors: PipelineError[];
  /** What the solver found, by behavior. */
  examples: Record<string, JsonObject[]>;
}

export const MODULE = /\.[cm]?[jt]sx?$/;

function faultOfFile(file: string, cwd: string): PipelineError[] {
  const suggestion = 'name the JavaScript or TypeScript file that exports the functions';
  const fault = (why: string): PipelineError[] => [
    createError('config_error', `cannot run ${file}: ${why}`, { suggestion }),
  ];
  try {
    if (!statSync(path.resolve(cwd, file)).isFile()) return fault('it is not a file');
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException;
    return fault(code === 'ENOENT' ? 'there is no such file' : `it cannot be read (${code})`);
  }
  return MODULE.test(file) ? [] : fault('it is not JavaScript or TypeScript');
}

function errorOf(
  { answer, activity, overran, status, output }: Ending,
  redactor: Redactor,
  replay: string,
): PipelineError {
  if (answer && 'error' in answer) return answer.error;
  if (activity === undefined)
    return createError(
      'config_error',
      `the process for the code did not start: ${
        output
          .trim()
          .split('\n')
          .find((line) => /error/i.test(line)) ?? status
      }`,
      {
        suggestion: 'check tsconfig.json and NODE_OPTIONS',
      },
    );
  const during = typeof activity === 'string' ? activity : callText(activity, redactor);
  const then = (advice: string): { suggestion: string } => ({
    suggestion: typeof activity === 'string' ? advice : `${advice}; ${replay}`,
  });
  if (overran !== undefined)
    return createError(
      'timeout',
      `${during} did not finish within ${overran} ms`,
      then('mend the code, or raise --timeout'),
    );
  if (answer && 'uncaught' in answer)
    return createError(
      'test_failure',
      `nothing handled an error, during or before ${during}: ${redactor.text(answer.uncaught)}`,
      then('handle it where it arises'),
    );
  const how = typeof status === 'string' ? `was ended by ${status}` : `exited with code ${status}`;
  return createError(
    'test_failure',
    `the process ${how} during ${during}`,
    then('make the code return or throw, and not end the process'),
  );
}

/** Searches in a child process, which appends its calls to `traceFile`. Whatever goes wrong is in `errors`. */
export async function runSearch(
  specs: readonly Spec[],
  options: CodeOptions,
  plan: { seed: number; runs?: number; traceFile?: string; replay: string },
): Promise<SearchEnding> {
  const { cwd, impl, functions = {}, functionsModule, redactPii } = options;
  const errors = impl.flatMap((file) => faultOfFile(file, cwd));
  if (errors.length > 0) return { errors, examples: {} };
  const examples = await solveStarvedGoals(specs, functions, options.solver ?? {});
  const ending = await supervise(
    {
      ...{ seed: plan.seed, runs: plan.runs, traceFile: plan.traceFile, examples },
      specs: specs.map(({ sources }) => sources),
      modules: impl.map((file) => path.resolve(cwd, file)),
      functions: { names: Object.keys(functions), module: functionsModule && path.resolve(cwd, functionsModule) },
    },
    options,
  );
  if (ending.answer && 'search' in ending.answer) return { search: ending.answer.search, errors: [], examples };
  return { errors: [errorOf(ending, new Redactor({ ...secretsOf(specs), redactPii }), plan.replay)], examples };
}
