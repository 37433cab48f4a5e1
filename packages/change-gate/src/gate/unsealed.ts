import type { Warning } from '@isl-lang/evidence';
import { compareCode } from '../lock/compare-code.js';
import { readCode } from '../lock/current-code.js';
import { readLock } from '../lock/lock-file.js';
import type { Versions } from './files.js';

/** One warning for each file whose contracts were edited in a way that would have broken a seal, had it had one. */
export async function editsOfUnsealed({ base, current }: Versions, files: readonly string[]): Promise<Warning[]> {
  const lock = readLock(base);
  const sealed = new Set('fault' in lock ? [] : lock.code?.map(({ file }) => file));
  const unsealed = files.filter((file) => !sealed.has(file));
  const [before, after] = [await readCode(base, unsealed, []), await readCode(current, unsealed, [])];
  return [...before.files].flatMap(([file, terms]) => {
    const [change] = after.damaged.has(file) ? [] : compareCode(file, terms, after.files.get(file) ?? []);
    if (!change) return [];
    const edit = `${change.before?.text ?? '(nothing)'}  →  ${change.after?.text ?? '(nothing)'}`;
    return {
      code: 'unsealed',
      message: `a contract in ${file} was edited, and is not sealed: ${edit}`,
      location: change.location,
    };
  });
}
