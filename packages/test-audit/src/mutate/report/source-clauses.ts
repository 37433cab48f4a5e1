import { type ClauseResult, createClauseResult, type UnknownCategory } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import { positionsIn } from '@isl-lang/source-syntax';
import type { Mutant } from '../mutants.js';
import type { Source } from '../sources.js';
import { type Fate, type Trial, violationsIn } from '../trial.js';
import { changeText } from './wording.js';

type Doubt = [category: UnknownCategory, reason: string, suggestion: string];

const COMMON = { type: 'test', outcome: 'mutation' } as const;
const WAYS = {
  both: 'by tests and spec',
  tests: 'by tests alone',
  spec: 'by the spec alone',
  hung: 'by a hang',
  crashed: 'by a crash',
};

function howNoticed(fate: Fate): keyof typeof WAYS | undefined {
  if (fate.kind === 'hung' || fate.kind === 'crashed') return fate.kind;
  if (fate.kind !== 'ran') return undefined;
  if (violationsIn(fate).length > 0) return fate.failsTests ? 'both' : 'spec';
  return fate.failsTests ? 'tests' : undefined;
}

/** A mutant that nothing noticed may do just what the original does, so it is a doubt and not a violation. */
function doubtOf(fate: Fate, others: readonly Mutant[]): Doubt | undefined {
  if (fate.kind === 'unreached') {
    const lines = [
      'no test runs this code',
      ...others.map((mutant) => `also line ${mutant.line}: ${changeText(mutant)}`),
    ];
    return ['missing_trace', lines.join('\n'), 'add a test that does'];
  }
  if (fate.kind === 'undecided')
    return [
      'evaluation_error',
      `this mutant could not be judged: ${fate.error.message}`,
      fate.error.suggestion ?? 'run again',
    ];
  if (fate.kind !== 'ran' || howNoticed(fate)) return undefined;
  return [
    'missing_trace',
    fate.clauses.length > 0 ? 'no test and no clause noticed this mutant' : 'no test noticed this mutant',
    "add a test that tells the two apart; if they do the same, list it in 'mutate.waivers'",
  ];
}

function unproven(
  clause: Pick<ClauseResult, 'clauseId' | 'behavior' | 'expression' | 'sourceLocation'>,
  [unknownCategory, reason, suggestion]: Doubt,
): ClauseResult {
  return createClauseResult({ ...COMMON, ...clause, status: 'not_proven', unknownCategory, reason, suggestion });
}

function aboutFile({ file, text, error }: Source): Parameters<typeof unproven>[0] {
  const sourceLocation = { file, ...positionsIn(text)(error?.start ?? 0) };
  return {
    clauseId: `${file}_mutants`,
    behavior: file,
    expression: `faults in ${file} can be noticed`,
    sourceLocation,
  };
}

export function reportOnUnloaded(source: Source): ClauseResult {
  return unproven(aboutFile(source), [
    'missing_trace',
    'no test loads this file',
    'add a test that does; if the tests load a build of it, name the built files',
  ]);
}

/** Neighbours in a function that no test runs need the same next step, so the first speaks for the others. */
function grouped(trials: readonly Trial[]): { mutant: Mutant; fate: Fate; others: Mutant[] }[] {
  const groups: ReturnType<typeof grouped> = [];
  for (const [mutant, fate] of trials) {
    const last = groups.at(-1);
    const joins =
      fate.kind === 'unreached' && last?.fate.kind === fate.kind && last.mutant.functionName === mutant.functionName;
    if (joins) last.others.push(mutant);
    else groups.push({ mutant, fate, others: [] });
  }
  return groups;
}

/** One clause for the mutants that were noticed, and one for each that was not. */
export function reportOnSource(source: Source, trials: readonly Trial[]): ClauseResult[] {
  if (source.error)
    return [
      unproven(aboutFile(source), [
        'unsupported_expr',
        `it cannot be mutated: ${source.error.message}`,
        'name the other files with --impl',
      ]),
    ];
  const { file } = source;
  const own = trials.filter(([mutant]) => mutant.source === source && mutant.kind === 'plain');
  const doubts = grouped(own).flatMap(({ mutant, fate, others }): ClauseResult[] => {
    const [doubt, { line, column, functionName = file }] = [doubtOf(fate, others), mutant];
    const clause = {
      clauseId: `${file}_mutant_${own.findIndex(([one]) => one === mutant) + 1}`,
      behavior: functionName,
      sourceLocation: { file, line, column },
    };
    return doubt ? [unproven({ ...clause, expression: changeText(mutant) }, doubt)] : [];
  });
  const noticed = own.flatMap(([, fate]) => howNoticed(fate) ?? []);
  if (noticed.length === 0) return doubts;
  const counts = Object.entries(WAYS).flatMap(([way, words]) => {
    const count = noticed.filter((how) => how === way).length;
    return count > 0 ? `${count} ${words}` : [];
  });
  const late = own.filter(([, { kind }]) => kind === 'late').length;
  const total = own.filter(([, { kind }]) => kind !== 'invalid').length;
  const reason = `${noticed.length} of ${plural(total, 'mutant')} noticed${late > 0 ? `, and ${late} not tried` : ''}\n${counts.join(', ')}`;
  return [
    createClauseResult({ ...COMMON, ...aboutFile(source), status: 'proven', basis: 'generated', reason }),
    ...doubts,
  ];
}
