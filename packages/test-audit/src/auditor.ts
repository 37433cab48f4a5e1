import path from 'node:path';
import { type ClauseResult, createError, type PipelineError, type Warning } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import type { TestReader } from './reading/test-case.js';
import { clauseOf, warningsOf } from './report.js';
import { Sources } from './source.js';

export interface AuditOptions {
  /** Paths are relative to it. Default: the working directory. */
  cwd?: string;
  /** More functions whose call is an assertion: `name` for any function or method of that name, or `owner.name`. */
  assertions?: readonly string[];
  /** Source by its path. If given, no file is read. */
  texts?: Readonly<Record<string, string>>;
}

export interface AuditReport {
  /** One for each test. */
  clauses: ClauseResult[];
  warnings: Warning[];
  errors: PipelineError[];
}

interface Language {
  extension: RegExp;
  testFile: RegExp;
  open(sources: Sources, assertions: ReadonlySet<string>): Promise<TestReader>;
}

const LANGUAGES: readonly Language[] = [
  {
    extension: /(?<!\.d)\.[cm]?[jt]sx?$/i,
    testFile: /[._-](?:test|spec)(?:-d)?\.\w+$|(?:^|\/)(?:test\.\w+$|test-[^/]*$|(?:tests?|specs?|__tests__)\/)/,
    open: async (...args) => new (await import('./javascript/reader.js')).JavaScriptReader(...args),
  },
  {
    extension: /\.py$/i,
    testFile: /(?:^|\/)test[^/]*$|_test\.py$/,
    async open(...args): Promise<TestReader> {
      const [{ PythonReader }, { loadParser }] = await Promise.all([
        import('./python/reader.js'),
        import('@isl-lang/source-syntax/tree-sitter'),
      ]);
      return new PythonReader(...args, await loadParser('python'));
    },
  },
];

/** Whether a runner would look for tests in the file at this path from the project's folder. */
export function isTestFile(file: string): boolean {
  return LANGUAGES.some(
    ({ extension, testFile }) => extension.test(file) && testFile.test(file.replaceAll(path.sep, '/')),
  );
}

/** Reads test files for tests that cannot fail. It runs nothing. One serves one run, and reads each helper once. */
export class TestAuditor {
  private readonly sources: Sources;
  private readonly assertions: ReadonlySet<string>;
  private readonly readers = new Map<Language, Promise<TestReader>>();

  constructor({ cwd = '.', assertions = [], texts }: AuditOptions = {}) {
    this.sources = new Sources(path.resolve(cwd), texts);
    this.assertions = new Set(assertions);
  }

  async audit(file: string): Promise<AuditReport> {
    const refuse = (error: PipelineError): AuditReport => ({ clauses: [], warnings: [], errors: [error] });
    const [source, language] = [
      this.sources.read(path.resolve(this.sources.cwd, file)),
      LANGUAGES.find(({ extension }) => extension.test(file)),
    ];
    if (typeof source === 'string' || !language)
      return refuse(
        createError(
          'config_error',
          `${file}: ${typeof source === 'string' ? source : 'isl reads tests in TypeScript, JavaScript and Python'}`,
          { suggestion: 'check the file, or leave it out' },
        ),
      );
    const reader = this.readers.get(language) ?? language.open(this.sources, this.assertions);
    this.readers.set(language, reader);
    try {
      const reading = (await reader).read(source);
      if ('tests' in reading)
        return { clauses: reading.tests.map(clauseOf), warnings: reading.tests.flatMap(warningsOf), errors: [] };
      return refuse(
        createError('spec_error', `this file does not parse: ${reading.error.message}`, {
          location: source.locate(reading.error.start),
          suggestion: 'correct it',
        }),
      );
    } catch (thrown) {
      // It may have stopped halfway through a suite.
      this.readers.delete(language);
      return refuse(
        createError('internal_error', `${source.file}: ${messageOf(thrown)}`, {
          suggestion: 'this is a bug in isl; please report it',
        }),
      );
    }
  }
}
