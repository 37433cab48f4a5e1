import { readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { searchFolder } from '@isl-lang/code-prover/internal';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { type JavaScriptTree, parseJavaScript } from '@isl-lang/source-syntax/javascript';
import type { TestRun } from '@isl-lang/test-runner';
import { descendantsOf, moduleOf } from './faults/nodes.js';
import type { Lane, Setting } from './lane.js';

export interface Source extends JavaScriptTree {
  /** The original, without links. */
  location: string;
  /** Relative to the project. */
  file: string;
  text: string;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
const SUPPORT_FOLDER = /(^|\/)(tests?|specs?|e2e|__\w+__|fixtures?|mocks|tests?[-_.]?(helpers?|utils?|support))\//i;
const SUPPORT_FILE =
  /(^|\/)(\.|test([-.]|Utils?|Helpers?|Setup)|setupTests\.|(vitest|jest|mocha)\.)[^/]*$|[._-](test|spec|mock|fixture)\.\w+$|^[^/]+\.config\.\w+$/;
const TEST_LIBRARY = /^(node:test|vitest|mocha|chai|fast-check|sinon|supertest|@jest\/.+|@testing-library\/.+)$/;

function isScript(name: string): boolean {
  return SCRIPT.test(name);
}

function usesTestLibrary({ program }: Source): boolean {
  return [...descendantsOf(program)].some((node) => TEST_LIBRARY.test(moduleOf(node) ?? ''));
}

/** The files to mutate if the tests load them. A file that is named is taken even if it looks like a test's. */
export function findSources(setting: Setting, lane: Lane, { tests }: TestRun): Source[] | PipelineError {
  const { cwd, impl } = setting;
  const shown = (location: string, from = cwd): string => path.relative(from, location).replaceAll(path.sep, '/');
  const read = (location: string): Source => {
    const text = readFileSync(lane.copy.pathOf(location), 'utf8');
    return { location, file: shown(location), text, ...parseJavaScript(location, text) };
  };
  const testFiles = new Set(
    tests.flatMap(({ file }) => (file ? path.resolve(cwd, setting.tests?.cwd ?? '.', file) : [])),
  );
  const isSupport = (name: string): boolean => SUPPORT_FOLDER.test(name) || SUPPORT_FILE.test(name);
  const sourcesIn = (folder: string): Source[] =>
    searchFolder(folder, cwd, isScript)
      .filter((location) => lane.copy.owns(location) && !testFiles.has(location) && !isSupport(shown(location, folder)))
      .map(read)
      .filter((source) => !usesTestLibrary(source));
  if (!impl) return sourcesIn(cwd);

  const sources = new Map<string, Source>();
  for (const given of impl) {
    const refuse = (why: string, suggestion: string): PipelineError =>
      createError('config_error', `cannot mutate ${given}: ${why}`, { suggestion });
    const stats = statSync(path.resolve(cwd, given), { throwIfNoEntry: false });
    if (!stats) return refuse('there is no such file or folder', 'check the path');
    const location = realpathSync.native(path.resolve(cwd, given));
    if (testFiles.has(location)) return refuse('it is a test file', 'name the code that it tests');
    const isSource = isScript(location) && lane.copy.owns(location);
    const found = stats.isDirectory() ? sourcesIn(location) : isSource ? [read(location)] : [];
    if (found.length === 0)
      return refuse(
        "it leads to no JavaScript or TypeScript of the project's own",
        'name source files within the repository and outside node_modules',
      );
    for (const source of found) sources.set(source.location, source);
  }
  return [...sources.values()];
}
