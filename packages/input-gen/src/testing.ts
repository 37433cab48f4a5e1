// What the tests that `isl gen` writes import. It loads no solver and starts no process, so Jest can require it.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { applyWaivers, type Call, type ClauseResult } from '@isl-lang/evidence';
import { detailsOf, placeText, printable, titleOf } from '@isl-lang/evidence/internal/text';
import { loadSpec, type Spec } from '@isl-lang/isl-parser';
import { Checker } from '@isl-lang/tristate-eval';
import { Account } from './search/account.js';
import { AdapterError } from './search/adapter.js';
import { exportsOf, functionsIn } from './search/modules.js';
import { scenariosFor } from './search/scenarios.js';
import { randomSeed, type Search, search } from './search/search.js';

export type { Adapter } from './search/adapter.js';

export interface SpecTestOptions {
  /** The path or URL of the test file. */
  testFile: string | undefined;
  /** The path of the spec, from the folder of the test file. */
  spec: string | string[];
  /** The module that implements it. */
  code: object | object[];
  /** Default: a new one each time. `ISL_SEED` wins over it. */
  seed?: number;
  /** For each behavior. `ISL_RUNS` wins over it. */
  runs?: number;
  /** By behavior, inputs or parts of inputs to try besides the drawn ones. */
  examples?: Record<string, readonly Record<string, unknown>[]>;
  /** The module of the functions that clauses may call. */
  functions?: object;
  waivers?: { clause: string; behavior?: string; reason: string }[];
}

/** Each assertion throws unless its clause was put to the test and held. */
export interface SpecTest {
  /** Runs the scenarios and the drawn calls. The assertions are about those. */
  run(): Promise<void>;
  /** `title` is as in "Transfer, on success", and `clause` is the clause's text. */
  holds(title: string, clause: string): void;
  scenario(name: string): void;
  /** The declared types, and the clauses and scenarios that no assertion so far was about. */
  theRestHolds(): void;
}

function wholeNumber(variable: string, otherwise: number | undefined, least: number): number | undefined {
  const given = process.env[variable] || otherwise;
  if (given === undefined || (/^\d{1,9}$/.test(String(given)) && Number(given) >= least))
    return given === undefined ? given : Number(given);
  throw new Error(
    `${process.env[variable] ? variable : variable.slice(4).toLowerCase()} must be a whole number from ${least} to 999999999`,
  );
}

function readSpec(file: string, testFile: string, functions: string[]): Spec {
  const folder = path.dirname(testFile.startsWith('file:') ? fileURLToPath(testFile) : testFile);
  const { spec, diagnostics } = loadSpec(path.resolve(folder, file), { functions });
  if (spec) return spec;
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  throw new Error(errors.map(({ span, message }) => `${placeText(span)}: ${message}`).join('\n'));
}

function assertHeld(clauses: readonly ClauseResult[]): void {
  const open = clauses.filter(({ status }) => status === 'violated' || status === 'not_proven');
  const linesOf = (clause: ClauseResult): string[] => {
    const [first, ...rest] = (clause.reason ?? '').split('\n');
    const details = [clause.expression, ...rest, ...detailsOf(clause)].map((line) => `    ${line}`);
    return [`${titleOf(clause)} (${placeText(clause.sourceLocation)}): ${first}`, ...details];
  };
  if (open.length > 0) throw new Error(open.flatMap(linesOf).map(printable).join('\n'));
}

async function check(options: SpecTestOptions): Promise<{ results: ClauseResult[]; found: Search; specs: Spec[] }> {
  const functions = functionsIn(options.functions ?? {});
  const specs = [options.spec].flat().map((file) => readSpec(file, options.testFile ?? '', Object.keys(functions)));
  const [seed = randomSeed(), runs] = [
    wholeNumber('ISL_SEED', options.seed, 0),
    wholeNumber('ISL_RUNS', options.runs, 1),
  ];
  const checker = new Checker(specs, { functions, learnsSecrets: true });
  const calls: Call[] = [];
  const found = await search(specs, exportsOf([options.code].flat()), {
    seed,
    runs,
    functions,
    examples: options.examples,
    onCall: (call) => checker.add(call, { file: 'calls', position: calls.push(call) }),
  }).catch((thrown: unknown): never => {
    throw thrown instanceof AdapterError
      ? new Error(`${checker.redactor.text(thrown.message)}; ${thrown.suggestion}`)
      : thrown;
  });
  const replay = `replay with ISL_SEED=${seed}${process.env.ISL_RUNS ? ` ISL_RUNS=${runs}` : ''}`;
  const account = new Account(specs, found, { replay, callAt: (position) => calls[position - 1] });
  const all = [...checker.report().clauses.map(account.reword), ...account.scenarios()];
  const results = applyWaivers(all, options.waivers ?? []).clauses.map((clause) => checker.redactor.clause(clause));
  return { results, found, specs };
}

export function specTest(options: SpecTestOptions): SpecTest {
  let checked: Awaited<ReturnType<typeof check>> | undefined;
  const asserted = new Set<ClauseResult>();
  const outcome = (): NonNullable<typeof checked> => {
    if (checked) return checked;
    throw new Error('nothing was exercised: run() has not finished');
  };
  const assertSome = (isWanted: (clause: ClauseResult) => boolean, otherwise: string): void => {
    const clauses = outcome().results.filter(isWanted);
    if (clauses.length === 0) throw new Error(otherwise);
    for (const clause of clauses) asserted.add(clause);
    assertHeld(clauses);
  };
  return {
    async run(): Promise<void> {
      checked = await check(options);
    },
    holds(title: string, text: string): void {
      assertSome(
        (clause) => titleOf(clause) === title && clause.expression === text,
        "the spec no longer has this clause; run 'isl gen' again",
      );
    },
    scenario(name: string): void {
      const { specs, found } = outcome();
      const { problem = "the spec no longer has it; run 'isl gen' again" } =
        scenariosFor(specs, found).find((known) => known.name === name) ?? {};
      assertSome(
        ({ type, expression }) => type === 'test' && expression === name,
        `the scenario was not run: ${problem}`,
      );
    },
    theRestHolds(): void {
      const { results, found } = outcome();
      // The test file names these as still to do.
      const isPending = ({ status, unknownCategory, behavior, type, derived }: ClauseResult): boolean =>
        status === 'not_proven' &&
        type !== 'test' &&
        ((unknownCategory === 'unsupported_expr' && !derived) ||
          (behavior !== undefined && !found.implemented.includes(behavior)));
      assertHeld(results.filter((clause) => !asserted.has(clause) && !isPending(clause)));
      if (!results.some(({ status, derived }) => status === 'violated' || (status === 'proven' && !derived)))
        throw new Error(
          'nothing was exercised: the spec has no written clause or scenario that a generated call put to the test',
        );
    },
  };
}
