import { openBuiltIn } from './built-in.js';
import type { Channel, Listener } from './channel.js';
import { openNative } from './native.js';
import type { SolverOptions } from './types.js';

const DEFAULT_TIMEOUT = 10_000;
/** The longest that Node's timers hold, less the margin below. */
const MAX_TIMEOUT = 2 ** 31 - 2000;
/** A program's own limit ends its search if this process is killed too abruptly to do so. */
const MARGIN = 1000;
/** Z3 counts its work. At this rate the count, which is repeatable, usually runs out before the clock. */
const Z3_UNITS_PER_MS = 1000;
const BRIEF_SHARE = 1 / 4;
const MAX_Z3_UNITS = 2 ** 32 - 1;

export interface Mode {
  logic: string;
  /**
   * `full` has the preprocessing that bit-vectors, floats and products need, and `direct` skips it.
   * `brief` is `direct` with less work allowed, since a long search leaves a proof too large to check.
   */
  search: 'full' | 'direct' | 'brief';
  proof: boolean;
}

/** All that differs between the solvers. */
export interface Engine {
  name: string;
  timeout: number;
  /** How long it may take to start. */
  startTimeout: number;
  /** Whether the kernel can read its proofs. */
  proves: boolean;
  open(listener: Listener): Channel;
  /** Commands that forget everything, and set the solver up for one query. */
  preamble(mode: Mode): string;
}

function z3Preamble({ logic, search, proof }: Mode, timeout: number): string {
  const units = timeout * Z3_UNITS_PER_MS * (search === 'brief' ? BRIEF_SHARE : 1);
  return [
    '(reset)',
    `(set-option :produce-proofs ${proof})`,
    // A scope keeps the limit that it was opened with, and `reset` leaves that in force over all later queries.
    '(set-option :rlimit 0)',
    `(set-option :model_validate ${search === 'full'})`,
    logic === 'ALL' ? '' : `(set-logic ${logic})`,
    // Inside a scope, Z3 uses its incremental core alone.
    search === 'full' ? '' : '(push 1)',
    `(set-option :rlimit ${Math.min(units, MAX_Z3_UNITS)})`,
  ].join('');
}

export function engineFor({ solver = 'z3', solverPath, timeout: asked = DEFAULT_TIMEOUT }: SolverOptions): Engine {
  if (!(asked > 0)) throw new RangeError(`timeout must be a positive number of milliseconds, not ${asked}`);
  if (solver !== 'z3' && solver !== 'cvc5') throw new RangeError(`solver must be z3 or cvc5, not ${solver}`);
  const timeout = Math.min(Math.ceil(asked), MAX_TIMEOUT);
  const program = solverPath ?? solver;
  const native = (...args: string[]): Pick<Engine, 'name' | 'timeout' | 'startTimeout' | 'open'> => ({
    name: program,
    timeout,
    startTimeout: Math.max(timeout, 2000),
    open: (listener: Listener): Channel => openNative(program, args, listener),
  });
  if (solver === 'cvc5') {
    return {
      ...native('--lang=smt2', '--produce-models', '--strings-exp', `--tlimit-per=${timeout + MARGIN}`),
      proves: false,
      preamble: ({ logic }: Mode): string => `(reset)(set-logic ${logic})`,
    };
  }
  const z3 = { proves: true, preamble: (mode: Mode): string => z3Preamble(mode, timeout) };
  if (solverPath !== undefined) return { ...native('-in', '-smt2', '-memory:2048', `-t:${timeout + MARGIN}`), ...z3 };
  return { name: 'the built-in Z3', timeout, startTimeout: 60_000, open: openBuiltIn, ...z3 };
}
