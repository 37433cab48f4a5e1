import { mayHoldDirective } from '@isl-lang/code-prover/internal';
import type { PipelineError } from '@isl-lang/evidence';
import { findSpecFiles, loadSpec, type Spec } from '@isl-lang/isl-parser';
import { loadFunctions } from '../config/functions.js';
import type { ResolvedProveConfig } from '../config/schema.js';
import { specErrorsIn } from '../stages/setup.js';
import type { Input } from './input-kind.js';

/** The specs are read only for `implements`, so that an error in one stops no proof that does without them. */
export async function linkedSpecs(
  inputs: readonly Input[],
  { spec, functions: module, cwd }: ResolvedProveConfig,
): Promise<{ specs: Spec[]; errors: PipelineError[] }> {
  if (spec === undefined || !inputs.some(({ location }) => mayHoldDirective(location, 'implements')))
    return { specs: [], errors: [] };
  const { functions, errors } = await loadFunctions(module, cwd);
  const files = await findSpecFiles([spec].flat(), cwd);
  const readings = files.map((file) => loadSpec(file, { cwd, functions: Object.keys(functions) }));
  return {
    specs: readings.flatMap((reading) => reading.spec ?? []),
    errors: [...errors, ...specErrorsIn(readings.flatMap(({ diagnostics }) => diagnostics))],
  };
}
