import { definitionsOf } from './definitions.js';
import { Judge, type Verdict } from './judge.js';
import { Budget, reject, Stop } from './limits.js';
import { readProof, type Step } from './read/proof.js';
import { readScript } from './read/script.js';
import { applyOperator } from './read/signatures.js';
import { Symbols } from './read/symbols.js';
import { TermReader } from './read/term-reader.js';
import { Malformed, type Term, Terms } from './read/terms.js';

export const OPEN_HYPOTHESIS = 'the proof leaves a hypothesis open';

export type ProofCheck =
  | { status: 'accepted'; steps: number; trusted: number }
  | { status: 'rejected'; reason: string }
  | { status: 'unchecked'; reason: string };

/**
 * The rules whose conclusion is a consequence of their premises. That is what is checked, and not their form.
 * Any other rule may only preserve satisfiability, so a counterexample to it shows nothing.
 */
const CONSEQUENCES = new Set(
  `true-axiom mp mp~ refl symm trans trans* monotonicity commutativity distributivity and-elim not-or-elim rewrite
   rewrite* unit-resolution iff-true iff-false iff~ def-axiom intro-def apply-def nnf-pos nnf-neg th-lemma`.split(
    /\s+/,
  ),
);

function reading<T>(what: string, status: Stop['status'], read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof Malformed ? new Stop(status, `the ${what} cannot be read: ${error.reason}`) : error;
  }
}

function countTrusted(assertions: Term[], steps: Step[], terms: Terms): number {
  const judge = new Judge(terms, definitionsOf(steps, terms));
  const literally = new Set(assertions);
  let normalForms: Set<unknown> | undefined;
  const hypotheses = new Map<Step, Set<Term>>();

  /** Z3 respells an assertion as it reads it, so an equivalent one will do. */
  function asserted(premise: Term): Verdict {
    if (literally.has(premise)) return 'follows';
    normalForms ??= new Set(assertions.map((assertion) => judge.normalForm(assertion)));
    if (normalForms.has(judge.normalForm(premise))) return 'follows';
    terms.budget.spend(assertions.length);
    // With unsat cores on, a named assertion is given as its name, and as an implication from the name.
    if (premise.op === '=>' && judge.entails([], premise) === 'follows') return 'follows';
    let verdict: Verdict = 'wrong';
    for (const assertion of assertions) {
      if (judge.isExact(assertion) !== judge.isExact(premise)) continue;
      const both = [judge.entails([assertion], premise), judge.entails([premise], assertion)];
      if (both.every((one) => one === 'follows')) return 'follows';
      if (!both.includes('wrong')) verdict = 'trusted';
    }
    return verdict;
  }

  /** The conclusion holds if any of the hypotheses fails, and also if the premises, which they give, hold. */
  function lemma(premises: Term[], open: Set<Term>, conclusion: Term): Verdict {
    const failures = [...open].map((hypothesis) => applyOperator(terms, 'not', [hypothesis]));
    const verdicts = [premises, ...failures.map((failure) => [failure])].map((from) => judge.entails(from, conclusion));
    if (verdicts.includes('wrong')) return 'wrong';
    return verdicts.every((one) => one === 'follows') ? 'follows' : 'trusted';
  }

  let trusted = 0;
  for (const step of steps) {
    const { rule, conclusion, offset } = step;
    const premises = step.premises.map((premise) => premise.conclusion);
    const open = new Set<Term>(rule === 'hypothesis' ? [conclusion] : []);
    for (const premise of step.premises)
      for (const hypothesis of hypotheses.get(premise) ?? []) {
        terms.budget.spend(2);
        open.add(hypothesis);
      }
    let verdict: Verdict = 'trusted';
    if (rule === 'hypothesis') verdict = 'follows';
    else if (rule === 'asserted') verdict = asserted(conclusion);
    else if (rule === 'lemma') verdict = lemma(premises, open, conclusion);
    else if (CONSEQUENCES.has(rule)) verdict = judge.entails(premises, conclusion);
    else if (judge.entails(premises, conclusion) === 'follows') verdict = 'follows';
    if (verdict === 'wrong')
      reject(
        `the '${rule}' step at offset ${offset} ${rule === 'asserted' ? 'is no assertion of the script' : 'does not follow'}`,
      );
    if (verdict !== 'follows') trusted++;
    if (rule !== 'lemma' && open.size > 0) hypotheses.set(step, open);
  }
  const root = steps.at(-1) as Step;
  if (root.conclusion.op !== 'false') reject('the proof does not end in false');
  // Z3 4.8 may not discharge a hypothesis that is true anyway.
  for (const hypothesis of hypotheses.get(root) ?? [])
    if (judge.entails([], hypothesis) !== 'follows') reject(OPEN_HYPOTHESIS);
  return trusted;
}

/** Checks the output of Z3's `(get-proof)`. Accepted with `trusted: 0`, the script is unsatisfiable. Never throws. */
export function checkProof(script: string, proof: string): ProofCheck {
  try {
    const terms = new Terms(new Budget());
    const reader = new TermReader(new Symbols(terms));
    const assertions = reading('script', 'unchecked', () => readScript(script, reader));
    const steps = reading('proof', 'rejected', () => readProof(proof, reader));
    const trusted = reading('proof', 'rejected', () => countTrusted(assertions, steps, terms));
    return { status: 'accepted', steps: steps.length, trusted };
  } catch (error) {
    if (error instanceof Stop) return { status: error.status, reason: error.reason };
    return { status: 'unchecked', reason: `the kernel could not finish: ${String(error)}` };
  }
}
