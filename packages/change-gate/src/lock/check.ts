import path from 'node:path';
import type { ClauseResult, PipelineError, Waiver, Warning } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import type { Spec } from '@isl-lang/isl-parser';
import { createIdSource } from '@isl-lang/isl-parser/internal';
import { readAtCommit, resolveCommit } from '../git.js';
import type { Change } from './changes.js';
import { compareSpec, compareWaivers } from './compare.js';
import { compareCode } from './compare-code.js';
import { type Code, NO_CODE, readCode } from './current-code.js';
import { existingPaths, type Project, readProject } from './current-specs.js';
import { decodeLock, LOCK_FILE, type Lock, type LockFault, readLock, termsIn } from './lock-file.js';
import { inThisRelease } from './releases.js';
import { brokenSeal, faultClause, intactSeal } from './seal-clauses.js';
import { effectsOf } from './strength.js';
import { keyOf } from './term.js';
import { compareTools, isToolFile, readToolFile } from './tool-terms.js';
import { termsOfWaivers } from './waiver-terms.js';

export interface CheckLockOptions {
  /** The folder of the lock. Default: the working directory. */
  cwd?: string;
  /** The waivers in force. */
  waivers?: readonly Waiver[];
  /** Also checks against the lock as this git ref has it. */
  base?: string;
  /** Specs and source files to look at besides the sealed paths. */
  paths?: readonly string[];
  /** The specs that a verdict will rest on. */
  verified?: readonly Spec[];
  /** The source files that a verdict will rest on, relative to `cwd`. */
  proved?: readonly string[];
}

export interface LockReport {
  /** One that is not proven for each broken seal, or else one that is proven. */
  clauses: ClauseResult[];
  errors: PipelineError[];
  warnings: Warning[];
}

function readBaseLock(cwd: string, base: string): Lock | LockFault {
  const commit = resolveCommit(cwd, base);
  if (typeof commit !== 'string') return commit;
  const bytes = readAtCommit(cwd, commit, LOCK_FILE);
  if (bytes) return decodeLock(bytes, `${LOCK_FILE} in ${base}`);
  return {
    fault: `${base} has no ${LOCK_FILE}`,
    suggestion: `get a lock into ${base} first, and until then leave --base out`,
  };
}

/** An error in a spec hides what it says, so nothing of it counts as removed. */
function changesFrom(
  lock: Lock,
  { specs, damaged }: Project,
  code: Code,
  { waivers = [], verified = [] }: CheckLockOptions,
): Change[] {
  const ofSpecs = lock.specs
    .filter(({ file }) => !damaged.has(file))
    .flatMap((sealed) => compareSpec(sealed, lock, specs));
  const runs = [...specs.map(({ spec }) => [spec]), ...(verified.length > 1 ? [verified] : [])];
  const ofCode = (lock.code ?? [])
    .filter(({ file }) => !code.damaged.has(file))
    .flatMap((sealed) => compareCode(sealed.file, sealed.terms, code.files.get(sealed.file) ?? []));
  const isLegible = damaged.size + code.damaged.size === 0;
  const ofWaivers = isLegible ? compareWaivers(lock.waivers, termsOfWaivers(waivers, runs, code)) : [];
  const all = [...ofSpecs, ...ofCode, ...ofWaivers];
  // That a behavior or a type is gone says it all.
  const gone = new Set(
    all.flatMap(({ before, after }) =>
      before && !after && ['behavior', 'declaration'].includes(before.kind) ? [before.owner] : [],
    ),
  );
  return all.filter(
    ({ before, after }) =>
      after || !gone.has(before?.owner ?? '') || !['field', 'error list'].includes(before?.kind ?? ''),
  );
}

/** Without this, one change could empty the lock, and the next weaken the spec. */
function unsealedSince(base: Lock, working: Lock, changes: readonly Change[], ref: string): ClauseResult[] {
  const kept = new Set(termsIn(working).map(keyOf));
  const dropped = termsIn(base).filter((term) => !kept.has(keyOf(term)));
  if (dropped.length === 0 || changes.length > 0) return [];
  const fault = `${LOCK_FILE} no longer seals ${plural(dropped.length, 'term')} that it seals in ${ref}, such as: ${dropped[0]?.text}`;
  return [faultClause({ fault, suggestion: `run isl lock ${base.paths.join(' ')}` })];
}

function warningsAbout(
  lock: Lock,
  { specs }: Project,
  { files }: Code,
  { verified = [], proved }: CheckLockOptions,
): Warning[] {
  const sealed = new Set(termsIn(lock).map(keyOf));
  const fresh = [...specs.map(({ terms }) => terms), ...files.values()]
    .flat()
    .filter((term) => !sealed.has(keyOf(term)));
  const count = new Set(fresh.map(keyOf)).size;
  const warnings: Warning[] = [];
  if (fresh[0]) {
    const message = `${plural(count, 'term')} not sealed yet, such as: ${fresh[0].text}; run isl lock`;
    warnings.push({ code: 'unsealed', message, location: fresh[0].location });
  }
  const checked = new Set(verified.flatMap(({ behaviors }) => behaviors.map(({ name }) => name)));
  const left = lock.specs.filter(({ terms }) =>
    terms.some(({ kind, owner }) => kind === 'behavior' && !checked.has(owner)),
  );
  if (verified.length > 0 && left.length > 0) {
    const message = `this run does not verify all that is sealed in ${left.map(({ file }) => file).join(', ')}`;
    warnings.push({ code: 'sealed-not-verified', message });
  }
  const inRun = new Set(proved);
  const [unproved, ...more] = (lock.code ?? []).filter(({ file }) => !inRun.has(file));
  if (proved && unproved) {
    const others = more.length > 0 ? ` and ${plural(more.length, 'other file')}` : '';
    warnings.push({
      code: 'sealed-not-verified',
      message: `this run leaves out what is sealed in ${unproved.file}${others}`,
    });
  }
  return warnings;
}

/** Compares the specs, the directives on code and the waivers with `isl.lock.json`. A lock that is missing or unreadable is a broken seal. */
export async function checkLock(options: CheckLockOptions = {}): Promise<LockReport> {
  const { base, verified = [], paths = [] } = options;
  const cwd = path.resolve(options.cwd ?? '.');
  const readings = [
    ...(base === undefined ? [] : [{ ref: base, lock: readBaseLock(cwd, base) }]),
    { ref: undefined, lock: readLock(cwd) },
  ];
  const locks = readings.flatMap(({ ref, lock }) => ('fault' in lock ? [] : [{ ref, lock }]));
  const faults = readings.flatMap(({ lock }) => ('fault' in lock ? [faultClause(lock)] : []));
  const sealedFiles = locks.flatMap(({ lock }) => lock.specs.map(({ file }) => file));
  const everywhere = [...locks.flatMap(({ lock }) => lock.paths), ...paths].filter((each) => !isToolFile(each));
  const sealedCode = locks.flatMap(({ lock }) => lock.code?.map(({ file }) => file) ?? []);
  const code = sealedCode.length + paths.length > 0 ? await readCode(cwd, everywhere, sealedCode) : NO_CODE;
  const specPaths = everywhere.filter((given) => !code.sources.has(given));
  const project = await readProject(cwd, specPaths, { verified, sealedFiles });
  const existing = await existingPaths(paths, cwd);
  for (const given of paths.filter((each) => !existing.includes(each) && !code.fruitful.has(each)))
    faults.push(faultClause({ fault: `there is no spec at ${given}`, suggestion: 'check the path, or leave it out' }));
  for (const file of code.damaged.keys())
    faults.push(faultClause({ fault: `the seals of ${file} cannot be checked`, suggestion: 'mend its error' }));
  for (const [file, [error]] of project.damaged) {
    const fault = `${file} has an error, so its seals cannot be checked: ${error?.message}`;
    faults.push(faultClause({ fault, suggestion: `run isl check ${file}` }));
  }

  const found = locks.map(({ ref, lock: stored }) => {
    const lock = inThisRelease(stored, code);
    return { ref, lock, changes: changesFrom(lock, project, code, options) };
  });
  for (const { lock, changes } of found) {
    for (const { file, terms: sealed } of lock.tools ?? []) {
      const terms = await readToolFile(cwd, file);
      if (Array.isArray(terms)) changes.push(...compareTools(sealed, terms));
      else faults.push(faultClause({ fault: terms.message, suggestion: 'restore the file, or save the tools again' }));
    }
  }
  const [first, second] = found;
  if (first?.ref !== undefined && second)
    faults.push(...unsealedSince(first.lock, second.lock, first.changes, first.ref));
  const broken = new Map<string, ClauseResult>();
  const effects = await effectsOf(found.flatMap(({ changes }) => changes));
  for (const clause of found.flatMap(({ changes, ref }) =>
    changes.map((change) => brokenSeal(change, ref, effects.get(change))),
  )) {
    if (!broken.has(clause.clauseId)) broken.set(clause.clauseId, clause);
  }
  const working = found.at(-1)?.lock;
  if (working && faults.length + broken.size === 0)
    return { clauses: [intactSeal(working)], errors: [], warnings: warningsAbout(working, project, code, options) };
  const uniqueId = createIdSource();
  const clauses = [...faults, ...broken.values()].map((clause) => ({ ...clause, clauseId: uniqueId(clause.clauseId) }));
  return { clauses, errors: [...project.damaged.values(), ...code.damaged.values()].flat(), warnings: [] };
}
