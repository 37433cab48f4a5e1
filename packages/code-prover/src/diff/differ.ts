import path from 'node:path';
import { createError, type PipelineError, type Warning } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import type { Solver } from '@isl-lang/smt-bridge';
import pLimit from 'p-limit';
import { type Access, withoutReplay } from '../access.js';
import { storageOf } from '../files/storage.js';
import type { Unit } from '../ir/program.js';
import type { Module, Regression, SourceFile } from '../language.js';
import { countByLanguage, languageOf, type OpenFile, Project } from '../project.js';
import type { FileReport } from '../prover.js';
import { inScratchFolder } from '../replay/scratch.js';
import { queriesOf } from '../report/clauses.js';
import { effortOf, type SearchOptions } from '../trials/effort.js';
import type { Expectation } from '../trials/runtime.js';
import type { RecordedCall } from '../trials/space.js';
import { Stage } from '../trials/stage.js';
import { compare, type Means } from './compare.js';
import type { Comparison, Difference } from './difference.js';
import { clausesOutside } from './outside.js';
import type { Pair } from './pair.js';
import { clauseFor, headingFor, requiresIn, warningsAbout } from './report.js';
import { samenessOf } from './sameness.js';
import { Surroundings } from './surroundings.js';

export interface DifferOptions extends SearchOptions, Access {
  solver: Solver;
  /** Paths are relative to it. Default: the working directory. */
  cwd?: string;
  /** Recorded calls. Those whose behavior is named after a function are tried first, and mutated. */
  calls?: readonly RecordedCall[];
  /** The folders that hold the old and the new version of the project. Default: those of the two files. */
  roots?: { old: string; new: string };
  /** How results name a file under the old root. Default: by its path. */
  nameOld?(pathFromRoot: string): string;
  /** Called whenever a function is found or finished. */
  onProgress?(progress: { done: number; total: number }): void;
}

export interface DiffReport extends FileReport {
  warnings: Warning[];
}

type Finding = FileReport['findings'][number];
type Test = { source: SourceFile; title: string } & (
  | { expectation: Omit<Expectation, 'title'> }
  | { regression: Omit<Regression, 'title'> }
);

/** Each keeps two processes busy. */
const FUNCTIONS_AT_ONCE = 2;
const REMOVED: Comparison = {
  kind: 'open',
  doubt: {
    category: 'missing_data',
    reason: 'the new version has no function of this name',
    suggestion: 'if it was renamed, moved or is no longer needed, waive this clause',
  },
};

/** A function inside another is a part of that one. */
function outermost({ units }: Module): Unit[] {
  return units.filter(
    ({ site }) => !units.some((outer) => outer.site.start < site.start && site.end <= outer.site.end),
  );
}

async function newRefusal([old, next]: readonly [Stage, Stage]): Promise<string | undefined> {
  const refusal = await next.refusal();
  return refusal && !(await old.refusal()) ? refusal : undefined;
}

function newLoadFault(old: OpenFile, next?: OpenFile): string | undefined {
  const fault = old.module.loadFault ? undefined : next?.module.loadFault;
  return fault && `the file does not load, since it has ${fault.construct}`;
}

/** Compares two versions of source files, function by function. One serves one run. */
export class CodeDiffer {
  private readonly cwd: string;
  private readonly projects: readonly [Project, Project];
  private readonly surroundings: Surroundings;
  private readonly tests: Test[] = [];
  private readonly limit = pLimit(FUNCTIONS_AT_ONCE);
  private readonly progress = { done: 0, total: 0 };

  constructor(private readonly options: DifferOptions) {
    this.cwd = path.resolve(options.cwd ?? '.');
    const { roots, nameOld } = options;
    const name =
      roots &&
      nameOld &&
      ((location: string): string =>
        nameOld(path.relative(path.resolve(this.cwd, roots.old), location).replaceAll(path.sep, '/')));
    const storage = storageOf(this.cwd, options.texts);
    this.projects = [new Project(this.cwd, storage, name), new Project(this.cwd, storage)];
    this.surroundings = new Surroundings(storage);
  }

  /** Without `newFile`, the file is gone. */
  async diff(oldFile: string, newFile?: string): Promise<DiffReport> {
    const [old, next] = await Promise.all([
      this.projects[0].open(oldFile),
      newFile === undefined ? undefined : this.projects[1].open(newFile),
    ]);
    const refuse = (...errors: PipelineError[]): DiffReport => ({ findings: [], errors, warnings: [] });
    if ('category' in old || (next && 'category' in next))
      return refuse(...[old, next].filter((each) => each !== undefined && 'category' in each));
    if (next && next.language !== old.language)
      return refuse(
        createError('config_error', `${old.source.file} and ${next.source.file} are in different languages`, {
          suggestion: 'name two versions of one file',
        }),
      );
    if (this.options.execute === false) return this.diffFiles(old, next, undefined);
    const runtime = await old.language.runtime?.();
    return inScratchFolder((folder) => {
      const stageOf = ({ source, module }: OpenFile): Stage =>
        new Stage(runtime as NonNullable<typeof runtime>, source, outermost(module), module.comments, folder);
      return this.diffFiles(old, next, runtime && next && [stageOf(old), stageOf(next)]);
    });
  }

  /** A test file, in the language of its extension, that holds the new versions to what the old ones did. */
  async testsFor(file: string): Promise<string | undefined> {
    const [language, location] = [languageOf(file), path.resolve(this.cwd, file)];
    const own = this.tests
      .filter(({ source }) => languageOf(source.file) === language)
      .sort((a, b) => a.source.file.localeCompare(b.source.file, 'en'));
    if (!language || own.length === 0) return undefined;
    const runtime = await language.runtime?.();
    if (runtime)
      return runtime.writeTests(
        location,
        own.flatMap((test) => ('expectation' in test ? { ...test.expectation, title: test.title } : [])),
      );
    return language.writeTests(
      location,
      own.flatMap((test) =>
        'regression' in test ? { ...test.regression, title: test.title, source: test.source } : [],
      ),
    );
  }

  /** How many tests `testsFor` gives, and the source files whose differences are in another language. */
  counterexamplesFor(file: string): { count: number; elsewhere: string[] } {
    return countByLanguage(this.tests, file);
  }

  private async diffFiles(old: OpenFile, next: OpenFile | undefined, stages: Means['stages']): Promise<DiffReport> {
    const { solver, roots, calls = [] } = this.options;
    const effort = effortOf(this.options);
    const [errors, warnings]: [PipelineError[], Warning[]] = [[], []];
    const [units, later] = [outermost(old.module), next ? outermost(next.module) : []];
    const namesakes = (all: readonly Unit[], { qualifiedName }: Unit): Unit[] =>
      all.filter((each) => each.qualifiedName === qualifiedName);
    const partnerOf = (unit: Unit): Unit | undefined => namesakes(later, unit)[namesakes(units, unit).indexOf(unit)];
    const refusal =
      stages && old.source.text !== next?.source.text ? await newRefusal(stages) : newLoadFault(old, next);
    const all = units.map(async (unit): Promise<[Finding, Test?] | undefined> => {
      const partner = partnerOf(unit);
      const heading = headingFor(unit, partner ?? unit, old.source.file);
      if (!partner || !next)
        return [{ clause: clauseFor(heading, REMOVED, false, effort.seed), queries: [], isOfSpec: false }];
      const pair: Pair = {
        language: this.options.execute === false ? withoutReplay(old.language) : old.language,
        old: { ...old, unit },
        next: { ...next, unit: partner },
        ...samenessOf(
          old,
          next,
          this.surroundings,
          roots && { old: path.resolve(this.cwd, roots.old), new: path.resolve(this.cwd, roots.new) },
        ),
      };
      this.advance('total');
      const comparison = await this.limit(() => compare(pair, { solver, effort, calls, stages, refusal })).catch(
        (thrown: unknown): undefined => {
          errors.push(
            createError('internal_error', `${unit.name}: ${messageOf(thrown)}`, {
              location: heading.sourceLocation,
              suggestion: 'this is a bug in isl; please report it',
            }),
          );
          return undefined;
        },
      );
      this.advance('done');
      if (!comparison) return undefined;
      if (comparison.kind !== 'unchanged') warnings.push(...warningsAbout(pair));
      const clause = clauseFor(heading, comparison, [unit, partner].flatMap(requiresIn).length > 0, effort.seed);
      const { expectation, regression } =
        comparison.kind === 'different' ? comparison.difference : ({} as Partial<Difference>);
      const test = expectation ? { expectation } : regression && { regression };
      return [
        { clause, queries: comparison.kind === 'proved' ? queriesOf(comparison.lemmas) : [], isOfSpec: false },
        test && { ...test, source: next.source, title: `${unit.qualifiedName} behaves as it did` },
      ];
    });
    const done = (await Promise.all(all)).filter((each) => each !== undefined);
    this.tests.push(...done.flatMap(([, test]) => test ?? []));
    const isRemoved = (name: string): boolean => units.some((unit) => unit.qualifiedName === name && !partnerOf(unit));
    return {
      findings: [
        ...done.map(([finding]) => finding),
        ...clausesOutside(old, next, isRemoved, !stages && !!old.language.runtime).map((clause) => ({
          clause,
          queries: [],
          isOfSpec: false,
        })),
      ],
      errors,
      warnings,
    };
  }

  private advance(count: 'done' | 'total'): void {
    this.progress[count]++;
    this.options.onProgress?.({ ...this.progress });
  }
}
