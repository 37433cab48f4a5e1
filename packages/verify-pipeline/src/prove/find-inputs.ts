import { statSync } from 'node:fs';
import path from 'node:path';
import { searchFolder } from '@isl-lang/code-prover/internal';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { type Finding, type Input, type InputKind, unread } from './input-kind.js';
import { EXTENSIONS, kindOf } from './kinds.js';

export type FoundInput = Input & { kind: InputKind };

export interface FoundInputs {
  inputs: FoundInput[];
  /** One for each path that gave nothing to prove. */
  gaps: Finding[];
  errors: PipelineError[];
}

const codeOf = (thrown: unknown): string | undefined => (thrown as NodeJS.ErrnoException).code;

/** A file that is named is taken even if git ignores it. */
export function findInputs(paths: readonly string[], cwd: string): FoundInputs {
  const shown = (location: string): string => path.relative(cwd, location).replaceAll(path.sep, '/') || '.';
  const found: FoundInputs = { inputs: [], gaps: [], errors: [] };
  const named = new Set(paths.map((given) => path.resolve(cwd, given)));
  const isWanted = (name: string): boolean => kindOf(name) !== undefined;
  const locations = [...named].flatMap((location): string[] => {
    try {
      const files = statSync(location).isDirectory() ? searchFolder(location, cwd, isWanted) : [location];
      if (files.length > 0) return files;
      const suggestion = 'name a folder that holds one, or the file itself if .gitignore hides it';
      found.gaps.push(unread(shown(location), `no file to prove (${EXTENSIONS}) was found here`, suggestion));
    } catch (thrown) {
      const message = `cannot read ${shown((thrown as NodeJS.ErrnoException).path ?? location)}: ${codeOf(thrown)}`;
      found.errors.push(createError('config_error', message, { stage: 'setup', suggestion: 'check the path' }));
    }
    return [];
  });
  for (const location of new Set(locations)) {
    const [file, kind] = [shown(location), kindOf(location)];
    if (kind) found.inputs.push({ file, location, kind, isNamed: named.has(location) });
    else found.gaps.push(unread(file, 'this kind of file cannot be proved', `name files that end in ${EXTENSIONS}`));
  }
  return found;
}
