import { existsSync } from 'node:fs';
import path from 'node:path';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { findSpecFiles, loadSpec, type Spec } from '@isl-lang/isl-parser';
import { termsOf } from './spec-terms.js';
import type { Term } from './term.js';

export interface CurrentSpec {
  file: string;
  spec: Spec;
  terms: Term[];
  isVerified: boolean;
}

export interface Project {
  specs: CurrentSpec[];
  /** By file, the errors of the specs that could not be read. */
  damaged: Map<string, PipelineError[]>;
}

export function inProject(file: string, cwd: string): string {
  return path.relative(cwd, path.resolve(cwd, file)).split(path.sep).join('/') || '.';
}

function current(spec: Spec, isVerified: boolean): CurrentSpec {
  return { file: spec.sources[0]?.file ?? '', spec, terms: termsOf(spec), isVerified };
}

/** Those of `paths` that lead to a spec file. */
export async function existingPaths(paths: readonly string[], cwd: string): Promise<string[]> {
  const found = await Promise.all(paths.map((given) => findSpecFiles([given], cwd)));
  return paths.filter((_, at) => found[at]?.some((file) => existsSync(path.resolve(cwd, file))));
}

/** The specs under `paths`. Those being verified stand in for their files, since they need not come from disk. */
export async function readProject(
  cwd: string,
  paths: readonly string[],
  { verified = [], sealedFiles }: { verified?: readonly Spec[]; sealedFiles?: readonly string[] } = {},
): Promise<Project> {
  const project: Project = { specs: verified.map((spec) => current(spec, true)), damaged: new Map() };
  const known = new Set(project.specs.map(({ file }) => file));
  const exists = (file: string): boolean => existsSync(path.resolve(cwd, file));
  const add = async (where: readonly string[], reportsErrors: boolean): Promise<void> => {
    for (const file of (await findSpecFiles(where, cwd)).map((found) => inProject(found, cwd))) {
      if (known.has(file) || (sealedFiles && !exists(file))) continue;
      known.add(file);
      const { spec, diagnostics } = loadSpec(file, { cwd });
      const errors = diagnostics
        .filter(({ severity }) => severity === 'error')
        .map(({ message, span: { file, line, column } }) =>
          createError('spec_error', message, { location: { file, line, column } }),
        );
      if (spec) project.specs.push(current(spec, false));
      else if (reportsErrors) project.damaged.set(file, errors);
    }
  };
  await add([...paths, ...(sealedFiles ?? [])], true);
  // A sealed file may have been renamed, or moved out of the sealed folders.
  if (sealedFiles?.some((file) => !known.has(file))) await add(['.'], false);
  return project;
}
