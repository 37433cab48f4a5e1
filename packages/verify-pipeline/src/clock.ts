import { now } from '@isl-lang/evidence/internal';

export function elapsedSince(start: number): { startedAt: string; completedAt: string; durationMs: number } {
  const end = now();
  return {
    startedAt: new Date(start).toISOString(),
    completedAt: new Date(end).toISOString(),
    durationMs: end - start,
  };
}
