import { checkProof, type ProofCheck } from '../../src/kernel/check-proof.js';

export const DECLARATIONS = `(declare-const p Bool) (declare-const q Bool) (declare-const x Int) (declare-const y Int)
  (declare-const r Real) (declare-const s String) (declare-const a (Array Int Int)) (declare-fun f (Int) Int)
  (declare-const v (_ BitVec 8)) (declare-const d (_ FloatingPoint 11 53))`;

export function check(assertions: string[], proof: string, introduced = ''): ProofCheck {
  const script = `${DECLARATIONS} ${assertions.map((one) => `(assert ${one})`).join(' ')} (check-sat)`;
  return checkProof(script, `(${introduced} (proof ${proof}))`);
}

/** A refutation in which only the step from `premises` to `conclusion` is in doubt. */
export function step(rule: string, premises: string[], conclusion: string): ProofCheck {
  const denial = `(not ${conclusion})`;
  const doubted = `(${rule} ${premises.map((one) => `(asserted ${one})`).join(' ')} ${conclusion})`;
  return check([...premises, denial], `(unit-resolution ${doubted} (asserted ${denial}) false)`);
}

/** The reason, or else how many steps are trusted. */
export const outcome = (result: ProofCheck): string =>
  result.status === 'accepted' ? `${result.trusted} trusted` : `${result.status}: ${result.reason}`;

/** `follows`, `trusted` or `wrong` for a step that makes the claim. Any other outcome is given in full. */
export function verdict(claim: string, premises: string[] = []): string {
  const doubted = `(th-lemma ${premises.map((one) => `(asserted ${one})`).join(' ')} ${claim})`;
  const text = outcome(check([...premises, 'false'], `(mp ${doubted} (asserted false) false)`));
  if (/^rejected: the 'th-lemma' step at offset \d+ does not follow$/.test(text)) return 'wrong';
  return { '0 trusted': 'follows', '1 trusted': 'trusted' }[text] ?? text;
}

export const times = (count: number, part: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => part(at)).join(' ');
