import type { Citation, FoldSummary, TallySummary } from './summary.js';

/** Trace files are read in the order of their names. */
function earlier<Cited extends Citation>(a: Cited | undefined, b: Cited | undefined): Cited | undefined {
  if (!a || !b) return a ?? b;
  return b.file < a.file || (b.file === a.file && b.position < a.position) ? b : a;
}

function sumByName(entries: readonly (readonly [string, number])[]): [string, number][] {
  const sums = new Map<string, number>();
  for (const [name, count] of entries) sums.set(name, (sums.get(name) ?? 0) + count);
  return [...sums];
}

function joinTallies(a: TallySummary, b: TallySummary): TallySummary {
  return {
    ...a,
    applied: a.applied + b.applied,
    held: a.held + b.held,
    violated: a.violated + b.violated,
    unknown: a.unknown + b.unknown,
    unrecorded: a.unrecorded + b.unrecorded,
    heldInSilence: sumByName([...a.heldInSilence, ...b.heldInSilence]),
    firstHeld: earlier(a.firstHeld, b.firstHeld),
    firstViolation: earlier(a.firstViolation, b.firstViolation),
    firstUnknown: earlier(a.firstUnknown, b.firstUnknown),
  };
}

/** The summary of the calls of both. They must be about the same clauses, in the same order. */
export function joinFolds(a: FoldSummary, b: FoldSummary): FoldSummary {
  const strays = [...a.strays, ...b.strays];
  return {
    files: a.files,
    tallies: a.tallies.map((tally, index) => joinTallies(tally, b.tallies[index] as TallySummary)),
    calledBehaviors: [...new Set([...a.calledBehaviors, ...b.calledBehaviors])],
    loggingBehaviors: [...new Set([...a.loggingBehaviors, ...b.loggingBehaviors])],
    strays: sumByName(strays.map(({ name, count }) => [name, count])).map(([name, count]) => ({
      ...strays.find((stray) => stray.name === name),
      name,
      count,
    })),
  };
}
