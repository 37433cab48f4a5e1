import type { Site } from './program.js';

/** Thrown at whatever is not modelled exactly. `construct` is a noun phrase, such as "a decorator". */
export class Unsupported extends Error {
  constructor(
    readonly construct: string,
    readonly site?: Site,
    readonly suggestion?: string,
  ) {
    super(construct);
  }
}

/** Runs `lower`, and gives `site` to a refusal that has none yet. */
export function at<Result>(site: Site, lower: () => Result): Result {
  try {
    return lower();
  } catch (thrown) {
    throw thrown instanceof Unsupported && !thrown.site
      ? new Unsupported(thrown.construct, site, thrown.suggestion)
      : thrown;
  }
}

/** Nothing, for what is outside the subset. */
export function ifSupported<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (thrown) {
    if (thrown instanceof Unsupported) return undefined;
    throw thrown;
  }
}
