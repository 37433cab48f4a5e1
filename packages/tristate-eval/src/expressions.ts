import { type Call, type Json, Redactor } from '@isl-lang/evidence';
import type { BoundExpression, Spec } from '@isl-lang/isl-parser';
import { secretsOf } from '@isl-lang/isl-parser/internal';
import { explainFailure } from './checks/explain.js';
import { compile } from './compile/expression.js';
import { nextCall } from './compile/per-call.js';
import { forgetIndexes } from './compile/rows.js';
import { cellOf, createScope, type Evaluator, Runtime, type Scope, type UserFunction } from './compile/scope.js';
import { OutOfTime } from './values/budget.js';
import { decoderFor } from './values/decode.js';
import { toPlain } from './values/encode.js';
import type { Unknown } from './values/value.js';

const TIME_LIMIT_MS = 1000;

/** Evaluates single expressions of a spec, for a caller that needs their values and no status. */
export class Expressions {
  private readonly runtime: Runtime;
  private readonly compiled = new WeakMap<BoundExpression, { scope: Scope; run: Evaluator }>();

  constructor(specs: readonly Spec[], functions: Readonly<Record<string, UserFunction>> = {}) {
    this.runtime = new Runtime(specs, functions, new Redactor(secretsOf(specs)));
  }

  /** The value as a user's function would get it, or why it is unknown. `subject` is the `this` of a constraint. */
  evaluate(bound: BoundExpression, call: Call, subject: Json = null): { value?: unknown; unknown?: string } {
    const { scope, run } = this.prepare(bound);
    cellOf(scope, bound.subject).value = decoderFor(bound.subject?.type)(subject);
    try {
      const unknowns: Unknown[] = [];
      const value = toPlain(run(call), unknowns);
      return unknowns[0] ? { unknown: unknowns[0].reason } : { value };
    } catch (thrown) {
      if (thrown instanceof RangeError || thrown instanceof OutOfTime)
        return { unknown: 'it is too large to evaluate' };
      throw thrown;
    } finally {
      forgetIndexes();
    }
  }

  /** The values that make a condition false on this call. */
  explain(bound: BoundExpression, call: Call): Record<string, Json> {
    try {
      return explainFailure(call, this.prepare(bound).scope);
    } finally {
      forgetIndexes();
    }
  }

  private prepare(bound: BoundExpression): { scope: Scope; run: Evaluator } {
    nextCall();
    this.runtime.budget.start(TIME_LIMIT_MS);
    const known = this.compiled.get(bound);
    if (known) return known;
    const scope = createScope(this.runtime, bound);
    const prepared = { scope, run: compile(bound.expression, scope) };
    this.compiled.set(bound, prepared);
    return prepared;
  }
}
