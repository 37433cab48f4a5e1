import { Redactor } from '@isl-lang/evidence';
import type { Mutant } from '../mutants.js';

const MAX_LENGTH = 120;

/** Source code may hold a credential. It is hidden before the text is cut, since half of one is not recognised. */
function oneLine(code: string): string {
  const line = new Redactor({ redactPii: false }).text(code).replace(/\s+/g, ' ');
  return line.length > MAX_LENGTH ? `${line.slice(0, MAX_LENGTH).replace(/\p{Cs}$/u, '')}...` : line;
}

/** "amount <= 0 -> amount < 0". */
export function changeText({ source, start, end, shown }: Mutant): string {
  return `${oneLine(source.text.slice(start, end))} -> ${oneLine(shown)}`;
}

export function mutantText(mutant: Mutant): string {
  return `${mutant.source.file}:${mutant.line}: ${changeText(mutant)}`;
}
