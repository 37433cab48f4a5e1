import type { Call, State } from '@isl-lang/evidence';
import { isJsonObject, isTagged, type Json, type JsonObject, TRACE_VERSION } from '@isl-lang/evidence/internal/values';
import type { Problem } from '../reader/problems.js';
import { applyChange, contradicts } from './apply-change.js';
import { outcomeOf, type StateChange, stateChangeOf, textOf, timeOf } from './event.js';
import { type OpenCall, OpenCalls } from './open-calls.js';

const KINDS = 'handler_call, handler_return, handler_error, state_change, check or nested';

function rowsOf(state: State | undefined, entity: string): Json | undefined {
  return state && Object.hasOwn(state, entity) ? state[entity] : undefined;
}

/** Copies, because calls that were handed on still hold the earlier state. No rows means not known. */
function withRows(state: State | undefined, entity: string, rows: Json | undefined): State | undefined {
  if (rows !== undefined) return { ...state, [entity]: rows };
  const { [entity]: _dropped, ...others } = state ?? {};
  return Object.keys(others).length > 0 ? others : undefined;
}

/** Turns the events of one trace into calls. */
export class Replay {
  private readonly open = new OpenCalls();
  /** The number of the event that last changed each entity. */
  private readonly lastChanged = new Map<string, number>();
  private lastForgotten = 0;
  private state: State | undefined;
  private eventNumber = 0;

  constructor(
    private readonly trace: JsonObject,
    private readonly accept: (call: Call) => void,
    private readonly refuse: (problem: Problem) => void,
  ) {}

  run(events: Json[]): void {
    const { initialState } = this.trace;
    if (isJsonObject(initialState) && !isTagged(initialState)) this.state = initialState;
    else if (initialState != null) {
      this.refuse({ message: 'initialState is not an object', suggestion: 'give it rows by entity name' });
    }
    for (const event of events) {
      this.eventNumber++;
      this.step(isJsonObject(event) ? event : {});
    }
    for (const { eventNumber } of this.open.calls) {
      this.fault('is a call that never returns', 'end it with a handler_return or a handler_error', eventNumber);
    }
  }

  private step(event: JsonObject): void {
    switch (event.kind) {
      case 'handler_call':
        this.begin(event);
        break;
      case 'handler_return':
      case 'handler_error':
        this.end(event);
        break;
      case 'state_change': {
        const change = stateChangeOf(event);
        if (change) this.change(change);
        else this.forgetState('is a state_change with no usable path', 'give a path that starts with an entity name');
        break;
      }
      case 'check':
      case 'nested':
        break;
      default:
        this.forgetState('has no known kind', `its kind must be ${KINDS}`);
    }
  }

  private behaviorOf(event: JsonObject): string | undefined {
    return textOf(event.handler) ?? textOf(this.trace.behavior);
  }

  private begin(event: JsonObject): void {
    const behavior = this.behaviorOf(event);
    const input = event.inputs ?? {};
    if (behavior === undefined || !isJsonObject(input)) {
      this.fault('is not a valid handler_call', 'give it a handler name, and its inputs as an object');
      return;
    }
    this.open.open({
      eventNumber: this.eventNumber,
      behavior,
      input,
      correlationId: textOf(event.correlationId),
      startedAt: timeOf(event.time),
      before: this.state,
      overlapped: false,
    });
  }

  private end(event: JsonObject): void {
    const opened = this.open.close(this.behaviorOf(event) ?? '', textOf(event.correlationId), event.inputs);
    const outcome = outcomeOf(event);
    if (!opened) this.fault('ends a call that never began', 'put a handler_call with the same handler before it');
    else if (!outcome) this.fault('is a failure with no code', 'give it an error with a code');
    else this.accept(this.callOf(opened, outcome, timeOf(event.time)));
  }

  private callOf(opened: OpenCall, outcome: Pick<Call, 'result' | 'error'>, endedAt: string | undefined): Call {
    const call: Call = { v: TRACE_VERSION, behavior: opened.behavior, input: opened.input };
    const domain = textOf(this.trace.domain);
    const test = textOf(this.trace.name);
    if (domain) call.domain = domain;
    if (outcome.error) call.error = outcome.error;
    else call.result = outcome.result;
    if (opened.overlapped) call.overlapped = true;
    else if (opened.before) call.before = opened.before;
    if (this.state && !this.open.hasRivalOf(opened)) call.after = this.state;
    if (opened.startedAt) call.startedAt = opened.startedAt;
    if (endedAt) call.endedAt = endedAt;
    if (test) call.test = test;
    return call;
  }

  private change(change: StateChange): void {
    const { entity } = change;
    const known = rowsOf(this.state, entity);
    if (contradicts(known, change)) {
      // Unknown rows are learned here. Known ones went out of date, and there is no telling when.
      const before = known === undefined ? change.oldValue : undefined;
      const since = Math.max(this.lastChanged.get(entity) ?? 0, this.lastForgotten);
      for (const call of this.open.calls) {
        if (call.eventNumber > since) call.before = withRows(call.before, entity, before);
      }
    }
    this.lastChanged.set(entity, this.eventNumber);
    this.state = withRows(this.state, entity, applyChange(known, change));
  }

  /** An event that cannot be read may have changed anything. */
  private forgetState(fault: string, suggestion: string): void {
    this.state = undefined;
    this.lastForgotten = this.eventNumber;
    this.fault(fault, suggestion);
  }

  private fault(fault: string, suggestion: string, eventNumber = this.eventNumber): void {
    this.refuse({ message: `event ${eventNumber} ${fault}`, suggestion });
  }
}
