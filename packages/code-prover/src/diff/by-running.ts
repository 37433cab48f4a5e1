import path from 'node:path';
import type { Json } from '@isl-lang/evidence';
import { valueText } from '@isl-lang/evidence/internal/text';
import { type Effort, InputSearch, partsIn, type Space, shrink, type Value } from '@isl-lang/input-gen/internal/values';
import type { Claims } from '../trials/claims.js';
import { Judge, type Likeness } from '../trials/likeness.js';
import { type Behaviour, type Callable, type Finished, keywordsOf, type Runtime } from '../trials/runtime.js';
import { argumentsIn } from '../trials/space.js';
import { type Caller, PATIENT_MS, type Stage } from '../trials/stage.js';
import { steadyBehaviour } from '../trials/steady.js';
import { jsonOfValue } from '../trials/values.js';
import { namedArguments, triedText } from '../trials/wording.js';
import type { Doubt } from '../verify/findings.js';
import { type Difference, type EndingKind, said, summaryOf } from './difference.js';
import type { Pair } from './pair.js';

export interface Side {
  stage: Stage;
  caller: Caller;
  callable: Callable;
  claims: Claims;
}

interface Trial {
  old: Behaviour;
  next: Behaviour;
  likeness: Likeness;
}

const SHRINKING_MS = 4000;
/** So many leads that came to nothing end the search. */
const MAX_FALSE_LEADS = 3;
/** On an input with a larger number, a call that does not finish may only be slow. */
const MAX_ENDLESS_SIZE = 1e6;
const MAX_SHOWN = 200;

const kindOf = ({ kind }: Behaviour): EndingKind => (kind === 'threw' ? 'failed' : kind);
const sizeOf = (input: Value): number =>
  Math.max(
    ...partsIn(input).map((part) => (typeof part === 'bigint' || Number.isFinite(part) ? Math.abs(Number(part)) : 0)),
  );

/** Runs two versions of a function side by side. */
export class SideBySide {
  difference?: Difference;
  /** What was seen that is no difference, and yet rules out a proof. */
  objection?: Doubt;
  /** What else a reader should know of a search that found nothing. */
  private remark?: string;
  private setback?: string;
  private tried = 0;
  private falseLeads = 0;
  private slowFrom = Number.POSITIVE_INFINITY;
  private readonly judge: Judge;

  constructor(
    private readonly pair: Pair,
    private readonly runtime: Runtime,
    private readonly sides: readonly [Side, Side],
    private readonly space: Space,
    private readonly effort: Effort,
  ) {
    this.judge = new Judge(!pair.language.dialect.numbersAreFloats);
  }

  async search(): Promise<void> {
    const inputs = new InputSearch(this.space, this.effort);
    for (const input of inputs) {
      const trial = await this.probe(input);
      if (this.difference || this.falseLeads >= MAX_FALSE_LEADS) return;
      if (trial?.old.kind === 'returned') inputs.keep(input);
    }
  }

  /** Tries one input, and follows it up if the versions differ on it. */
  async probe(input: Value): Promise<Trial | undefined> {
    const trial = await this.trial(input);
    if (!trial) return undefined;
    if ('args' in trial.old && 'args' in trial.next) this.tried++;
    else if (trial.likeness === 'same' || sizeOf(input) >= this.slowFrom) return undefined;
    if (trial.likeness === 'different' || (trial.likeness === 'alike' && !this.objection))
      await this.pursue(input, trial);
    return trial;
  }

  /** Why the search decided nothing, before what kept the solver from a proof. */
  doubt(unproved: Doubt): Doubt {
    const problem = this.sides.map(({ claims }) => claims.problem).find(Boolean);
    if (this.tried > 0) {
      const reason = `no difference on ${triedText(this.tried, this.effort.seed)}${this.remark ? `, although ${this.remark}` : ''}; there is no proof, since ${unproved.reason}`;
      return { ...unproved, reason };
    }
    if (this.setback)
      return {
        category: 'evaluation_error',
        reason: `it was not compared, since ${this.setback}`,
        suggestion: 'move what it computes into a function without that',
      };
    if (problem)
      return {
        category: 'unsupported_expr',
        reason: `what it requires is not known: ${problem}`,
        suggestion: 'correct that directive',
      };
    return {
      category: 'missing_data',
      reason: `no drawn input met its requires and let both versions finish; there is no proof, since ${unproved.reason}`,
      suggestion: 'show a quick call that does in its comment, or give --traces',
    };
  }

  private async trial(input: Value): Promise<Trial | undefined> {
    const args = argumentsIn(input);
    if (!this.sides.every(({ claims }) => claims.admits(args))) return undefined;
    const [old, next] = (await Promise.all(this.sides.map(({ caller }) => caller.call(args)))) as [
      Behaviour,
      Behaviour,
    ];
    const failure = [old, next].find((each) => each.kind === 'failed');
    if (!failure) return { old, next, likeness: this.judge.behaviours(old, next) };
    const words = `in the ${failure === old ? 'old' : 'new'} version ${failure.reason}`;
    this.setback ??= words;
    this.remark ??= `some were left out: ${words}`;
    if (failure.isFinal) this.falseLeads = MAX_FALSE_LEADS;
    return undefined;
  }

  private async pursue(found: Value, first: Trial): Promise<void> {
    const { pair, sides, judge } = this;
    const formOf = (trial?: Trial): string => `${trial?.likeness} ${trial?.old.kind} ${trial?.next.kind}`;
    const { input, isSmallest } = await shrink(
      found,
      this.space.shape,
      async (each) => formOf(await this.trial(each)) === formOf(first),
      SHRINKING_MS,
    );
    const args = argumentsIn(input);
    const [old, next] = await Promise.all(
      [pair.old, pair.next].map(({ unit }, at) => steadyBehaviour((sides[at] as Side).stage, unit, args, judge)),
    );
    const call = this.clipped(`${pair.old.unit.name}(${args.map((arg) => this.runtime.textOf(arg)).join(', ')})`);
    const likeness =
      old && next && old.kind !== 'failed' && next.kind !== 'failed' ? judge.behaviours(old, next) : undefined;
    const isEndless = [old, next].some((each) => each?.kind === 'unfinished');
    const isSmall = isSmallest && sizeOf(input) <= MAX_ENDLESS_SIZE;
    if (old && likeness === 'different' && this.textOf(old).includes(path.dirname(pair.old.source.location))) {
      const reason = `${call} gives the place of its own file, which is not the same for the two versions`;
      this.objection = { category: 'missing_data', reason, suggestion: 'pass that place in, or waive this clause' };
      return;
    }
    if (old && next && likeness === 'different' && (!isEndless || isSmall)) {
      this.difference = this.differenceOf(args, old, next);
      return;
    }
    if (old && next && likeness === 'alike') {
      const [before, after] = [old, next].map((each) => this.clipped(this.textOf(each)));
      this.objection = {
        category: 'missing_data',
        reason: `${call} gave ${before} and now gives ${after}, which few callers would tell apart`,
        suggestion: 'make them the same, or waive this clause if no caller can tell',
      };
      return;
    }
    this.falseLeads++;
    if (old && next && [first.old, first.next].some(({ kind }) => kind === 'unfinished')) {
      this.slowFrom = Math.min(this.slowFrom, sizeOf(input));
      this.remark = `the ${first.old.kind === 'unfinished' ? 'old' : 'new'} version takes far more time or stack for ${call}`;
      return;
    }
    const which =
      !old && !next ? 'neither version is' : old && next ? 'it is not' : `the ${old ? 'new' : 'old'} version is not`;
    this.objection = {
      category: 'evaluation_error',
      reason: `${which} deterministic: ${call} does not always do the same`,
      suggestion: 'pass in what it takes from a clock, from chance or from earlier calls',
    };
  }

  private clipped(text: string): string {
    return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN).replace(/\p{Cs}$/u, '')}...` : text;
  }

  private textOf(behaviour: Behaviour): string {
    return behaviour.kind === 'returned' ? this.runtime.textOf(behaviour.value) : valueText(this.jsonOf(behaviour));
  }

  private jsonOf(behaviour: Behaviour): Json {
    const { dialect } = this.pair.language;
    if (behaviour.kind === 'returned') return jsonOfValue(behaviour.value, dialect);
    if (behaviour.kind !== 'threw')
      return said(
        behaviour.kind === 'unfinished' && behaviour.limit !== 'time'
          ? `runs out of ${behaviour.limit}`
          : `does not end within ${PATIENT_MS} ms`,
      );
    const { exception, code, message, yielded } = behaviour;
    const before = yielded ? `yields ${this.clipped(this.runtime.textOf(yielded))} and then ` : '';
    return said(
      `${before}${dialect.numbersAreFloats ? 'throws' : 'raises'} ${exception}${code ? ` ${code}` : ''}${message ? `: ${this.clipped(message)}` : ''}`,
    );
  }

  private differenceOf(args: readonly Value[], old: Behaviour, next: Behaviour): Difference {
    const { pair, judge } = this;
    const { dialect } = pair.language;
    const { callable } = this.sides[0];
    const changed =
      'args' in old && 'args' in next
        ? [...args.keys()].filter((at) => judge.values(old.args[at], next.args[at]) === 'different')
        : [];
    const shared = {
      input: namedArguments(callable, args, dialect),
      expectation:
        'args' in old
          ? {
              unit: pair.next.unit,
              source: pair.next.source,
              args,
              keywords: keywordsOf(callable),
              expected: old,
              changed,
            }
          : undefined,
    };
    const [at] = changed;
    if (at !== undefined && judge.outcomes(old, next) !== 'different') {
      const [before, after] = [old, next].map((each) => jsonOfValue((each as Finished).args[at], dialect)) as [
        Json,
        Json,
      ];
      const name = (callable.parameters[at] ?? callable.parameters.at(-1))?.name;
      return { ...shared, summary: `the new version leaves ${name} in another state`, old: before, next: after };
    }
    const [before, after] = [this.jsonOf(old), this.jsonOf(next)];
    const lookAlike = JSON.stringify(before) === JSON.stringify(after);
    const lost = old.kind === 'threw' && next.kind === 'threw' && old.bases.find((base) => !next.bases.includes(base));
    const detail = !lookAlike
      ? ''
      : lost
        ? `: it is no longer a ${lost}`
        : 'args' in old && 'args' in next && !old.isAsync !== !next.isAsync
          ? ': only one is async'
          : `: ${this.clipped(this.textOf(next))} for ${this.clipped(this.textOf(old))}`;
    return { ...shared, summary: summaryOf(kindOf(old), kindOf(next)) + detail, old: before, next: after };
  }
}
