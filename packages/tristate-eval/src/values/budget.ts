/** Thrown out of an evaluation that has used up its time. */
export class OutOfTime extends Error {}

const STEPS_BETWEEN_CLOCK_READS = 20_000;

/** The time that one clause may take on one call. Most evaluations end before the clock is ever read. */
export class Budget {
  private limitMs = 0;
  private steps = 0;
  private deadline = 0;

  start(limitMs: number): void {
    this.limitMs = limitMs;
    this.steps = 0;
    this.deadline = 0;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps >= STEPS_BETWEEN_CLOCK_READS) this.remainingMs();
  }

  remainingMs(): number {
    const now = performance.now();
    this.steps = 0;
    this.deadline ||= now + this.limitMs;
    if (now > this.deadline) throw new OutOfTime();
    return Math.max(1, Math.ceil(this.deadline - now));
  }
}
