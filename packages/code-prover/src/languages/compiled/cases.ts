import { compare, conditional, literal } from '../../ir/build.js';
import type { Expr } from '../../ir/program.js';
import type { Flow } from './flow.js';

export interface Case {
  /** The default has none. */
  test?: Expr;
  /** Unless it breaks, the next case follows. */
  lower(): void;
}

/** A `switch` that starts at the first case whose test holds. */
export function lowerCases(flow: Flow, cases: readonly Case[], name?: string): void {
  const fallback = cases.findIndex(({ test }) => !test);
  const otherwise = literal(BigInt(fallback < 0 ? cases.length : fallback));
  const first = flow.keep(
    cases.reduceRight(
      (later, { test }, at) => (test ? conditional(test, literal(BigInt(at)), later) : later),
      otherwise,
    ),
    'case',
  );
  flow.block('switch', name, () => {
    for (const [at, { lower }] of cases.entries()) flow.branch(compare('<=', first, literal(BigInt(at))), lower);
  });
}
