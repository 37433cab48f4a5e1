import { randomBytes } from 'node:crypto';
import type { Type } from '../ir/types.js';
import type { Invocation, Outcome } from '../language.js';
import { type Command, type Ending, runChild } from './child.js';
import { fromWire, toWire, type Wire } from './wire.js';

/** What a driver prints. `ready` comes once, when the user's file is loaded; a `failed` before it is for all calls. */
export type Reply = { kind: 'ready' } | { kind: 'returned'; value: Wire } | Exclude<Outcome, { kind: 'returned' }>;

export interface Driver {
  /**
   * The process that makes the calls from number `first` on, in order. It prints each `Reply` to standard output
   * as a line break, `mark`, JSON and a line break, and flushes. Other output is ignored.
   */
  command(first: number, mark: string): Command;
  /** The outcome of a call that ended the process, such as by a panic. It is `failed` unless this says otherwise. */
  explainCrash?(ending: Ending): Outcome | undefined;
}

/** For starting the process and loading the file, on top of the limit of one call. */
const START_MS = 10_000;

export function wireArguments({ unit, args }: Invocation): Wire[] {
  const parameters = signatureOf(unit)?.parameters;
  return args.map((arg, at) => toWire(arg, parameters?.[at]?.type));
}

/** A function outside the subset can still be run. */
function signatureOf(unit: Invocation['unit']): { parameters: readonly { type: Type }[]; result: Type } | undefined {
  try {
    return unit.lower();
  } catch {
    return undefined;
  }
}

function outcomeOf(reply: Exclude<Reply, { kind: 'ready' }>, { unit }: Invocation): Outcome {
  return reply.kind === 'returned' ? { ...reply, value: fromWire(reply.value, signatureOf(unit)?.result) } : reply;
}

function explain({ reason, status, errors }: Ending, program: string, activity: string, limit: number): Outcome {
  if (reason === 'not installed') return { kind: 'unavailable', reason: `${program} was not found on PATH` };
  if (reason === 'not started') return { kind: 'failed', reason: `${program} could not be started: ${errors}` };
  if (reason === 'silent') return { kind: 'failed', reason: `${activity} did not end within ${limit} ms` };
  const lastWords = errors.trim().split('\n').at(-1)?.slice(0, 200);
  return { kind: 'failed', reason: `${activity} ended the process (${status})${lastWords ? `: ${lastWords}` : ''}` };
}

/** Gives each call its outcome. After a call that hangs or ends the process, a new process takes the rest. */
export async function runBatch(driver: Driver, calls: readonly Invocation[], timeout: number): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  while (outcomes.length < calls.length) {
    const mark = `isl-${randomBytes(8).toString('hex')}:`;
    const command = driver.command(outcomes.length, mark);
    let isReady = false;
    let refusal: Outcome | undefined;
    const ending = await runChild(command, START_MS + timeout, (line) => {
      const call = calls[outcomes.length];
      if (!line.startsWith(mark) || !call) return undefined;
      try {
        const reply = JSON.parse(line.slice(mark.length)) as Reply;
        if (reply.kind === 'ready') isReady = true;
        else if (isReady) outcomes.push(outcomeOf(reply, call));
        else refusal = outcomeOf(reply, call);
      } catch {
        outcomes.push({ kind: 'failed', reason: 'its outcome could not be read' });
      }
      // Timers or threads of the user's code must not keep a finished driver alive.
      return refusal || outcomes.length === calls.length ? 0 : timeout;
    });
    if (!isReady) {
      const outcome = refusal ?? explain(ending, command.program, 'loading the file', START_MS + timeout);
      return calls.map((_, at) => outcomes[at] ?? outcome);
    }
    if (outcomes.length === calls.length) break;
    const crash = ending.reason === 'exited' ? driver.explainCrash?.(ending) : undefined;
    outcomes.push(crash ?? explain(ending, command.program, 'the call', timeout));
  }
  return outcomes;
}
