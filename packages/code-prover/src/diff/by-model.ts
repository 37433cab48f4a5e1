import type { Json } from '@isl-lang/evidence';
import { type Effort, InputSearch, partsIn, type Shape, shrink, type Value } from '@isl-lang/input-gen/internal/values';
import { and, FALSE, field, literal, not, operation, read } from '../ir/build.js';
import type { Expr, Site } from '../ir/program.js';
import type { Data, Type } from '../ir/types.js';
import { ifSupported } from '../ir/unsupported.js';
import type { Outcome } from '../language.js';
import { type Ending, run } from '../symbolic/concrete.js';
import { Judge } from '../trials/likeness.js';
import { argumentList, argumentsIn, constantsIn } from '../trials/space.js';
import { dataAs, plainValueOf, shapeOfType } from '../trials/values.js';
import { triedText } from '../trials/wording.js';
import { type Doubt, LONG_RUN, SHORT_RUN } from '../verify/findings.js';
import { isAdmitted } from '../verify/goal.js';
import { inputsOf, jsonOf, namedText } from '../verify/wording.js';
import { type Difference, type EndingKind, said, summaryOf } from './difference.js';
import type { Rivalry } from './pair.js';
import { endingClass } from './stops.js';

const SHRINKING_MS = 2000;
const REPLAY_MS = 5000;
const MAX_REPLAYS = 4;
/** On an input with a larger number, a call that does not finish may only be slow. */
const MAX_ENDLESS_SIZE = 20;

const kindOf = ({ kind }: Ending | Outcome): EndingKind =>
  kind === 'returned' ? kind : kind === 'threw' || kind === 'faulted' ? 'failed' : 'unfinished';

/** As far as the tests of the language can spell it. */
function isValue(expr: Expr, data: Data, site: Site): Expr {
  const check = { site, effect: 'traps' } as const;
  if (expr.type.kind === 'optional') {
    const isAbsent = operation('optional.isAbsent', [expr]);
    return data === null || data === undefined
      ? isAbsent
      : and(not(isAbsent), isValue(operation('optional.get', [expr], { check }), data, site));
  }
  if (data instanceof Map) return and(...[...data].map(([name, part]) => isValue(field(expr, name), part, site)));
  if (Array.isArray(data))
    return and(
      ...data.map((item, at) => isValue(operation('array.get', [expr, literal(BigInt(at))], { check }), item, site)),
    );
  return Number.isNaN(data) ? operation('float.isNaN', [expr]) : operation('equal', [expr, literal(data as bigint)]);
}

/** Compares the models of two versions that are compiled or may not be run. A build only confirms a difference. */
export class ModelSearch {
  difference?: Difference;
  objection?: Doubt;
  private tried = 0;
  private replays = 0;
  private readonly judge: Judge;
  private readonly types: Type[];
  private readonly shape: Shape;

  constructor(
    private readonly rivalry: Rivalry,
    private readonly effort: Effort,
  ) {
    this.judge = new Judge(rivalry.pair.language.runtime !== undefined);
    this.types = rivalry.goal.inputs.map(({ type }) => type);
    this.shape = { kind: 'row', container: 'list', items: this.types.map(shapeOfType) };
  }

  async search(): Promise<void> {
    const { old, next } = this.rivalry.pair;
    const constants = constantsIn([old.unit.site.text, next.unit.site.text, old.source.text, next.source.text]);
    const inputs = new InputSearch(
      { shape: this.shape, examples: [], constants },
      { ...this.effort, milliseconds: this.effort.milliseconds / 3 },
    );
    for (const input of inputs) {
      const data = this.dataOf(input);
      const form = this.formOf(data, SHORT_RUN);
      if (form === 'same') inputs.keep(input);
      if (form && !form.includes('unfinished')) this.tried++;
      if (form && form !== 'same' && form !== 'errors') await this.probe(data);
      if (this.difference || this.replays >= MAX_REPLAYS) return;
    }
  }

  async probe(found: readonly Data[]): Promise<void> {
    const sizeOf = (input: Value): number =>
      Math.max(...partsIn(input).map((part) => (typeof part === 'object' ? 0 : Math.abs(Number(part)) || 0)));
    const start = argumentList(found.map((data, at) => plainValueOf(data, this.types[at] as Type)));
    if (sizeOf(start) > MAX_ENDLESS_SIZE && this.formOf(found, SHORT_RUN)?.includes('unfinished')) return;
    const form = this.formOf(found, LONG_RUN);
    if (!form || form === 'same' || (form === 'alike' && this.objection) || this.replays >= MAX_REPLAYS) return;
    const fuel = form.includes('unfinished') ? LONG_RUN : 10 * SHORT_RUN;
    const { input } = await shrink(
      start,
      this.shape,
      (each) => this.formOf(this.dataOf(each), fuel) === form,
      SHRINKING_MS,
    );
    const data = this.dataOf(input);
    if (form !== 'alike') return this.confirm(data, form === 'errors');
    const reason = `for ${namedText(inputsOf({ goal: this.rivalry.goal, data }))}, their results differ only in the sign of a zero or the type of a number`;
    this.objection = {
      category: 'missing_data',
      reason,
      suggestion: 'make them the same, or waive this clause if no caller can tell',
    };
  }

  doubt(unproved: Doubt): Doubt {
    return this.tried > 0
      ? {
          ...unproved,
          reason: `no difference on ${triedText(this.tried, this.effort.seed)} in the model; there is no proof, since ${unproved.reason}`,
        }
      : unproved;
  }

  private dataOf(input: Value): Data[] {
    return argumentsIn(input).map((arg, at) => dataAs(arg, this.types[at] as Type));
  }

  private endings(data: readonly Data[], fuel: number): [Ending, Ending] {
    const { old, next, language } = this.rivalry.pair;
    return [run(old.unit, data, language.dialect, fuel), run(next.unit, data, language.dialect, fuel)];
  }

  private classOf(ending: Ending | Outcome): string {
    if (ending.kind !== 'threw' && ending.kind !== 'faulted') return kindOf(ending);
    const name = endingClass(
      ending.kind === 'threw' ? ending.exception : '',
      ending.kind === 'faulted',
      this.rivalry.pair.language.name,
    );
    // A run cannot tell an exit from an abort.
    return name === 'exit' ? 'panic' : name;
  }

  private compared(a: Ending | Outcome, b: Ending | Outcome): string {
    const [first, second] = [this.classOf(a), this.classOf(b)];
    const [old, next] = this.rivalry.goal.calls.map(({ result }) => result.type) as [Type, Type];
    if (a.kind === 'returned' && b.kind === 'returned')
      return this.judge.values(plainValueOf(a.value, old), plainValueOf(b.value, next));
    if (first !== 'error' || second !== 'error') return first === second ? 'same' : `${first} ${second}`;
    const [one, other] = [a, b].map((each) => ('code' in each ? each.code : undefined));
    return one === undefined || other === undefined ? 'errors' : one === other ? 'same' : 'different';
  }

  /** How the models differ on an input, if it is one and they cover it. */
  private formOf(data: readonly Data[], fuel: number): string | undefined {
    if (!isAdmitted(this.rivalry.goal, data)) return undefined;
    const both = this.endings(data, fuel);
    // A dynamic language goes on after some faults, with a value that the model does not have.
    const unmodelled = this.rivalry.pair.language.runtime ? ['unmodelled', 'continues'] : ['unmodelled'];
    const isCovered =
      both.every((each) => each.kind !== 'faulted' || !unmodelled.includes(each.effect)) &&
      both.some(({ kind }) => kind !== 'unfinished');
    return isCovered ? this.compared(...both) : undefined;
  }

  private async confirm(data: readonly Data[], isGuess: boolean): Promise<void> {
    const { pair, goal } = this.rivalry;
    const { language } = pair;
    this.replays++;
    const modelled = this.endings(data, LONG_RUN);
    const real = (await Promise.all(
      [pair.old, pair.next].map(
        async ({ source, unit }) => (await language.replay(source, [{ unit, args: data }], REPLAY_MS))[0],
      ),
    )) as [Outcome, Outcome];
    const missing = real.find((each) => each.kind === 'unavailable');
    const isEndless = (outcome: Outcome, at: number): boolean =>
      outcome.kind === 'failed' &&
      modelled[at]?.kind === 'unfinished' &&
      !/did not build|could not be/.test(outcome.reason);
    const failure = real.find((each, at) => each.kind === 'failed' && !isEndless(each, at));
    const [old, next] = missing ? modelled : real;
    const isDifferent = !failure && !['same', 'alike', 'errors'].includes(this.compared(old, next));
    const isUnfinished = modelled.some(({ kind }) => kind === 'unfinished');
    const input = inputsOf({ goal, data });
    if (isDifferent && !(missing && isUnfinished)) {
      const [before, after] = [old, next].map((each, at) => this.jsonOf(each, at)) as [Json, Json];
      this.difference = {
        summary: summaryOf(kindOf(old), kindOf(next)),
        input,
        old: before,
        next: after,
        unconfirmed: missing?.reason,
        regression: this.regressionOf(data, old, next),
      };
    } else if (!isGuess && (!isUnfinished || missing || failure)) {
      const why = missing?.reason ?? (failure?.kind === 'failed' ? failure.reason : 'the real versions did the same');
      this.objection = {
        category: 'evaluation_error',
        reason: `they seem to differ for ${namedText(input)}, but ${why}`,
        suggestion: 'try that input yourself',
      };
    }
  }

  private jsonOf(ending: Ending | Outcome, side: number): Json {
    const { goal, pair } = this.rivalry;
    if (ending.kind === 'returned')
      return jsonOf(ending.value, goal.calls[side]?.result.type as Type, pair.language.dialect);
    if (ending.kind === 'faulted') return said(`fails with ${ending.fault}`);
    if (ending.kind !== 'threw') return said('does not finish');
    if (pair.language.runtime) return said(`throws ${ending.exception}`);
    return said(
      ending.exception === 'error'
        ? `returns ${ending.code ? `the error ${ending.code}` : 'an error'}`
        : pair.language.name === 'C'
          ? 'ends the program'
          : 'panics',
    );
  }

  /** A test can ask for a result, or for a rejection in the place of one. */
  private regressionOf(data: readonly Data[], old: Ending | Outcome, next: Ending | Outcome): Difference['regression'] {
    const { unit } = this.rivalry.pair.next;
    const { parameters, result: type } = unit.lower();
    const result = { name: 'result', type };
    const test = {
      unit,
      given: parameters.map((variable, at) => ({ variable, value: data[at] })),
      calls: [{ result, args: parameters.map(read) }],
    };
    if (old.kind !== 'returned')
      return old.kind === 'threw' && next.kind === 'returned' ? { ...test, claim: FALSE } : undefined;
    const isComparable = this.rivalry.goal.contract.result.type.kind === type.kind && old.value !== undefined;
    return {
      ...test,
      mustReturn: true,
      claim: isComparable ? ifSupported(() => isValue(read(result), old.value, unit.site)) : undefined,
    };
  }
}
