import path from 'node:path';
import { createError, type PipelineError, type Warning } from '@isl-lang/evidence';
import { type CheckLockOptions, checkLock, type LockReport } from './check.js';
import { readCode } from './current-code.js';
import { existingPaths, inProject, readProject } from './current-specs.js';
import { LOCK_FILE, type Lock, readLock, writeLock } from './lock-file.js';
import { sealCode } from './releases.js';
import { intactSeal } from './seal-clauses.js';
import { toStored } from './term.js';
import { isToolFile, readToolFile } from './tool-terms.js';
import { termsOfWaivers } from './waiver-terms.js';

export interface LockOptions extends Pick<CheckLockOptions, 'cwd' | 'waivers'> {
  /** Files, folders, globs of specs, or saved lists of MCP tools. What the lock seals already stays sealed. */
  paths?: readonly string[];
}

function refusal(errors: PipelineError[]): LockReport {
  return { clauses: [], errors, warnings: [] };
}

/** Whoever seals again is shown what they accept. */
async function acceptedChanges(options: LockOptions): Promise<Warning[]> {
  const { clauses } = await checkLock(options);
  return clauses
    .filter(({ status }) => status !== 'proven')
    .map(({ behavior, reason, expression, sourceLocation: location }) => ({
      code: 'resealed',
      message: `${behavior}: ${reason}: ${expression}`,
      location,
    }));
}

/** Writes `isl.lock.json`, unless a spec or a source file has an error. */
export async function lockSpecs(options: LockOptions = {}): Promise<LockReport> {
  const cwd = path.resolve(options.cwd ?? '.');
  const earlier = readLock(cwd);
  if ('fault' in earlier && !earlier.isAbsent)
    return refusal([createError('config_error', earlier.fault, { suggestion: earlier.suggestion })]);
  const named = (options.paths ?? []).map((each) => inProject(each, cwd));
  const given = named.filter((each) => !isToolFile(each));
  const { paths: sealedPaths = [], code: sealedCode = [] } = 'fault' in earlier ? {} : earlier;
  const all = [...new Set([...sealedPaths.filter((each) => !isToolFile(each)), ...given])].sort();
  const toolFiles = [
    ...new Set([...(await existingPaths(sealedPaths.filter(isToolFile), cwd)), ...named.filter(isToolFile)]),
  ].sort();
  const toolLists = await Promise.all(toolFiles.map(async (file) => ({ file, terms: await readToolFile(cwd, file) })));
  const tools = toolLists.flatMap(({ file, terms }) => (Array.isArray(terms) ? { file, terms: toStored(terms) } : []));
  const code = await readCode(
    cwd,
    all,
    sealedCode.map(({ file }) => file),
  );
  const withSpecs = await existingPaths(
    all.filter((each) => !code.sources.has(each)),
    cwd,
  );
  const barren = given.filter((each) => !withSpecs.includes(each) && !code.fruitful.has(each));
  // Reading a spec that is not there gives the error for its path.
  const { specs, damaged } = await readProject(cwd, [
    ...withSpecs,
    ...barren.filter((each) => !code.sources.has(each)),
  ]);
  const errors = [
    ...[...damaged.values(), ...code.damaged.values()].flat(),
    ...toolLists.flatMap(({ terms }) => (Array.isArray(terms) ? [] : terms)),
    ...barren
      .filter((each) => code.sources.has(each))
      .map((each) =>
        createError('config_error', `there is no contract at ${each}`, {
          suggestion: 'name a source file that has directives, or its folder',
        }),
      ),
  ];
  if (errors.length > 0) return refusal(errors);
  const paths = [...all.filter((each) => withSpecs.includes(each) || code.fruitful.has(each)), ...toolFiles];
  const lock: Lock = {
    version: 1,
    paths,
    specs: specs
      .map(({ file, spec, terms }) => ({ file, domain: spec.name, terms: toStored(terms) }))
      .sort((a, b) => (a.file < b.file ? -1 : 1)),
    ...(code.files.size > 0 && { code: [...code.files].map(([file, terms]) => sealCode(file, terms)) }),
    ...(tools.length > 0 && { tools }),
    waivers: toStored(
      termsOfWaivers(
        options.waivers ?? [],
        specs.map(({ spec }) => [spec]),
        code,
      ),
    ),
  };
  if (!lock.code && !lock.tools && lock.specs.every(({ terms }) => terms.length === 0))
    return refusal([
      createError('config_error', 'there is nothing to seal', {
        suggestion: 'name the specs or source files: isl lock PATHS',
      }),
    ]);
  const warnings = 'fault' in earlier ? [] : await acceptedChanges(options);
  try {
    writeLock(cwd, lock);
  } catch (thrown) {
    return refusal([
      createError('config_error', `cannot write ${LOCK_FILE}: ${(thrown as NodeJS.ErrnoException).code}`),
    ]);
  }
  return { clauses: [intactSeal(lock)], errors: [], warnings };
}
