import type { Term } from './read/terms.js';

const sidesOf = ({ op, args }: Term): [Term, Term] | undefined =>
  op === '=' && args.length === 2 ? (args as [Term, Term]) : undefined;

/** Whether the conclusion follows by the laws of equality alone, whatever the terms mean. */
export function followsByEquality(premises: Term[], conclusion: Term): boolean {
  const parents = new Map<Term, Term>();
  function find(term: Term): Term {
    let root = term;
    for (let up = parents.get(root); up; up = parents.get(root)) {
      parents.set(root, parents.get(up) ?? up);
      root = parents.get(root) as Term;
    }
    return root;
  }
  for (const premise of premises) {
    const [a, b] = sidesOf(premise)?.map(find) ?? [];
    if (a && b && a !== b) parents.set(a, b);
  }
  if (premises.some((premise) => find(premise) === find(conclusion))) return true;
  const [a, b] = sidesOf(conclusion) ?? [];
  if (!a || !b) return false;
  const isCongruent = a.op === b.op && a.args.length === b.args.length;
  return find(a) === find(b) || (isCongruent && a.args.every((arg, at) => find(arg) === find(b.args[at] as Term)));
}
