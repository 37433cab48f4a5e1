const SPELLINGS: [number, string[]][] = [
  [1, ['ms', 'millisecond', 'milliseconds']],
  [1000, ['s', 'sec', 'secs', 'second', 'seconds']],
  [60_000, ['m', 'min', 'mins', 'minute', 'minutes']],
  [3_600_000, ['h', 'hr', 'hour', 'hours']],
  [86_400_000, ['d', 'day', 'days']],
  [604_800_000, ['w', 'week', 'weeks']],
];

/** Milliseconds by unit. Months and years are left out because they have no fixed length. */
export const DURATION_UNITS: ReadonlyMap<string, number> = new Map(
  SPELLINGS.flatMap(([ms, names]) => names.map((name): [string, number] => [name, ms])),
);
