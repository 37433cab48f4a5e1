import path from 'node:path';
import type { ToolList } from '@isl-lang/agent-guard';
import { createIdSource } from '@isl-lang/isl-parser/internal';
import type { LockReport } from './check.js';
import { inProject } from './current-specs.js';
import { LOCK_FILE, readLock } from './lock-file.js';
import { brokenSeal, faultClause, intactSeal } from './seal-clauses.js';
import { compareTools, termsOfTools } from './tool-terms.js';

/**
 * Holds a server's tools to the sealed list of the same file, or else to the sealed list that is most like them.
 * It reports nothing if the lock seals no tools.
 */
export function checkToolSeals(list: ToolList, { cwd = '.', file }: { cwd?: string; file?: string } = {}): LockReport {
  const nothing = { clauses: [], errors: [], warnings: [] };
  const lock = readLock(path.resolve(cwd));
  if ('fault' in lock) return lock.isAbsent ? nothing : { ...nothing, clauses: [faultClause(lock)] };
  if (!lock.tools) return nothing;
  const [terms, own] = [termsOfTools(list, file), file && inProject(file, path.resolve(cwd))];
  const names = new Set(list.tools.map(({ name }) => name));
  const compared = lock.tools.map((sealed) => ({ sealed, changes: compareTools(sealed.terms, terms) }));
  const nearest =
    compared.find(({ sealed }) => sealed.file === own) ??
    compared
      .filter(({ sealed }) => sealed.terms.some(({ owner }) => names.has(owner)))
      .sort((a, b) => a.changes.length - b.changes.length)[0];
  if (!nearest)
    return { ...nothing, warnings: [{ code: 'unsealed', message: `${LOCK_FILE} seals none of these tools` }] };
  if (nearest.changes.length === 0)
    return { ...nothing, clauses: [intactSeal({ specs: [], waivers: [], tools: [nearest.sealed] })] };
  const uniqueId = createIdSource();
  const clauses = nearest.changes.map((change) => brokenSeal(change, undefined));
  return { ...nothing, clauses: clauses.map((clause) => ({ ...clause, clauseId: uniqueId(clause.clauseId) })) };
}
