import { hookConsole, unhookConsole } from './logs.js';
import { type Flight, shared } from './shared.js';

/** True if any call is in flight other than this one and those it was made from. */
export function hasCompany(flight: Flight): boolean {
  const { inFlight } = shared();
  return inFlight.size > 1 + flight.ancestors.filter((ancestor) => inFlight.has(ancestor)).length;
}

function markOverlaps(flight: Flight): void {
  if (!hasCompany(flight)) return;
  const { undisturbed } = shared();
  for (const other of undisturbed) {
    if (flight.ancestors.includes(other)) continue;
    other.overlapped = true;
    undisturbed.delete(other);
  }
}

export function beginFlight(): Flight {
  const all = shared();
  const parent = all.context.getStore()?.flight;
  const ancestors = parent ? [...parent.ancestors, parent].filter((ancestor) => all.inFlight.has(ancestor)) : [];
  const flight: Flight = { ancestors, overlapped: false, logs: [] };
  all.flightsBegun++;
  all.inFlight.add(flight);
  all.undisturbed.add(flight);
  markOverlaps(flight);
  hookConsole();
  return flight;
}

export function endFlight(flight: Flight): void {
  const { inFlight, undisturbed } = shared();
  // Catches a child that outlives this call.
  markOverlaps(flight);
  inFlight.delete(flight);
  undisturbed.delete(flight);
  if (inFlight.size === 0) unhookConsole();
}

export function within<T>(flight: Flight, work: () => T): T {
  return shared().context.run({ flight, muted: false }, work);
}
