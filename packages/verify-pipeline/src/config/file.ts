import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { createError, type PipelineError, type SourceLocation } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import { configErrors, type KeyPath } from './problems.js';
import { type ConfigFile, configFileSchema } from './schema.js';

export const CONFIG_FILE = 'isl.config.json';

export interface LoadedConfig {
  /** The defaults, if there is no file or it has errors. */
  config: ConfigFile;
  errors: PipelineError[];
}

async function errorsIn(text: string, file: string): Promise<PipelineError[]> {
  // Loaded only to say where an error is: JSON.parse does not always tell.
  const { parseTree, findNodeAtLocation, getNodeValue, printParseErrorCode } = await import('jsonc-parser');
  const faults: Parameters<typeof parseTree>[1] = [];
  const tree = parseTree(text, faults, { disallowComments: true });
  const placeOf = (offset: number): SourceLocation => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    return { file, line: lines.length, column: (lines.at(-1) ?? '').length + 1 };
  };
  const [fault] = faults;
  if (fault || !tree) {
    const what = fault
      ? printParseErrorCode(fault.error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'it is empty';
    const suggestion = 'JSON allows no comments and no trailing commas, and quotes every key';
    return [
      createError('config_error', `${file} is not valid JSON: ${what}`, {
        stage: 'setup',
        location: placeOf(fault?.offset ?? 0),
        suggestion,
      }),
    ];
  }
  const locate = (keys: KeyPath): SourceLocation => {
    const node = findNodeAtLocation(tree, keys as (string | number)[]);
    return node || keys.length === 0
      ? placeOf((node?.parent?.type === 'property' ? node.parent : node)?.offset ?? 0)
      : locate(keys.slice(0, -1));
  };
  const { error } = configFileSchema.safeParse(getNodeValue(tree));
  return error
    ? configErrors(configFileSchema, error, locate)
    : [createError('config_error', `${file} is not valid JSON`)];
}

/** Reads `isl.config.json`, which need not exist, or the named file, which must. Paths in it are relative to `cwd`. */
export async function loadConfig(cwd: string, file?: string): Promise<LoadedConfig> {
  const defaults = configFileSchema.parse({});
  const name = file ?? CONFIG_FILE;
  const location = path.resolve(cwd, name);
  if (file === undefined && !existsSync(location)) return { config: defaults, errors: [] };
  let text: string | undefined;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(location));
    return { config: configFileSchema.parse(JSON.parse(text)), errors: [] };
  } catch (thrown) {
    if (text !== undefined) {
      const tooDeep = (): PipelineError[] => [
        createError('config_error', `${name} nests too deeply`, { stage: 'setup' }),
      ];
      return { config: defaults, errors: await errorsIn(text, name).catch(tooDeep) };
    }
    const cause = (thrown as NodeJS.ErrnoException).code ?? messageOf(thrown).slice(0, 200);
    const details = {
      stage: 'setup',
      location: { file: name, line: 1, column: 1 },
      suggestion: 'check the path, and that the file is JSON saved as UTF-8',
    };
    return { config: defaults, errors: [createError('config_error', `cannot read ${name}: ${cause}`, details)] };
  }
}
