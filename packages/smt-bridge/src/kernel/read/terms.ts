import { type Budget, LIMITS, unchecked } from '../limits.js';

/** Equal sorts are one object. */
export interface Sort {
  name: string;
  index?: Sort;
  element?: Sort;
}

export const BOOL: Sort = { name: 'Bool' };
export const INT: Sort = { name: 'Int' };
export const REAL: Sort = { name: 'Real' };
export const STRING: Sort = { name: 'String' };
/** The result of an operator that the kernel does not know. */
export const UNKNOWN: Sort = { name: '?' };

/**
 * Equal terms are one object. `op` is a built-in's name only if the application is well sorted. Every other `op`
 * starts with its kind and a space, so no symbol can pass for a built-in or for a symbol of another kind.
 */
export interface Term {
  id: number;
  op: string;
  args: Term[];
  sort: Sort;
  height: number;
}

/** Text that makes no sense, as opposed to text that the kernel does not support. */
export class Malformed {
  constructor(readonly reason: string) {}
}

export function malformed(reason: string): never {
  throw new Malformed(reason);
}

const isNumeric = (sort: Sort): boolean => sort === INT || sort === REAL;
export const isScalar = (sort: Sort): boolean => sort === BOOL || isNumeric(sort);

export class Terms {
  private readonly known = new Map<string, Term>();

  constructor(readonly budget: Budget) {}

  make(op: string, args: Term[], sort: Sort): Term {
    let key = '';
    let height = 0;
    for (const arg of args) {
      key += `${arg.id},`;
      height = Math.max(height, arg.height + 1);
    }
    key += `|${sort.name}|${op}`;
    this.budget.spend(1 + (key.length >> 3));
    if (height > LIMITS.depth) unchecked(`a term nests deeper than ${LIMITS.depth} levels`);
    const known = this.known.get(key);
    if (known) return known;
    this.budget.keep();
    const term = { id: this.known.size, op, args, sort, height };
    this.known.set(key, term);
    return term;
  }

  /** Undefined unless the terms have these sorts, once integers are made real where a real is due. */
  fit(args: Term[], sorts: (Sort | undefined)[]): Term[] | undefined {
    const fitted = args.map((arg, at) =>
      arg.sort === INT && sorts[at] === REAL ? this.make('to_real', [arg], REAL) : arg,
    );
    return args.length === sorts.length && fitted.every((arg, at) => arg.sort === sorts[at]) ? fitted : undefined;
  }
}
