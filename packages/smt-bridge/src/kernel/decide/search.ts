import { GiveUp, LIMITS } from '../limits.js';
import { eliminate } from './eliminate.js';
import type { Fact } from './facts.js';
import type { Formula, Formulas } from './formulas.js';
import type { Leaf, Row } from './linear.js';
import { flawOf } from './model.js';

/** What is assumed, each with a bit for every case split that it rests on. */
type Branch = Map<Formula, bigint>;

/** Adds what follows without a split. Returns the `why` of a contradiction, or else the open case that is highest. */
function propagate(branch: Branch, spend: (units: number) => void): bigint | Formula | undefined {
  for (;;) {
    const { size } = branch;
    let [next, height]: [Formula | undefined, number] = [undefined, -1];
    for (const [formula, why] of branch) {
      const against = branch.get(formula.not);
      if (against !== undefined) return why | against;
      spend(formula.kind === 'bound' ? 1 : 1 + formula.parts.length);
      if (formula.kind === 'all') for (const part of formula.parts) branch.set(part, branch.get(part) ?? why);
      if (formula.kind !== 'any' || formula.parts.some((part) => branch.has(part))) continue;
      const [first, second] = formula.parts.filter(({ not }) => !branch.has(not));
      if (second) {
        if (formula.height > height) [next, height] = [first, formula.height];
        continue;
      }
      const reasons = formula.parts.reduce((bits, { not }) => bits | (branch.get(not) ?? 0n), why);
      if (!first) return reasons;
      branch.set(first, reasons);
    }
    if (branch.size === size) return next;
  }
}

/** Whether the formulas have a model. Throws `GiveUp` when that takes more work than `limit`. */
export function isSatisfiable(formulas: Formula[], make: Formulas, limit: number): boolean {
  const start = make.budget.spent;
  const axioms = new Map<Leaf, Formula | undefined>();

  function spend(units: number): void {
    make.budget.spend(units);
    if (make.budget.spent - start > limit) throw new GiveUp();
  }

  function leavesOf(rows: Row[]): Set<Leaf> {
    const leaves = new Set(rows.flatMap((row) => [...row.keys()]));
    for (const { call } of leaves)
      for (const { row } of call?.args ?? []) {
        spend(row.size);
        for (const leaf of row.keys()) leaves.add(leaf);
      }
    for (const leaf of leaves) if (!axioms.has(leaf)) axioms.set(leaf, leaf.axiom?.());
    return leaves;
  }

  /** The splits that a refutation of the branch rests on, or undefined if it has a model. */
  function refute(branch: Branch, depth: number): bigint | undefined {
    if (depth > LIMITS.splits) throw new GiveUp();
    const open = propagate(branch, spend);
    if (typeof open === 'bigint') return open;
    const facts: Fact[] = [];
    for (const [formula, why] of branch)
      if (formula.kind === 'bound') facts.push({ row: formula.bound.row, isStrict: formula.bound.isStrict, why });
    const stages = eliminate(facts, spend);
    if (typeof stages === 'bigint') return stages;
    const leaves = leavesOf(facts.map(({ row }) => row));
    const missing = [...leaves].flatMap((leaf) => axioms.get(leaf) ?? []).filter((axiom) => !branch.has(axiom));
    // A rewrite changes the top of a term, so what is highest is looked into first.
    const due = missing.filter(({ height }) => !open || height > open.height);
    for (const axiom of due) branch.set(axiom, 0n);
    if (due.length > 0) return refute(branch, depth + 1);
    const flaw = open ? { split: open } : flawOf(stages, leaves, make, spend);
    if (!flaw) return undefined;
    if ('lemma' in flaw) return refute(branch.set(flaw.lemma, 0n), depth + 1);
    const bit = 1n << BigInt(depth);
    const why = refute(new Map(branch).set(flaw.split, bit), depth + 1);
    if (why === undefined || (why & bit) === 0n) return why;
    return refute(branch.set(flaw.split.not, why ^ bit), depth + 1);
  }

  return refute(new Map(formulas.map((formula) => [formula, 0n])), 0) === undefined;
}
