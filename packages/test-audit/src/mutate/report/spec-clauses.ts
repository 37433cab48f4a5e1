import { type ClauseResult, createClauseResult } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import { type Trial, violationsIn } from '../trial.js';
import { mutantText } from './wording.js';

const MAX_EXAMPLES = 3;

/** A fault that a test saw and the whole spec missed shows what the spec could say and does not. */
function missedBySpec(trials: readonly Trial[]): string[] {
  const missed = trials.filter(
    ([{ kind }, fate]) =>
      kind === 'plain' &&
      fate.kind === 'ran' &&
      fate.failsTests &&
      fate.clauses.every(({ status }) => status === 'proven' || status === 'skipped'),
  );
  if (missed.length === 0) return [];
  const examples = missed.slice(0, MAX_EXAMPLES).map(([mutant]) => `  ${mutantText(mutant)}`);
  return [`the whole spec held on ${plural(missed.length, 'mutant')} that failed a test, such as`, ...examples];
}

function reportOn(clause: ClauseResult, trials: readonly Trial[]): ClauseResult {
  const { traceId, test, ...kept } = clause;
  // Its own reason says what to mend first.
  if (clause.status !== 'proven') return createClauseResult(kept);
  const isThis = ({ clauseId }: ClauseResult): boolean => clauseId === clause.clauseId;
  const breakers = trials.filter(([, fate]) => violationsIn(fate).some(isThis)).map(([mutant]) => mutant);
  const example = breakers.find(({ kind }) => kind === 'plain') ?? breakers[0];
  if (example)
    return createClauseResult({
      ...kept,
      reason: `${clause.reason}, and ${plural(breakers.length, 'mutant')} violated it\nsuch as ${mutantText(example)}`,
    });
  const held = trials.filter(
    ([, fate]) => fate.kind === 'ran' && fate.clauses.some((result) => isThis(result) && result.status === 'proven'),
  );
  const late = trials.filter(([, { kind }]) => kind === 'late').length;
  const open = { ...kept, status: 'not_proven', basis: undefined } as const;
  if (late > 0)
    return createClauseResult({
      ...open,
      unknownCategory: 'timeout',
      reason: `no mutant violated it before the time ran out; it held on ${held.length}, and ${late} did not run`,
      suggestion: 'raise --budget, or name the code behind this clause with --impl',
    });
  return createClauseResult({
    ...open,
    unknownCategory: 'missing_trace',
    reason: [`no mutant violated it; it held on ${plural(held.length, 'mutant')}`, ...missedBySpec(trials)].join('\n'),
    suggestion:
      "if wrong code could meet it, tighten it; if not, add a test that comes close to breaking it, or list it in 'mutate.waivers'",
  });
}

/** Each written clause is proven if it held on the real code and some mutant violated it. None is ever violated. */
export function reportOnClauses(unmutated: readonly ClauseResult[], trials: readonly Trial[]): ClauseResult[] {
  return unmutated.filter(({ derived }) => !derived).map((clause) => reportOn(clause, trials));
}
