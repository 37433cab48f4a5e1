import path from 'node:path';
import type { InputKind } from './input-kind.js';
import { smtScript } from './smt-script.js';
import { sourceCode } from './source-code.js';

const KINDS: readonly InputKind[] = [sourceCode, smtScript];

export const EXTENSIONS: string = KINDS.flatMap(({ extensions }) => extensions).join(', ');

export function kindOf(file: string): InputKind | undefined {
  const extension = path.extname(file).toLowerCase();
  return KINDS.find(({ extensions }) => extensions.includes(extension));
}
