import { lacks } from '../../../../tooling/support/tools.js';
import type { SolverOptions } from '../../src/index.js';

export const SOLVERS: { name: string; options: SolverOptions; isMissing: boolean }[] = [
  { name: 'the built-in Z3', options: {}, isMissing: false },
  { name: 'native z3', options: { solverPath: 'z3' }, isMissing: lacks('z3') },
  { name: 'cvc5', options: { solver: 'cvc5' }, isMissing: lacks('cvc5') },
];

/** Unsatisfiable, and far beyond any solver: 16 pigeons in 15 holes. */
export function pigeons(): string {
  const birds = Array.from({ length: 16 }, (_, bird) => Array.from({ length: 15 }, (_, hole) => `p${bird}h${hole}`));
  const clashes = birds.flatMap((holes, bird) =>
    birds.slice(0, bird).flatMap((other) => holes.map((name, hole) => `(assert (not (and ${name} ${other[hole]})))`)),
  );
  const declarations = birds.flat().map((name) => `(declare-const ${name} Bool)`);
  return [...declarations, ...birds.map((holes) => `(assert (or ${holes.join(' ')}))`), ...clashes, '(check-sat)'].join(
    '\n',
  );
}
