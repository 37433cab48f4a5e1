import { listTools, readTools, scanTools, type ToolList } from '@isl-lang/agent-guard';
import { parseJson } from '@isl-lang/agent-guard/internal';
import { checkToolSeals } from '@isl-lang/change-gate';
import { applyWaivers, buildResult, createError, type PipelineError } from '@isl-lang/evidence';
import { loadConfig } from '@isl-lang/verify-pipeline';
import { emit, emitErrors, type OutputFlags, ownDestination, writeFile } from '../emit.js';
import { readNamedFile } from '../read-file.js';

export interface ScanFlags extends OutputFlags {
  stdio?: boolean;
  env?: string[];
  timeout?: number;
  save?: string;
}

async function read(
  operands: string[],
  { stdio, env, timeout, save }: ScanFlags,
  errors: PipelineError[],
): Promise<ToolList | PipelineError | undefined> {
  if (stdio) {
    const unset = env?.find((name) => process.env[name] === undefined);
    if (unset !== undefined)
      return createError('config_error', '--env names a variable that is not set', {
        suggestion: 'set it, and give only its name',
      });
    return listTools({
      command: operands,
      timeout,
      env: Object.fromEntries(env?.map((name) => [name, process.env[name] ?? '']) ?? []),
    });
  }
  const [file = '', ...others] = operands;
  if (others.length > 0 || (env ?? timeout ?? save) !== undefined)
    return createError('config_error', 'a command, --env, --timeout and --save are for a server', {
      suggestion: 'add --stdio, or name one file',
    });
  const reply = parseJson(readNamedFile(file, errors), file, errors);
  return reply === undefined ? undefined : readTools(reply);
}

export async function run(operands: string[], flags: ScanFlags): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const list = errors.length > 0 ? undefined : await read(operands, flags, errors);
  if (!list || !('tools' in list)) {
    emitErrors(list ? [list] : errors, ownDestination(flags));
    return;
  }
  const file = flags.stdio ? undefined : operands[0];
  const seals = checkToolSeals(list, { file: file ?? flags.save });
  const clauses = [...applyWaivers(scanTools(list, file), config.waivers).clauses, ...seals.clauses];
  emit(buildResult({ clauses, warnings: seals.warnings }), ownDestination(flags));
  if (flags.save !== undefined && !writeFile(flags.save, `${JSON.stringify(list, null, 2)}\n`)) process.exitCode = 1;
}
