import path from 'node:path';
import { SOURCE_EXTENSIONS } from '@isl-lang/code-prover';
import { mayHoldDirective } from '@isl-lang/code-prover/internal';
import {
  applyWaivers,
  type ClauseResult,
  type PipelineError,
  type TestCounts,
  type Waiver,
  type Warning,
} from '@isl-lang/evidence';
import { createIdSource } from '@isl-lang/isl-parser/internal';
import { isTestFile } from '@isl-lang/test-audit';
import { checkLock } from '../lock/check.js';
import { LOCK_FILE } from '../lock/lock-file.js';
import { compareTests } from './compare-tests.js';
import { coverageClause, isProse, warnOfBare } from './coverage.js';
import { affectedFiles } from './dependants.js';
import { bytesAt, type Versions } from './files.js';
import { editsOfUnsealed } from './unsealed.js';

export interface Report {
  clauses: readonly ClauseResult[];
  errors: readonly PipelineError[];
  warnings: readonly Warning[];
  tests?: TestCounts;
}

export interface Verified extends Report {
  /** The audited tests, without those that only drive recorded calls. */
  unfair: readonly ClauseResult[];
}

/** The checks that execute code. The caller has their settings. */
export interface Checks {
  prove(files: string[]): Promise<Report>;
  /** Present if the change has to keep all behaviour. */
  diff?(files: string[]): Promise<Report>;
  /** Present if there is a spec. `lockRef` is given if the base has a lock. */
  verify?(lockRef: string | undefined, audited: readonly ClauseResult[]): Promise<Verified>;
}

export interface Gate {
  versions: Versions;
  ref: string;
  waivers: readonly Waiver[];
  assertions: readonly string[];
  /** What was found before any code ran. */
  known: readonly ClauseResult[];
}

const NOTHING: Report = { clauses: [], errors: [], warnings: [] };

const isSource = (file: string): boolean =>
  SOURCE_EXTENSIONS.includes(path.extname(file).toLowerCase()) || isTestFile(file);

async function checkSeals({ versions, waivers }: Gate, lockRef: string | undefined): Promise<Report> {
  if (lockRef !== undefined || bytesAt(versions.current, LOCK_FILE))
    return checkLock({ cwd: versions.current, waivers, base: lockRef });
  const message = `there is no ${LOCK_FILE}, so nothing stops a contract from being weakened; run isl lock`;
  return { ...NOTHING, warnings: [{ code: 'unsealed', message }] };
}

/** Several checks look at the seals, and a spec's run may prove the same code. The first is kept. */
function once<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(JSON.stringify(keyOf(item))).size);
}

/** All that is found of one change. Seals and tests are read first, since the code that runs later could edit them. */
export async function judgeChange(gate: Gate, checks: Checks): Promise<Report> {
  const { versions, ref, waivers, assertions, known } = gate;
  const { base, current, changed } = versions;
  const affected = affectedFiles(versions, isSource).filter(isSource);
  const contracts = affected.filter((file) => bytesAt(current, file) && mayHoldDirective(path.join(current, file)));
  const lockRef = bytesAt(base, LOCK_FILE) ? ref : undefined;
  const seals = await checkSeals(gate, lockRef);
  const edits = await editsOfUnsealed(versions, changed.filter(isSource));
  const audit = await compareTests(versions, affected.filter(isTestFile), assertions);

  const proved = contracts.length > 0 ? await checks.prove(contracts) : NOTHING;
  const kept = affected.filter((file) => !isTestFile(file) && bytesAt(base, file));
  const compared = (kept.length > 0 && (await checks.diff?.(kept))) || NOTHING;
  const verified = (await checks.verify?.(lockRef, audit.clauses)) ?? { ...NOTHING, unfair: audit.clauses };

  const reports = [seals, audit, verified, proved, compared];
  const ofCode = [verified, proved, compared].flatMap(({ clauses }) => clauses);
  const code = changed.filter((file) => !isTestFile(file) && !isProse(file) && file !== LOCK_FILE);
  const bare = checks.diff || checks.verify ? [] : code.filter((file) => isSource(file) && !contracts.includes(file));
  const clauses = [
    ...known,
    ...once([...seals.clauses, ...ofCode], ({ clauseId, status, sourceLocation }) => [
      clauseId,
      status,
      sourceLocation,
    ]),
    ...applyWaivers(verified.unfair, waivers).clauses,
    ...coverageClause(
      code,
      ofCode.filter(({ type }) => type !== 'seal'),
      ref,
    ),
  ];
  const uniqueId = createIdSource();
  return {
    clauses: clauses.map((clause) => ({ ...clause, clauseId: uniqueId(clause.clauseId) })),
    errors: once(
      reports.flatMap(({ errors }) => errors),
      ({ message, location }) => [message, location],
    ),
    warnings: [
      ...edits,
      // Each check sees only a part of what is waived and sealed.
      ...once(
        reports.flatMap(({ warnings }) => warnings),
        (warning) => warning,
      ).filter(({ code }) => code !== 'unused-waiver' && code !== 'sealed-not-verified'),
      ...warnOfBare(bare),
    ],
    tests: verified.tests,
  };
}
