const NO_CALLS = { applied: 0, held: 0, violated: 0, unknown: 0, unrecorded: 0, heldInSilence: [] };

/** What some calls say about a postcondition of Pay. */
export function tally(counts = {}, clause = {}) {
  return {
    clause: { clauseId: 'c', type: 'postcondition', behavior: 'Pay', expression: 'paid', ...clause },
    ...NO_CALLS,
    ...counts,
  };
}

export function foldOf(tallies, rest = {}) {
  return { files: ['a.isl'], tallies, calledBehaviors: ['Pay'], loggingBehaviors: [], strays: [], ...rest };
}
