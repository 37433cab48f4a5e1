import { existsSync } from 'node:fs';
import path from 'node:path';
import { createError, type PipelineError, type SourceLocation, type Warning } from '@isl-lang/evidence';
import { type Diagnostic, findSpecFiles, loadSpec, type SpecReading } from '@isl-lang/isl-parser';
import { loadFunctions } from '../config/functions.js';
import type { ResolvedConfig } from '../config/schema.js';
import type { Stage, StageContext, StageReport } from '../stage.js';
import { surroundingWarnings } from '../surroundings.js';

/** A string is a spec's text if it could not be a path or a glob. */
function isSpecText(spec: string, cwd: string): boolean {
  return /\n|^\s*(domain|module|behavior|entity)\s+[\w.]+\s.*[{"]/.test(spec) && !existsSync(path.resolve(cwd, spec));
}

async function readSpecs({ spec, cwd, generate }: ResolvedConfig, functions: string[]): Promise<SpecReading[]> {
  const options = { cwd, functions, runsScenarios: generate.enabled };
  if (typeof spec === 'string' && isSpecText(spec, cwd)) return [loadSpec('spec.isl', { ...options, content: spec })];
  if (typeof spec === 'object' && 'content' in spec)
    return [loadSpec(spec.path, { ...options, content: spec.content })];
  return (await findSpecFiles([spec].flat(), cwd)).map((file) => loadSpec(file, options));
}

function locationOf({ span: { file, line, column } }: Diagnostic): SourceLocation {
  return { file, line, column };
}

export function specErrorsIn(diagnostics: readonly Diagnostic[]): PipelineError[] {
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .map((found) => createError('spec_error', found.message, { location: locationOf(found) }));
}

export const setup: Stage = {
  name: 'setup',
  async run({ config }: StageContext): Promise<StageReport> {
    const { functions, errors: unloaded } = await loadFunctions(config.functions, config.cwd);
    const readings = await readSpecs(config, Object.keys(functions));
    // Specs that import one file each report its diagnostics.
    const diagnostics = [
      ...new Map(
        readings.flatMap((reading) => reading.diagnostics).map((found) => [JSON.stringify(found), found]),
      ).values(),
    ];
    const errors = [...unloaded, ...specErrorsIn(diagnostics)];
    if (errors.length > 0) return { errors };
    // An informal clause says so itself, as a clause that is not proven.
    const warnings = diagnostics
      .filter(({ code }) => code !== 'informal-clause')
      .map((found): Warning => ({ code: found.code, message: found.message, location: locationOf(found) }));
    const specs = readings.flatMap(({ spec }) => spec ?? []);
    return {
      specs,
      functions,
      warnings: [...warnings, ...surroundingWarnings(config.cwd)],
      output: { domains: specs.map(({ name }) => name) },
    };
  },
};
