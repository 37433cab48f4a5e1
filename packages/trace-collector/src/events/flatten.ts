import { isJsonObject, type Json, type JsonObject } from '@isl-lang/evidence/internal/values';

export type EventTrace = JsonObject & { events: Json[] };

export function isEventTrace(value: Json): value is EventTrace {
  return isJsonObject(value) && value.v === undefined && Array.isArray(value.events);
}

/** The events in the order they happened, or undefined if there are too many. No recursion: nesting may be deep. */
export function flattenEvents(events: Json[], maxEvents: number): Json[] | undefined {
  const flat: Json[] = [];
  const levels: { events: Json[]; next: number; closedBy?: Json }[] = [{ events, next: 0 }];
  let count = 0;
  for (let level = levels.at(-1); level; level = levels.at(-1)) {
    const event = level.events[level.next++];
    if (event === undefined) {
      if (level.closedBy) flat.push(level.closedBy);
      levels.pop();
    } else if (++count > maxEvents) return undefined;
    else if (!isJsonObject(event) || !Array.isArray(event.events) || event.events.length === 0) flat.push(event);
    else if (event.kind === 'handler_return' || event.kind === 'handler_error') {
      // What is nested in the end of a call happened during the call.
      levels.push({ events: event.events, next: 0, closedBy: event });
    } else {
      flat.push(event);
      levels.push({ events: event.events, next: 0 });
    }
  }
  return flat;
}
