import type { Type } from '@isl-lang/isl-parser';
import type { Budget } from '../values/budget.js';
import type { Value } from '../values/value.js';

export interface Site {
  budget: Budget;
  /** The declared type of the items of the first argument, or of its keys if it is a map. */
  itemType?: Type;
}

/** No argument is unknown. Returns nothing if the function does not apply to such arguments. */
export type LibraryFunction = (site: Site, ...args: Value[]) => Value | undefined;
