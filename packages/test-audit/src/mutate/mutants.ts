import { createHash } from 'node:crypto';
import { type Position, positionsIn } from '@isl-lang/source-syntax';
import { findFaults, type PlacedFault } from './faults/find.js';
import type { Source } from './sources.js';

export interface Mutant extends PlacedFault, Position {
  source: Source;
}

export function mutantsOf(source: Source): Mutant[] {
  const positionOf = positionsIn(source.text);
  return findFaults(source.program, source.text).map((fault) => ({ ...fault, ...positionOf(fault.start), source }));
}

/** An order whose every beginning is spread over the files, and over each file. It is the same in every run. */
export function spread(mutants: readonly Mutant[]): Mutant[] {
  const lotOf = ({ source, start, shown }: Mutant): number =>
    createHash('sha256').update(`${source.file} ${start} ${shown}`).digest().readUInt32BE();
  const taken = new Map<Source, number>();
  const turnOf = ({ source }: Mutant): number => {
    const turn = taken.get(source) ?? 0;
    taken.set(source, turn + 1);
    return turn;
  };
  return mutants
    .map((mutant) => ({ mutant, lot: lotOf(mutant) }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ mutant }) => ({ mutant, turn: turnOf(mutant) }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ mutant }) => mutant);
}
