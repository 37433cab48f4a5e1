import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Variable } from '../ir/program.js';
import { haveSameShape, isNumeric, isScalar } from '../ir/types.js';
import { assignedIn } from '../ir/walk.js';
import type { Context } from '../symbolic/context.js';
import type { Num } from '../symbolic/numbers/exact.js';
import * as exact from '../symbolic/numbers/exact.js';
import { areEqual } from '../symbolic/relations.js';
import type { LoopRun, State } from '../symbolic/trail.js';
import type { Value } from '../symbolic/values.js';
import type { Run } from '../verify/goal.js';
import type { Candidate } from '../verify/invariants/establish.js';

/** Guesses about loops of the two versions that go round together. */
export interface Lockstep {
  /** That a variable of one loop keeps its relation to one of the other. */
  relations: Candidate[];
  /** That each two go on or stop together. Unless all of these are proved, no relation may be assumed. */
  paces: Candidate[];
  /** That one loop of a pair is entered without the other. If that cannot be, they end or go on for ever together. */
  startsAlone: Formula;
}

type Cut = LoopRun & Required<Pick<LoopRun, 'cut'>>;
type Relation = (a: State, b: State) => Formula;

const MAX_RELATIONS = 60;

const entryOf = ({ visits }: LoopRun): State => visits[0] as State;
const goesOn = ({ rounds }: LoopRun): Formula => rounds[0]?.end.reach ?? smt.FALSE;
const differ = (a: Formula, b: Formula): Formula => smt.or(smt.and(a, smt.not(b)), smt.and(b, smt.not(a)));

function relationsOf(context: Context, x: Variable, y: Variable, entries: readonly [State, State]): Relation[] {
  const valuesIn = (a: State, b: State): [Value, Value] => [a.bindings.get(x) as Value, b.bindings.get(y) as Value];
  const areSame: Relation = (a, b) => areEqual(context, ...valuesIn(a, b), true);
  if (x.type.kind !== 'int' || y.type.kind !== 'int')
    return haveSameShape(x.type, y.type) || (isNumeric(x.type) && isNumeric(y.type)) ? [areSame] : [];
  const keeping =
    (combine: (a: Num, b: Num) => Num): Relation =>
    (a, b) =>
      exact.equal(combine(...(valuesIn(a, b) as [Num, Num])), combine(...(valuesIn(...entries) as [Num, Num])));
  return [keeping(exact.sub), keeping(exact.add)];
}

function candidatesFor(context: Context, a: Cut, b: Cut): Candidate[] {
  const entries = [entryOf(a), entryOf(b)] as const;
  const [own = [], other = []] = [a, b].map((each) =>
    assignedIn([each.loop]).filter((variable) => each.visits.every(({ bindings }) => bindings.has(variable))),
  );
  const [endOfA, endOfB] = [a.rounds[0]?.end, b.rounds[0]?.end];
  const failsAt = (relation: Relation, first: State, second: State): Formula => {
    const both = smt.and(first.reach, second.reach);
    return smt.and(both, smt.not(context.under(both, () => relation(first, second))));
  };
  const atHeads = smt.and(a.cut.head.reach, b.cut.head.reach);
  return own
    .flatMap((x) =>
      other.flatMap((y) =>
        relationsOf(context, x, y, entries).map((relation) => ({
          assumption: smt.implies(
            atHeads,
            context.under(atHeads, () => relation(a.cut.head, b.cut.head)),
          ),
          fails: smt.or(
            failsAt(relation, ...entries),
            endOfA && endOfB ? failsAt(relation, endOfA, endOfB) : smt.FALSE,
          ),
          isHard: !isScalar(x.type),
        })),
      ),
    )
    .slice(0, MAX_RELATIONS);
}

/** Pairs the loops in their order. Nothing, unless both versions have as many, nested alike. */
export function lockstepOf({ machine: { context, trail }, exits: [first] }: Run): Lockstep | undefined {
  const loops = trail.loops as Cut[];
  const [own, other] = [loops.slice(0, first?.loops), loops.slice(first?.loops)];
  if (own.length === 0 || own.length !== other.length || own.some(({ cut }, at) => cut.depth !== other[at]?.cut.depth))
    return undefined;
  const pairs = own.map((a, at) => [a, other[at] as Cut] as const);
  // Without this, a loop could seem to stop only because the invariants of one inside it were not assumed.
  const areAssumed = smt.and(...loops.map((each) => smt.implies(entryOf(each).reach, each.cut.isAssumed)));
  return {
    relations: pairs.flatMap(([a, b]) => candidatesFor(context, a, b)),
    paces: pairs.map(([a, b]) => ({
      assumption: smt.TRUE,
      fails: smt.and(areAssumed, a.cut.head.reach, b.cut.head.reach, differ(goesOn(a), goesOn(b))),
      isHard: true,
    })),
    startsAlone: smt.and(areAssumed, smt.or(...pairs.map(([a, b]) => differ(entryOf(a).reach, entryOf(b).reach)))),
  };
}
