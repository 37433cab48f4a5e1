import type { Effort } from '@isl-lang/input-gen/internal/values';

export interface SearchOptions {
  /** The same seed draws the same inputs. Default: 1. */
  seed?: number;
  /** How many inputs to draw for each function. Default: 2000. */
  runs?: number;
}

/** A search that meets many slow calls ends sooner. */
const MS_PER_RUN = 3;

export function effortOf({ seed = 1, runs = 2000 }: SearchOptions): Effort {
  return { seed, runs, milliseconds: Math.max(runs, 1000) * MS_PER_RUN };
}
