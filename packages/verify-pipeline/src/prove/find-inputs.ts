import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { enter, isIgnored, type Rules, rulesAbove } from './gitignore.js';
import { type Finding, type Input, type InputKind, unread } from './input-kind.js';
import { EXTENSIONS, kindOf } from './kinds.js';

const NEVER_SEARCHED = new Set(['.git', 'node_modules']);

export interface FoundInputs {
  inputs: (Input & { kind: InputKind })[];
  /** One for each path that gave nothing to prove. */
  gaps: Finding[];
  errors: PipelineError[];
}

const codeOf = (thrown: unknown): string | undefined => (thrown as NodeJS.ErrnoException).code;

/** Like git, it follows no link to a folder. */
function search(folder: string, outer: Rules): string[] {
  const rules = enter(outer, folder);
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry): string[] => {
    const location = path.join(folder, entry.name);
    const isWanted = entry.isDirectory() ? !NEVER_SEARCHED.has(entry.name) : kindOf(entry.name) !== undefined;
    if (!isWanted || isIgnored(rules, location, entry.isDirectory())) return [];
    return entry.isDirectory() ? search(location, rules) : [location];
  });
}

/** A file that is named is taken even if git ignores it. */
export function findInputs(paths: readonly string[], cwd: string): FoundInputs {
  const shown = (location: string): string => path.relative(cwd, location).replaceAll(path.sep, '/') || '.';
  const found: FoundInputs = { inputs: [], gaps: [], errors: [] };
  const locations = [...new Set(paths.map((given) => path.resolve(cwd, given)))].flatMap((location): string[] => {
    try {
      const files = statSync(location).isDirectory() ? search(location, rulesAbove(location, cwd)) : [location];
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
    if (kind) found.inputs.push({ file, location, kind });
    else found.gaps.push(unread(file, 'this kind of file cannot be proved', `name files that end in ${EXTENSIONS}`));
  }
  return found;
}
