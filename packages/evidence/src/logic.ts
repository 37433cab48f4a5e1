export type TriState = boolean | 'unknown';

export function kleeneNot(value: TriState): TriState {
  return value === 'unknown' ? 'unknown' : !value;
}

export function kleeneAnd(left: TriState, right: TriState): TriState {
  if (left === false || right === false) return false;
  return left === true && right === true ? true : 'unknown';
}

export function kleeneOr(left: TriState, right: TriState): TriState {
  if (left === true || right === true) return true;
  return left === false && right === false ? false : 'unknown';
}

/** Supported, refuted, neither, or both. */
export type Belnap = 'T' | 'F' | 'N' | 'B';

/** Pools what two sources know. */
export function belnapJoin(left: Belnap, right: Belnap): Belnap {
  if (left === 'N' || left === right) return right;
  return right === 'N' ? left : 'B';
}

/** Keeps what two sources agree on. */
export function belnapMeet(left: Belnap, right: Belnap): Belnap {
  if (left === 'B' || left === right) return right;
  return right === 'B' ? left : 'N';
}
