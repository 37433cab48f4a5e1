import { readFileSync } from 'node:fs';
import path from 'node:path';
import { type Call, type ClauseResult, createClauseResult, type PipelineError, type Warning } from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import { type CodeOptions, runSearch } from './child/run-search.js';
import { Account } from './search/account.js';
import { randomSeed } from './search/search.js';

export interface GenerateOptions extends CodeOptions {
  traceDir: string;
  seed?: number;
  runs?: number;
}

export interface Generation {
  seed: number;
  /** The results of the scenarios. */
  clauses: ClauseResult[];
  errors: PipelineError[];
  warnings: Warning[];
  /** Takes a clause's result on the trace, and says it of generated calls, with the shrunk failure. */
  reword(clause: ClauseResult): ClauseResult;
}

/** What a run that was cut short found against the code stands. What it found for the code does not. */
function ofUnfinishedRun(clause: ClauseResult, seed: number, replay: string): ClauseResult {
  const { basis: _, ...rest } = clause;
  if (clause.status === 'violated')
    return { ...clause, reason: `violated by a generated call (seed ${seed})`, suggestion: replay };
  if (clause.status !== 'proven' && clause.unknownCategory !== 'missing_trace') return clause;
  const doubt = {
    reason: 'the generated calls did not run to their end',
    suggestion: 'mend the error that stopped them',
  };
  return createClauseResult({ ...rest, ...doubt, status: 'not_proven', unknownCategory: 'missing_trace' });
}

/** Reads the file only if a call is asked for. */
function callsOf(traceFile: string): (position: number) => Call | undefined {
  let lines: string[] | undefined;
  return (position: number): Call | undefined => {
    try {
      lines ??= readFileSync(traceFile, 'utf8').split('\n');
      return JSON.parse(lines[position - 1] ?? '');
    } catch {
      // Too large to hold: the result then does without the call.
      return undefined;
    }
  };
}

/** Executes the implementation on drawn inputs, in a child process, and leaves the calls in `traceDir`. */
export async function generateCalls(specs: readonly Spec[], options: GenerateOptions): Promise<Generation> {
  const { seed = randomSeed(), runs, traceDir, redactPii } = options;
  const replay = `replay with --seed ${seed}${runs === undefined ? '' : ` --runs ${runs}`}`;
  const traceFile = path.join(traceDir, 'generated.jsonl');
  const { search, errors } = await runSearch(specs, options, { seed, runs, replay, traceFile });
  if (!search)
    return { seed, errors, clauses: [], warnings: [], reword: (clause) => ofUnfinishedRun(clause, seed, replay) };
  const account = new Account(specs, search, { replay, redactPii, callAt: callsOf(traceFile) });
  return { seed, errors, clauses: account.scenarios(), warnings: account.warnings(), reword: account.reword };
}
