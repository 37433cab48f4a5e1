import { readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { PipelineError } from '@isl-lang/evidence';
import * as z from 'zod';
import { configError } from '../config-error.js';
import { findUp } from './find-up.js';

export interface Installation {
  folder: string;
  bin: string;
}

/** Looks only in the project's node_modules: `require.resolve` would also follow NODE_PATH to somebody else's copy. */
export function findInstallation(name: string, cwd: string): Installation | PipelineError {
  const suggestion = `Install the project's dependencies, or add it with "npm install --save-dev ${name}".`;
  const file = findUp(path.join('node_modules', name, 'package.json'), cwd);
  if (!file) return configError(`${name} is not installed in this project.`, suggestion);
  try {
    const schema = z.object({
      bin: z.union([z.string(), z.object({ [name]: z.string() }).transform((bins) => bins[name])]),
    });
    const { bin = '' } = schema.parse(JSON.parse(readFileSync(file, 'utf8')));
    const folder = realpathSync(path.dirname(file));
    return { folder, bin: realpathSync(path.join(folder, bin)) };
  } catch {
    return configError(
      `The installation of ${name} in ${path.relative(cwd, path.dirname(file))} is damaged.`,
      suggestion,
    );
  }
}
