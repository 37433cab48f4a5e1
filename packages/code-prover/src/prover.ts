import path from 'node:path';
import { type ClauseResult, createError, type PipelineError } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import type { Spec } from '@isl-lang/isl-parser';
import type { Solver } from '@isl-lang/smt-bridge';
import pLimit from 'p-limit';
import { type Access, withoutReplay } from './access.js';
import { type Contract, contractOf } from './contract/contract.js';
import type { Directive } from './contract/directives.js';
import { directivesByUnit } from './contract/placement.js';
import { mayHoldDirective } from './files/marked.js';
import { storageOf } from './files/storage.js';
import type { Unit } from './ir/program.js';
import type { Dialect, Regression, SourceFile } from './language.js';
import { countByLanguage, languageOf, type OpenFile, Project } from './project.js';
import { type Draft, open, proveUnit, type UnitWorkshop } from './prove-unit.js';
import { inScratchFolder } from './replay/scratch.js';
import { directiveHeading } from './report/clauses.js';
import { type Conclusion, conclude } from './report/conclude.js';
import { withTrials } from './report/with-trials.js';
import { effortOf, type SearchOptions } from './trials/effort.js';
import { Stage } from './trials/stage.js';
import type { Lemma, Query } from './verify/inquiry.js';
import { lemmasOf, type Verification, verifyContract } from './verify/verify.js';

export interface ProverOptions extends SearchOptions, Access {
  solver: Solver;
  /** Paths in results are relative to it. Default: the working directory. */
  cwd?: string;
  /** Where `implements` looks for its behavior. */
  specs?: readonly Spec[];
  /** The milliseconds that one replayed call may take. Default: 5000. */
  replayTimeout?: number;
  /** Whether a function that the solver leaves open is run on drawn inputs, where its language allows. Default: true. */
  search?: boolean;
  /** Gives the `rule` `vacuous` to a proved claim, unless some result would break it. It costs a query for each. */
  marksVacuous?: boolean;
  /** Called whenever a function is found or finished. */
  onProgress?(progress: { done: number; total: number }): void;
}

export interface FileReport {
  /** Each clause, with the queries that its proof rests on. One of a spec has the id that it has on traces. */
  findings: { clause: ClauseResult; queries: Query[]; isOfSpec: boolean }[];
  errors: PipelineError[];
}

const FUNCTIONS_AT_ONCE = 6;
const REPLAYS_AT_ONCE = 4;
const TRIALS_AT_ONCE = 2;
const REPLAY_TIMEOUT = 5000;

/** Proves the contracts of source files. One serves one run: it reads each file once, and proves each function once. */
export class CodeProver {
  private readonly project: Project;
  private readonly verifications = new Map<Contract, Promise<Verification>>();
  private readonly regressions: (Regression & { source: SourceFile })[] = [];
  private readonly limit = pLimit(FUNCTIONS_AT_ONCE);
  private readonly limitReplays = pLimit(REPLAYS_AT_ONCE);
  private readonly limitTrials = pLimit(TRIALS_AT_ONCE);
  private readonly progress = { done: 0, total: 0 };

  constructor(private readonly options: ProverOptions) {
    const cwd = path.resolve(options.cwd ?? '.');
    this.project = new Project(cwd, storageOf(cwd, options.texts));
  }

  /** With `ifMarked`, a file in which no directive could be is not even parsed. */
  async prove(file: string, { ifMarked = false }: { ifMarked?: boolean } = {}): Promise<FileReport> {
    const location = path.resolve(this.project.cwd, file);
    if (ifMarked && !this.options.texts && !mayHoldDirective(location)) return { findings: [], errors: [] };
    const opened = await this.project.open(file);
    if ('category' in opened) return { findings: [], errors: [opened] };
    const { source, language, module } = opened;
    const errors: PipelineError[] = [];
    const workshop = this.workshopFor(language.dialect);
    const marked = [...directivesByUnit(module)];
    const all = marked.map(async ([unit, directives]): Promise<Draft[]> => {
      const doubt = {
        category: 'unsupported_expr',
        reason: 'this directive belongs to no function',
        suggestion: 'put it right above one',
      } as const;
      if (!unit) return directives.map((directive) => open(directiveHeading(source.file, directive), doubt));
      this.advance('total');
      const drafts = await this.limit(() => proveUnit(unit, directives, language.dialect, workshop)).catch(
        (thrown: unknown): Draft[] => {
          const details = {
            location: { file: source.file, line: unit.site.line, column: unit.site.column },
            suggestion: 'this is a bug in isl; please report it',
          };
          errors.push(createError('internal_error', `${unit.name}: ${messageOf(thrown)}`, details));
          return [];
        },
      );
      this.advance('done');
      return drafts;
    });
    const drafts = await Promise.all(all);
    const timeout = this.options.replayTimeout ?? REPLAY_TIMEOUT;
    const { replay } = this.options.execute === false ? withoutReplay(language) : language;
    const replayed = await conclude(drafts.flat(), (calls) => this.limitReplays(() => replay(source, calls, timeout)));
    const conclusions = await this.tried(
      opened,
      marked,
      drafts.map(({ length }) => replayed.splice(0, length)),
    );
    for (const { regression } of conclusions) if (regression) this.regressions.push({ ...regression, source });
    return { findings: conclusions.map(({ clause, queries, isOfSpec }) => ({ clause, queries, isOfSpec })), errors };
  }

  /** A test file, in the language of its extension, for the counterexamples so far. Nothing if that language has none. */
  async testsFor(file: string): Promise<string | undefined> {
    const language = languageOf(file);
    const own = this.regressions
      .filter(({ source }) => languageOf(source.file) === language)
      .sort((a, b) => a.source.file.localeCompare(b.source.file, 'en'));
    return own.length > 0 ? language?.writeTests(path.resolve(this.project.cwd, file), own) : undefined;
  }

  /** How many tests `testsFor` gives, and the source files whose counterexamples are in another language. */
  counterexamplesFor(file: string): { count: number; elsewhere: string[] } {
    return countByLanguage(this.regressions, file);
  }

  private advance(count: 'done' | 'total'): void {
    this.progress[count]++;
    this.options.onProgress?.({ ...this.progress });
  }

  private workshopFor(dialect: Dialect): UnitWorkshop {
    const verify = (contract: Contract): Promise<Verification> => {
      const verification = this.verifications.get(contract) ?? verifyContract(contract, workshop);
      this.verifications.set(contract, verification);
      return verification;
    };
    const proofsOf = async (unit: Unit): Promise<Lemma[] | undefined> =>
      lemmasOf((await verify(contractOf(unit, dialect))).verdicts);
    const { solver, specs = [], marksVacuous } = this.options;
    const workshop = { solver, specs, marksVacuous, verify, proofsOf };
    return workshop;
  }

  /** `byUnit` has the conclusions about each of `marked`. */
  private async tried(
    file: OpenFile,
    marked: readonly [Unit | undefined, Directive[]][],
    byUnit: Conclusion[][],
  ): Promise<Conclusion[]> {
    const { runtime } = file.language;
    if (
      !runtime ||
      this.options.search === false ||
      this.options.execute === false ||
      byUnit.flat().every(({ clause }) => clause.status !== 'not_proven')
    )
      return byUnit.flat();
    return inScratchFolder(async (folder) => {
      const stage = new Stage(
        await runtime(),
        file.source,
        marked.flatMap(([unit]) => unit ?? []),
        file.module.comments,
        folder,
      );
      const all = marked.map(([unit, directives], at) => {
        const own = byUnit[at] ?? [];
        return unit
          ? this.limitTrials(() => withTrials(file, unit, directives, own, stage, effortOf(this.options)))
          : own;
      });
      return (await Promise.all(all)).flat();
    });
  }
}
