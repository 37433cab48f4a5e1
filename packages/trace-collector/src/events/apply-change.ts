import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, isTagged, type Json, MAX_VALUE_DEPTH } from '@isl-lang/evidence/internal/values';
import type { StateChange } from './event.js';

/** False also for values nested too deeply to compare. */
export function isSame(left: Json | undefined, right: Json | undefined): boolean {
  try {
    return isDeepStrictEqual(left, right);
  } catch {
    return false;
  }
}

function hasId(row: Json | undefined, id: string): boolean {
  return isJsonObject(row) && typeof row.id !== 'object' && row.id !== undefined && String(row.id) === id;
}

/** A step is an index or a row's id. Undefined unless all the readings that fit mean the same place. */
function placeIn(rows: Json[], step: string, isLastStep: boolean, newValue: Json | undefined): number | undefined {
  const places = new Set<number>();
  for (const [index, row] of rows.entries()) if (hasId(row, step)) places.add(index);
  if (places.size === 0 && isLastStep && hasId(newValue, step)) places.add(rows.length);
  if (/^(?:0|[1-9]\d*)$/.test(step) && Number(step) < rows.length + (isLastStep ? 1 : 0)) places.add(Number(step));
  return places.size === 1 ? [...places][0] : undefined;
}

function fitsOldValue(current: Json | undefined, { oldValue }: StateChange): boolean {
  return oldValue == null || isSame(current, oldValue);
}

function changedList(rows: Json[], change: StateChange, depth: number, step: string): Json | undefined {
  const isLastStep = depth === change.path.length - 1;
  const place = placeIn(rows, step, isLastStep, change.newValue);
  if (place === undefined) return undefined;
  if (!isLastStep) {
    const row = changedAt(rows[place], change, depth + 1);
    return row === undefined ? undefined : rows.with(place, row);
  }
  if (!fitsOldValue(rows[place], change)) return undefined;
  if (change.newValue != null) return rows.toSpliced(place, 1, change.newValue);
  // After a removal by index, nothing says whether later indices have moved.
  return hasId(rows[place], step) ? rows.toSpliced(place, 1) : undefined;
}

function changedAt(value: Json | undefined, change: StateChange, depth: number): Json | undefined {
  const step = change.path[depth];
  if (step === undefined || depth > MAX_VALUE_DEPTH) return undefined;
  if (Array.isArray(value)) return changedList(value, change, depth, step);
  if (!isJsonObject(value) || isTagged(value)) return undefined;
  const current = Object.hasOwn(value, step) ? value[step] : undefined;
  if (depth < change.path.length - 1) {
    const child = changedAt(current, change, depth + 1);
    return child === undefined ? undefined : { ...value, [step]: child };
  }
  if (!fitsOldValue(current, change)) return undefined;
  if (change.newValue !== undefined) return { ...value, [step]: change.newValue };
  const { [step]: _removed, ...others } = value as Record<string, Json>;
  return others;
}

/** True if the change reports an old value other than the one in `rows`. */
export function contradicts(rows: Json | undefined, change: StateChange): boolean {
  if (change.path.length === 0) return !fitsOldValue(rows, change);
  const placeExists = changedAt(rows, { ...change, oldValue: undefined }, 0) !== undefined;
  return placeExists && changedAt(rows, change, 0) === undefined;
}

/** A changed copy of an entity's rows, or undefined if they are no longer known for certain. */
export function applyChange(rows: Json | undefined, change: StateChange): Json | undefined {
  return change.path.length === 0 ? (change.newValue ?? undefined) : changedAt(rows, change, 0);
}
