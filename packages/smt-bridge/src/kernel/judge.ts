import { type Formula, Formulas } from './decide/formulas.js';
import { Meaning } from './decide/meaning.js';
import { MergingFormulas } from './decide/merging.js';
import { isSatisfiable } from './decide/search.js';
import type { Definitions } from './definitions.js';
import { GiveUp, LIMITS } from './limits.js';
import { applyOperator } from './read/signatures.js';
import { BOOL, isScalar, type Term, type Terms } from './read/terms.js';
import { followsByEquality } from './shortcuts.js';

/** `wrong` means that there is a counterexample, and `trusted` that neither it nor a proof was found. */
export type Verdict = 'follows' | 'wrong' | 'trusted';

/** Undefined if the search gives up. */
function canFail(premises: Term[], conclusion: Term, meaning: Meaning, limit: number): boolean | undefined {
  try {
    const denial = [...premises.map((premise) => meaning.truth(premise)), meaning.truth(conclusion).not];
    return isSatisfiable(denial, meaning.make, limit);
  } catch (error) {
    if (error instanceof GiveUp) return undefined;
    throw error;
  }
}

export class Judge {
  private readonly meaning: Meaning;
  /** Costs more to build, so it is kept for the steps that are hard without it. */
  private readonly merging: Meaning;
  private readonly exact = new Map<Term, boolean>();

  constructor(
    private readonly terms: Terms,
    private readonly definitions: Definitions,
  ) {
    const select = (array: Term, index: Term): Term => applyOperator(terms, 'select', [array, index]);
    this.meaning = new Meaning(new Formulas(terms.budget), definitions, select);
    this.merging = new Meaning(new MergingFormulas(terms.budget), definitions, select);
  }

  entails(premises: Term[], conclusion: Term): Verdict {
    this.terms.budget.spend(premises.length + (conclusion.args[0]?.args.length ?? 0));
    if (followsByEquality(premises, conclusion)) return 'follows';
    const all = [...premises, conclusion];
    if (all.some(({ sort }) => sort !== BOOL)) return 'trusted';
    const hasCounterexample =
      canFail(premises, conclusion, this.meaning, LIMITS.workPerAttempt) ??
      canFail(premises, conclusion, this.merging, LIMITS.workPerStep);
    if (hasCounterexample === false) return 'follows';
    return hasCounterexample && all.every((term) => this.isExact(term)) ? 'wrong' : 'trusted';
  }

  /** Terms with one normal form are equivalent. */
  normalForm(term: Term): Formula | Term {
    try {
      return term.sort === BOOL ? this.meaning.truth(term) : term;
    } catch (error) {
      if (error instanceof GiveUp) return term;
      throw error;
    }
  }

  /** Whether the term's meaning leaves nothing out, so that a model of the one is a model of the other. */
  isExact(term: Term): boolean {
    const known = this.exact.get(term);
    if (known !== undefined) return known;
    const definition = this.definitions.get(term);
    const isExact = definition
      ? !definition.isGuess && this.isExact(definition.body)
      : this.isKnown(term) && term.args.every((arg) => this.isExact(arg));
    this.exact.set(term, isExact);
    return isExact;
  }

  private isKnown({ op, args, sort }: Term): boolean {
    if (op === '*') return args.filter((arg) => !isLiteral(arg)).length < 2;
    if (op === '/' || op === 'div' || op === 'mod') return args.slice(1).every(isNonZero);
    if (op === 'select' || op === 'store')
      return args.slice(1).every((arg) => isScalar(arg.sort)) && (op === 'store' || isScalar(sort));
    if (op === 'ite') return true;
    const isPlain = !op.includes(' ') || op.startsWith('number ') || op.startsWith('declared ');
    return isPlain && args.every((arg) => isScalar(arg.sort));
  }
}

function isLiteral({ op, args, height }: Term): boolean {
  const isUnary = args.length === 1 && (op === '-' || op === 'to_real');
  return (
    op.startsWith('number ') || (height < 4 && (isUnary || (op === '/' && args.length === 2)) && args.every(isLiteral))
  );
}

const isNonZero = (term: Term): boolean =>
  isLiteral(term) && (/[1-9]/.test(term.op) || (term.height > 0 && term.args.every(isNonZero)));
