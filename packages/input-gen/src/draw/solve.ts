import type { Json, JsonObject } from '@isl-lang/evidence';
import { isJsonObject, isTagged } from '@isl-lang/evidence/internal/values';
import type { Spec } from '@isl-lang/isl-parser';
import type { SolverOptions } from '@isl-lang/smt-bridge';
import type { UserFunction } from '@isl-lang/tristate-eval';
import { Expressions } from '@isl-lang/tristate-eval/internal';
import { plainName } from './pool.js';
import { subjectsOf } from './subjects.js';

const INPUTS_PER_GOAL = 4;

/** Leaves to be drawn what the solver only describes, and the secrets, which it would make too plain to search for. */
function usable(value: Json, guarded: ReadonlySet<string>): Json | undefined {
  if (isTagged(value)) return undefined;
  if (Array.isArray(value)) return value.map((item) => usable(item, guarded)).filter((item) => item !== undefined);
  if (!isJsonObject(value)) return value;
  const fields = Object.entries(value).map(([name, field]) => [
    name,
    guarded.has(plainName(name)) ? undefined : usable(field, guarded),
  ]);
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
}

/** By behavior, inputs for the goals that drawing hardly ever meets. Without such a goal, no solver is loaded. */
export async function solveStarvedGoals(
  specs: readonly Spec[],
  functions: Readonly<Record<string, UserFunction>>,
  options: SolverOptions,
): Promise<Record<string, JsonObject[]>> {
  const starved = subjectsOf(specs, new Expressions(specs, functions)).flatMap((subject) =>
    subject.inputs(false).starved.map((goal) => ({ ...subject, goal })),
  );
  if (starved.length === 0) return {};
  const { createSolver } = await import('@isl-lang/smt-bridge');
  const { findInputs } = await import('@isl-lang/smt-bridge/internal');
  const solver = createSolver(options);
  const solved = new Map<string, JsonObject[]>();
  try {
    for (const { behavior, hints, goal } of starved) {
      const inputs = (await findInputs(behavior, goal, INPUTS_PER_GOAL, solver)).map((input) =>
        usable(input, hints.guarded),
      );
      const all = [...(solved.get(behavior.name) ?? []), ...inputs.filter(isJsonObject)];
      const distinct = new Map(
        all.filter((input) => Object.keys(input).length > 0).map((input) => [JSON.stringify(input), input]),
      );
      if (distinct.size > 0) solved.set(behavior.name, [...distinct.values()]);
    }
  } finally {
    await solver.close();
  }
  return Object.fromEntries(solved);
}
