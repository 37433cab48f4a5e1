import type { Json, JsonObject, State } from '@isl-lang/evidence';
import { isJsonObject } from '@isl-lang/evidence/internal/values';
import { isSame } from './apply-change.js';

/** A `handler_call` that has not returned yet. */
export interface OpenCall {
  eventNumber: number;
  behavior: string;
  input: JsonObject;
  correlationId: string | undefined;
  startedAt: string | undefined;
  before: State | undefined;
  overlapped: boolean;
}

/** Pairs returns with calls, and tells calls that nest from calls that interleave. */
export class OpenCalls {
  /** Oldest first. */
  readonly calls: OpenCall[] = [];

  open(call: OpenCall): void {
    for (const other of this.calls) {
      // Two correlation ids are two requests, even if one lies within the other.
      if (call.correlationId && other.correlationId && call.correlationId !== other.correlationId) {
        other.overlapped = call.overlapped = true;
      }
    }
    this.calls.push(call);
  }

  /** Among the calls of one handler, prefers the same correlation id, then the same inputs, then the latest. */
  close(behavior: string, correlationId: string | undefined, inputs: Json | undefined): OpenCall | undefined {
    const named = this.calls.filter((call) => call.behavior === behavior);
    const correlated = named.filter((call) => call.correlationId === correlationId);
    const candidates = correlated.length > 0 ? correlated : named;
    const tellsApart = candidates.length > 1 && isJsonObject(inputs) && Object.keys(inputs).length > 0;
    const call = (tellsApart && candidates.findLast(({ input }) => isSame(input, inputs))) || candidates.at(-1);
    if (!call) return undefined;
    const index = this.calls.lastIndexOf(call);
    if (index < this.calls.length - 1) for (const outliving of this.calls.slice(index)) outliving.overlapped = true;
    this.calls.splice(index, 1);
    return call;
  }

  /** True if a call that `closed` may have raced with is still open. */
  hasRivalOf(closed: OpenCall): boolean {
    return closed.overlapped && this.calls.some((call) => call.overlapped);
  }
}
