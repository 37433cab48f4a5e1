import type { Behavior, Field, Spec } from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import type { Expressions } from '@isl-lang/tristate-eval/internal';
import { type Hints, hintsOf } from './hints.js';
import { type Inputs, inputsOf } from './inputs.js';
import { TypeDrawer } from './types.js';

/** A behavior, with what it takes to draw its inputs. */
export interface Subject {
  behavior: Behavior;
  domain: string;
  fields: Map<string, Field>;
  hints: Hints;
  /** `borrows` is for code that has a state, or earlier results, to draw from. */
  inputs(borrows: boolean): Inputs;
}

/** A behavior that two specs import is there once. */
export function subjectsOf(specs: readonly Spec[], expressions: Expressions): Subject[] {
  const subjects = specs.flatMap((spec) => {
    const hints = hintsOf(spec);
    return spec.behaviors.map((behavior): Subject => {
      const input = coreOf(behavior.input);
      return {
        ...{ behavior, hints, domain: behavior.domain ?? spec.name },
        fields: input.kind === 'record' ? input.fields : new Map(),
        inputs: (borrows: boolean): Inputs =>
          inputsOf(behavior, spec, new TypeDrawer(hints, expressions, borrows), expressions),
      };
    });
  });
  return [
    ...new Map(
      subjects.map((subject) => [`${subject.behavior.span.file}:${subject.behavior.span.start}`, subject]),
    ).values(),
  ];
}
