import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { PipelineError } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import * as z from 'zod';
import { configError } from '../config-error.js';
import { findUp } from './find-up.js';

export interface Manifest {
  folder: string;
  testScript: string;
  dependencies: string[];
}

const dependenciesSchema = z.record(z.string(), z.unknown()).nullish();
const manifestSchema = z.object({
  scripts: z.object({ test: z.string().optional() }).nullish(),
  dependencies: dependenciesSchema,
  devDependencies: dependenciesSchema,
});

/** Reads the nearest package.json, if there is one. */
export function readManifest(cwd: string): Manifest | PipelineError | undefined {
  const file = findUp('package.json', cwd);
  if (!file) return undefined;
  try {
    const text = readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
    const { scripts, dependencies, devDependencies } = manifestSchema.parse(JSON.parse(text));
    return {
      folder: path.dirname(file),
      testScript: scripts?.test ?? '',
      dependencies: Object.keys({ ...dependencies, ...devDependencies }),
    };
  } catch (thrown) {
    const reason = thrown instanceof z.ZodError ? z.prettifyError(thrown).replace(/\s*[✖→]/g, '') : messageOf(thrown);
    const name = path.relative(cwd, file);
    return configError(`Cannot read ${name}: ${reason.trim()}`, `Correct ${name}.`);
  }
}
