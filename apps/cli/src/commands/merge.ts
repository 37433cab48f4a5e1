import { existsSync } from 'node:fs';
import {
  createError,
  mergeResults,
  type PipelineError,
  type VerificationResult,
  verificationResultSchema,
} from '@isl-lang/evidence';
import { loadConfig } from '@isl-lang/verify-pipeline';
import { glob, isDynamicPattern } from 'tinyglobby';
import { destinationOf, emit, emitErrors, type OutputFlags } from '../emit.js';
import { readNamedFile } from '../read-file.js';

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readResult(file: string, errors: PipelineError[]): VerificationResult[] {
  const text = readNamedFile(file, errors);
  if (text === undefined) return [];
  const json = parseJson(text);
  const { data, error } = verificationResultSchema.safeParse(json);
  if (data?.shard) return [data];
  const [issue] = error?.issues ?? [];
  const fault = data
    ? 'is not from a sharded run'
    : json === undefined
      ? 'is not JSON'
      : 'violations' in Object(json)
        ? 'is in the CI format, which leaves out what a merge needs'
        : `is not a result of isl (${issue?.path.join('.') || 'at its top'}: ${issue?.message})`;
  const suggestion = 'write each shard with isl verify --shard I/N --format json --output FILE';
  errors.push(createError('config_error', `${file} ${fault}`, { suggestion }), ...(data?.errors ?? []));
  return [];
}

async function expand(given: string): Promise<string[]> {
  const found = !existsSync(given) && isDynamicPattern(given) ? await glob(given, { expandDirectories: false }) : [];
  return found.length > 0 ? found.sort() : [given];
}

export async function run(paths: string[], flags: OutputFlags): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const files = (await Promise.all(paths.map(expand))).flat();
  const results = files.flatMap((file) => readResult(file, errors));
  if (errors.length > 0) emitErrors(errors, destinationOf(flags, config));
  else emit(mergeResults(results), destinationOf(flags, config));
}
