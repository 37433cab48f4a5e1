import { isJsonObject, type Json } from '@isl-lang/evidence/internal/values';
import { flattenEvents, isEventTrace } from '../events/flatten.js';
import { Replay } from '../events/replay.js';
import { isCall, whyNotACall } from './call-guard.js';
import type { Intake } from './intake.js';
import { NOT_A_TRACE, type Problem, tooManyEvents } from './problems.js';

function whyNotATrace(value: Json): Problem {
  return isJsonObject(value) && ('v' in value || 'input' in value) ? whyNotACall(value) : NOT_A_TRACE;
}

/** Takes in a call, an event trace, or a list of them. */
export function readDocument(document: Json, file: string, maxEvents: number, intake: Intake): void {
  const items = Array.isArray(document) ? document : [document];
  let position = 0;
  for (const [index, item] of items.entries()) {
    const placed = (problem: Problem): Problem =>
      items === document ? { ...problem, message: `item ${index + 1}: ${problem.message}` } : problem;
    if (isCall(item)) intake.accept(item, file, ++position);
    else if (!isEventTrace(item)) intake.refuse(() => placed(whyNotATrace(item)), file);
    else {
      const events = flattenEvents(item.events, maxEvents);
      if (!events) intake.refuse(placed(tooManyEvents(maxEvents)), file);
      else {
        new Replay(
          item,
          (call) => intake.accept(call, file, ++position),
          (problem) => intake.refuse(placed(problem), file),
        ).run(events);
      }
    }
  }
}
