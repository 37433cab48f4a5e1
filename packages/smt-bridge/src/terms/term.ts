import { type BoolSort, printSort, type Sort } from './sorts.js';

/** A name that the solver may give any value or, with `parameters`, any function. */
export interface Declaration {
  readonly name: string;
  readonly parameters: readonly Sort[];
  readonly sort: Sort;
}

/** Made only by the factories, which check sorts. A term that is used twice is printed once. */
export interface Term<S extends Sort = Sort> {
  readonly sort: S;
  /** SMT-LIB text: an operator, a literal, or the escaped name of a declaration. */
  readonly head: string;
  readonly args: readonly Term[];
  readonly declaration?: Declaration;
  /** The variables of a quantifier, whose one argument is its body. */
  readonly binds?: readonly Term[];
}

export type Formula = Term<BoolSort>;

export function apply<S extends Sort>(sort: S, head: string, ...args: Term[]): Term<S> {
  return { sort, head, args };
}

/** Types cannot tell widths apart, and JavaScript callers have none. Returns the sort that all of them have. */
export function sortOf<S extends Sort>(operator: string, terms: readonly Term<S>[], ...kinds: Sort['kind'][]): S {
  const [{ sort }] = terms as [Term<S>];
  const isSame = terms.every((term) => term.sort === sort || printSort(term.sort) === printSort(sort));
  if (isSame && (kinds.length === 0 || kinds.includes(sort.kind))) return sort;
  throw new TypeError(`${operator} cannot be applied to ${terms.map((term) => printSort(term.sort)).join(' and ')}`);
}

/** An operator on two terms of one sort, which is also that of the result. */
export function closed<S extends Sort>(head: string, ...kinds: S['kind'][]): (a: Term<S>, b: Term<S>) => Term<S> {
  return (a: Term<S>, b: Term<S>): Term<S> => apply(sortOf(head, [a, b], ...kinds), head, a, b);
}

/** An operator on terms of one sort, with a result of another. */
export function giving<Result extends Sort, Args extends Term[]>(
  result: Result,
  head: string,
  ...kinds: Args[number]['sort']['kind'][]
): (...args: Args) => Term<Result> {
  return (...args: Args): Term<Result> => {
    sortOf(head, args, ...kinds);
    return apply(result, head, ...args);
  };
}
