import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { ToolList } from '@isl-lang/agent-guard';
import { createError, type Json, type PipelineError } from '@isl-lang/evidence';
import { messageOf } from '@isl-lang/evidence/internal';
import { isJsonObject } from '@isl-lang/evidence/internal/values';
import { type Change, pairUp } from './changes.js';
import { fingerprintOf, keyOf, type SealedTerm, type Term } from './term.js';

const MAX_TEXT = 400;

export const isToolFile = (file: string): boolean => /\.json$/i.test(file);

function withSortedKeys(value: Json): unknown {
  if (!isJsonObject(value)) return Array.isArray(value) ? value.map(withSortedKeys) : value;
  return {
    entries: Object.keys(value)
      .sort()
      .map((key) => [key, withSortedKeys(value[key] as Json)]),
  };
}

/** The fingerprint covers all of a tool, and the text shows a reviewer how it starts. */
export function termsOfTools({ tools, instructions }: ToolList, file?: string): Term[] {
  const termOf = (kind: string, owner: string, shown: Json | undefined, whole: Json): Term => {
    const term = { kind, owner, text: `${owner}: ${[...JSON.stringify(shown ?? '')].slice(0, MAX_TEXT).join('')}` };
    const location = file === undefined ? undefined : { file, line: 1, column: 1 };
    return { ...term, location, mentions: [], fingerprint: fingerprintOf(term, withSortedKeys(whole)) };
  };
  return [
    ...tools.map((tool) => termOf('tool', tool.name, tool.description, tool)),
    ...(instructions ? [termOf('instruction', 'the server', instructions, instructions)] : []),
  ];
}

export async function readToolFile(cwd: string, file: string): Promise<Term[] | PipelineError> {
  const { readTools } = await import('@isl-lang/agent-guard');
  try {
    const list = readTools(
      JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path.resolve(cwd, file)))),
    );
    if (!('tools' in list)) return { ...list, message: `${file}: ${list.message}` };
    if (list.tools.length > 0 && !list.isPartial) return termsOfTools(list, file);
    return createError('config_error', `${file} has no tool, or is only one page of them`, {
      suggestion: 'save them all with isl scan-mcp --stdio --save',
    });
  } catch (thrown) {
    return createError(
      'config_error',
      `cannot read the tools in ${file}: ${(thrown as NodeJS.ErrnoException).code ?? messageOf(thrown)}`,
    );
  }
}

export function compareTools(sealed: readonly SealedTerm[], terms: readonly Term[]): Change[] {
  const [sealedKeys, keys] = [new Set(sealed.map(keyOf)), new Set(terms.map(keyOf))];
  return pairUp(
    sealed.filter((term) => !keys.has(keyOf(term))),
    terms.filter((term) => !sealedKeys.has(keyOf(term))),
    (): string => 'and nobody has reviewed it',
  );
}
