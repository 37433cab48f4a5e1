import type { Formula, Term } from '@isl-lang/smt-bridge';
import type { Context } from './context.js';
import { orderOfRoundings } from './floats/rounding.js';

/** The assertions, and the facts about every term that they or the `wanted` terms depend on. */
export function withFacts(context: Context, assertions: readonly Formula[], wanted: readonly Term[] = []): Formula[] {
  const all = new Set(assertions);
  const seen = new Set<Term>([...assertions, ...wanted]);
  for (const term of seen) {
    for (const arg of term.args) seen.add(arg);
    for (const fact of context.facts.get(term) ?? []) {
      all.add(fact);
      seen.add(fact);
    }
  }
  const doubles = [...context.doubles].filter(
    ([term]) => seen.has(term) || !(term.declaration || term.args.length > 0),
  );
  const distinct = new Map(doubles.map((pair) => [pair[0].args.length > 0 ? pair[0] : pair[0].head, pair]));
  return [...all, ...orderOfRoundings([...distinct.values()])];
}
