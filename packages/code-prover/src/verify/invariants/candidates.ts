import { smt } from '@isl-lang/smt-bridge';
import { type Contract, contractOf } from '../../contract/contract.js';
import type { Expr } from '../../ir/program.js';
import { assignedIn, conjunctsOf, expressionsIn, freeVariablesOf, subexpressionsOf } from '../../ir/walk.js';
import { GaveUp } from '../../symbolic/context.js';
import { atCall, type LoopRun } from '../../symbolic/trail.js';
import type { Goal, Sample } from '../goal.js';
import { constantsIn } from '../guesses.js';
import { fromContract } from './from-contract.js';
import { bounds, equations, type Vocabulary } from './numeric.js';
import { type Observation, observe } from './observations.js';

const MAX_CONSTANTS = 7;
const MAX_HARD = 16;

function contractAround({ unit }: LoopRun, { contract }: Goal): Contract {
  return unit === contract.unit ? contract : contractOf(unit, contract.dialect);
}

export function writtenInvariants(run: LoopRun, goal: Goal): Expr[] {
  return contractAround(run, goal)
    .invariants.filter(({ loop }) => loop === run.loop)
    .flatMap(({ expr }) => conjunctsOf(expr));
}

/** The solver cannot say of these that they are false in a model, or takes long over them. */
export function isHard(claim: Expr): boolean {
  return subexpressionsOf(claim).some(
    (part) =>
      part.kind === 'quantifier' ||
      (part.kind === 'operation' &&
        (/^(int|float)\.mul$/.test(part.operator)
          ? part.args.every(({ kind }) => kind !== 'literal')
          : part.operator === 'equal' && /array|record|optional/.test(part.args[0]?.type.kind ?? ''))),
  );
}

function vocabularyOf({ loop, unit, visits }: LoopRun, { procedure, requires, ensures }: Contract): Vocabulary {
  const isBound = (variable: Vocabulary['changing'][number]): boolean => visits[0]?.bindings.has(variable) ?? false;
  const inside = expressionsIn([loop]);
  const changing = assignedIn([loop]).filter(isBound);
  const reassigned = procedure.parameters.filter(
    (each) => assignedIn(procedure.body).includes(each) && !changing.includes(each),
  );
  const named = [
    ...inside.flatMap((expr) => (expr.kind === 'read' ? expr.variable : [])),
    ...procedure.parameters,
    ...assignedIn(procedure.body),
  ];
  const steady = [...new Set([...named, ...reassigned.map((each) => atCall(unit, each))])].filter(
    (each) => isBound(each) && !changing.includes(each),
  );
  const written = constantsIn([...inside, ...subexpressionsOf(...[...ensures, ...requires].map(({ expr }) => expr))]);
  const whole = written
    .filter((each) => typeof each === 'bigint' || Number.isSafeInteger(each))
    .map((each) => BigInt(each));
  return { loop, changing, steady, constants: [...new Set([0n, 1n, -1n, ...whole])].slice(0, MAX_CONSTANTS) };
}

function heldAlways(claim: Expr, observations: readonly Observation[]): boolean {
  try {
    return observations.every(({ machine, state }) => machine.holds(claim, state) === smt.TRUE);
  } catch (thrown) {
    if (thrown instanceof GaveUp) return false;
    throw thrown;
  }
}

/** Guesses that held whenever the loop was seen to run. They count only once they are proved. */
export function likelyInvariants(run: LoopRun, goal: Goal, samples: readonly Sample[]): Expr[] {
  const contract = contractAround(run, goal);
  const [vocabulary, observations] = [vocabularyOf(run, contract), observe(samples, run.loop)];
  const guesses = [
    ...(run.loop.hints ?? []),
    ...equations(vocabulary, observations),
    ...fromContract(contract, vocabulary, contract === goal.contract ? goal.aims : []),
    ...bounds(vocabulary),
  ];
  const isBound = (claim: Expr): boolean =>
    freeVariablesOf(claim).every((variable) => run.visits[0]?.bindings.has(variable));
  const isIdle = (claim: Expr): boolean =>
    claim.kind === 'or' && observations.length > 0 && heldAlways(claim.left, observations);
  const held = guesses.filter(
    (claim) => isBound(claim) && heldAlways(claim, observations) && !(isHard(claim) && isIdle(claim)),
  );
  return [...held.filter((claim) => !isHard(claim)), ...held.filter(isHard).slice(0, MAX_HARD)];
}
