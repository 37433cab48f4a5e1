import { type JsonObject, TRACE_VERSION } from '@isl-lang/evidence/internal/values';
import { beginFlight, endFlight, hasCompany } from './flights.js';
import { snapshotInput } from './input.js';
import { muted } from './mute.js';
import type { Subject } from './options.js';
import { type Outcome, snapshotOutcome } from './outcome.js';
import { type Flight, type Settled, shared } from './shared.js';
import { readState, type StateReading } from './state.js';
import { currentTestName, currentTime } from './surroundings.js';
import { isPlainPromise } from './thenables.js';

/** The snapshots of one call, from its start until its line is written. */
export class Recording {
  readonly flight: Flight = beginFlight();
  private readonly test = currentTestName();
  private before: StateReading = {};
  private input: JsonObject | undefined;
  private outcome: Outcome | undefined;
  private startedAt: string | undefined;
  private endedAt: string | undefined;

  constructor(
    private readonly subject: Subject,
    private readonly args: unknown[],
  ) {}

  readState(): StateReading | Promise<StateReading> {
    return muted(() => readState(this.subject, this.args));
  }

  start(before: StateReading): void {
    this.before = before;
    this.input = muted(() => snapshotInput(this.subject.options, this.args));
    this.startedAt = currentTime();
  }

  /** Returns a promise if the state is async; the line is written when that resolves. */
  finish(settled: Settled): undefined | Promise<void> {
    this.endedAt = currentTime();
    this.outcome = muted(() => snapshotOutcome(this.subject.options, settled));
    const after = this.before.problem || hasCompany(this.flight) ? {} : this.readState();
    if (!isPlainPromise(after)) return void this.write(after);
    // A call that begins while the rows are being read can tear the snapshot.
    const { flightsBegun } = shared();
    return after.then((reading) => this.write(shared().flightsBegun === flightsBegun ? reading : {}));
  }

  private write(after: StateReading): void {
    const { subject, flight, input, outcome } = this;
    endFlight(flight);
    if (!input || !outcome) {
      subject.folder.markUnrecorded(subject.behavior, input ? 'error' : 'input');
      return;
    }
    const stateError = this.before.problem ?? after.problem;
    subject.folder.append({
      v: TRACE_VERSION,
      behavior: subject.behavior,
      domain: subject.options.domain,
      input,
      ...outcome,
      before: flight.overlapped || stateError ? undefined : this.before.rows,
      after: after.rows,
      overlapped: flight.overlapped || undefined,
      stateError,
      logs: flight.logs,
      logSink: shared().hasLogSink || undefined,
      startedAt: this.startedAt,
      endedAt: this.endedAt,
      test: this.test,
    });
  }
}
