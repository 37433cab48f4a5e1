import type { Formula } from '@isl-lang/smt-bridge';
import type { Effect, Fault, Loop, Site, Statement, Unit, Variable } from '../ir/program.js';
import type { Value } from './values.js';

export type Bindings = Map<Variable, Value>;

/** A point of the program: when it is reached, and what the variables are then. */
export interface State {
  reach: Formula;
  bindings: Bindings;
}

/** An operation that may be undefined. A `quiet` one is defined, and only suspect. */
export interface Hazard {
  fault: Fault;
  site: Site;
  effect: Effect | 'quiet';
  happens: Formula;
  /** For one that stands for those of many items: where one of these is no error of the language. */
  goesOn?: Formula;
}

export interface LoopRun {
  loop: Loop;
  unit: Unit;
  /** Where its invariants must hold. */
  visits: State[];
  /** Each pair is one round that goes on to another. */
  rounds: { start: State; end: State }[];
  /** Where the loop was cut, the state at any round. Its invariants may be assumed there once `isAssumed` holds. */
  cut?: { head: State; isAssumed: Formula /** How many loops are around it. */; depth: number };
}

export interface CallRun {
  callee: Unit;
  site: Site;
  /** With the callee's parameters bound. */
  entry: State;
  /** Its contract stood in for its body. */
  isByContract: boolean;
  /** What it then gave. */
  believed?: { rejects: Formula; value: Value };
  /** For a recursive call, the parameters of the call that it is inside. */
  outer?: Bindings;
}

export interface Rejection {
  reach: Formula;
  /** Not known after a call by contract. */
  statement?: Statement & { kind: 'throw' };
}

/** What a run met on its way. It asks the solver nothing: obligations are made from this. */
export class Trail {
  readonly hazards: Hazard[] = [];
  readonly loops: LoopRun[] = [];
  readonly calls: CallRun[] = [];
  readonly rejections: Rejection[] = [];
  /** Where unrolling stopped, although the program may go on. */
  readonly cutOffs: { site: Site; reach: Formula }[] = [];
}

function ghosts<Key extends object>(label: string): (key: Key, variable: Variable) => Variable {
  const made = new WeakMap<Key, Map<Variable, Variable>>();
  return (key: Key, variable: Variable): Variable => {
    const own = made.get(key) ?? new Map<Variable, Variable>();
    const ghost = own.get(variable) ?? { name: `${label}(${variable.name})`, type: variable.type };
    made.set(key, own.set(variable, ghost));
    return ghost;
  };
}

/** Holds what a parameter was when the function was entered. */
export const atCall = ghosts<Unit>('old');
/** Holds what a variable was when the loop was entered. */
export const atLoop = ghosts<Loop>('first');
