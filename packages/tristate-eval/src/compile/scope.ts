import type { Call, Redactor } from '@isl-lang/evidence';
import type {
  Behavior,
  BoundExpression,
  Expression,
  Field,
  Meaning,
  Span,
  Spec,
  Type,
  Variable,
} from '@isl-lang/isl-parser';
import { Budget } from '../values/budget.js';
import type { Truth, Value } from '../values/value.js';
import { SharedReaders } from './per-call.js';

export type Evaluator = (call: Call) => Value;
export type Test = (call: Call) => Truth;
export type Phase = 'before' | 'after';

/** Receives plain values, and returns one at once. */
export type UserFunction = (...args: never[]) => unknown;

/** Why the latest validation failed. */
export interface Fault {
  path: string;
  expected: string;
  found?: Value;
  isSecret?: boolean;
}

/** What all the clauses of one run share. Evaluation is synchronous, so one of each serves. */
export class Runtime {
  readonly budget = new Budget();
  readonly inputReaders = new SharedReaders<Field, Value>();
  readonly validators = new Map<string, Map<Type, (value: Value, call: Call) => Truth>>();
  /** Makes `never_logged` count a call that logged nothing. */
  trustsSilence = false;
  metSilence = false;
  fault?: Fault;
  private readonly texts: Map<string, string>;

  constructor(
    specs: readonly Spec[],
    readonly functions: Readonly<Record<string, UserFunction>>,
    readonly redactor: Redactor,
  ) {
    this.texts = new Map(specs.flatMap(({ sources }) => sources.map(({ file, text }) => [file, text])));
  }

  textAt({ file = '', start, end }: Span): string {
    return (this.texts.get(file) ?? '').slice(start, Math.min(end, start + 200)).replace(/\s+/g, ' ');
  }
}

export interface Cell {
  value: Value;
  /** The value was found within a secret, though its own type may not be marked. */
  isSecret?: boolean;
}

/** What compiling one expression needs. */
export interface Scope {
  runtime: Runtime;
  bound: BoundExpression;
  behavior?: Behavior;
  phase: Phase;
  /** Invariants hold of any settled state, whichever calls led to it. */
  readsOverlapped: boolean;
  cells: Map<Variable, Cell>;
}

export function createScope(runtime: Runtime, bound: BoundExpression, rest: Partial<Scope> = {}): Scope {
  return { runtime, bound, phase: 'after', readsOverlapped: false, cells: new Map(), ...rest };
}

export function meaningOf({ bound }: Scope, node: Expression): Meaning {
  return bound.meanings.get(node) ?? { type: { kind: 'any' }, isSecret: false };
}

export function cellOf({ cells }: Scope, variable: Variable | undefined): Cell {
  const cell = (variable && cells.get(variable)) ?? { value: null };
  if (variable) cells.set(variable, cell);
  return cell;
}
