/** Sizes and counts, never times, so that every machine gives one answer. */
export const LIMITS = {
  characters: 4_000_000,
  depth: 600,
  parentheses: 100_000,
  bits: 4096,
  work: 10_000_000,
  workPerStep: 400_000,
  workPerAttempt: 20_000,
  splits: 400,
} as const;

/** Ends the whole check. */
export class Stop {
  constructor(
    readonly status: 'rejected' | 'unchecked',
    readonly reason: string,
  ) {}
}

/** Ends one search, which has then shown nothing. */
export class GiveUp {}

export function unchecked(reason: string): never {
  throw new Stop('unchecked', reason);
}

export function reject(reason: string): never {
  throw new Stop('rejected', reason);
}

export class Budget {
  spent = 0;

  spend(units: number): void {
    this.spent += units;
    if (this.spent > LIMITS.work) unchecked(`checking takes more than ${LIMITS.work} units of work`);
  }

  /** Pays for an object that lives until the check ends, so that the limit on work also limits memory. */
  keep(): void {
    this.spend(40);
  }
}
