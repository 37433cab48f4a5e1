import { type Effort, InputSearch, type Shape, shrink, type Value } from '@isl-lang/input-gen/internal/values';
import { type Directive, directivesIn } from '../contract/directives.js';
import { PROPERTIES } from '../contract/properties.js';
import type { Unit } from '../ir/program.js';
import type { Dialect, SourceFile } from '../language.js';
import { type Breach, type Call, Inspector } from './breaches.js';
import { Claims } from './claims.js';
import { Judge } from './likeness.js';
import { keywordsOf } from './runtime.js';
import { argumentList, argumentsIn, spaceOf } from './space.js';
import { SEARCHING, type Stage } from './stage.js';
import { steadyBehaviour } from './steady.js';

export interface Refutation {
  breaches: Breach[];
  /** On how many inputs the function ended. */
  tried: number;
}

export interface Suspect {
  unit: Unit;
  source: SourceFile;
  dialect: Dialect;
  /** Whether this directive or, without one, the safety clause is still open. */
  isOpen(directive?: Directive): boolean;
}

const SHRINKING_MS = 2000;
const MAX_FALSE_LEADS = 3;

/** Looks for calls of the real function that break its directives. Finding none proves nothing. */
export function refute({ unit, source, dialect, isOpen }: Suspect, stage: Stage, effort: Effort): Promise<Refutation> {
  return stage.with(unit, SEARCHING, async (caller): Promise<Refutation> => {
    const found: Refutation = { breaches: [], tried: 0 };
    const callable = await caller.describe();
    const space =
      typeof callable !== 'string' &&
      spaceOf({ versions: [{ unit, callable, fileText: source.text }], calls: [], dialect });
    if (!space || 'reason' in space) return found;
    stage.keywords.set(unit, keywordsOf(callable));
    const inspector = new Inspector(unit, callable, new Claims(unit, callable, dialect), stage.runtime, dialect);
    // A property is about several calls, and takes the arguments of the second from a second list.
    const lists = directivesIn(unit.comments).some((each) => PROPERTIES.includes(each.name) && isOpen(each)) ? 2 : 1;
    const shape: Shape = { kind: 'row', container: 'list', items: Array(lists).fill(space.shape) };
    const placeOf = ({ directive }: Breach): number | undefined => directive?.site.start;
    const breachesOn = (input: Value, call: Call = (args) => caller.call(args)): Promise<Breach[] | undefined> => {
      const [args = [], others] = argumentsIn(input).map(argumentsIn);
      return inspector.breachesOf(args, others, call);
    };
    const judge = new Judge(!dialect.numbersAreFloats);
    const inputs = new InputSearch(
      { ...space, shape, examples: space.examples.map((each) => argumentList(Array(lists).fill(each))) },
      effort,
    );
    let falseLeads = 0;
    for (const input of inputs) {
      const breaches = await breachesOn(input);
      if (!breaches) continue;
      found.tried++;
      inputs.keep(input);
      for (const breach of breaches.filter(
        (each) => isOpen(each.directive) && !found.breaches.map(placeOf).includes(placeOf(each)),
      )) {
        const isSame = (other: Breach): boolean => placeOf(other) === placeOf(breach);
        const plainest = await shrink(
          input,
          shape,
          async (each) => (await breachesOn(each))?.some(isSame) === true,
          SHRINKING_MS,
        );
        const confirmed = (await breachesOn(plainest.input, (args) => steadyBehaviour(stage, unit, args, judge)))?.find(
          isSame,
        );
        if (confirmed) found.breaches.push(confirmed);
        else falseLeads++;
      }
      if (falseLeads >= MAX_FALSE_LEADS) break;
    }
    return found;
  });
}
