/** A truth value as results hold it. */
export type TriState = boolean | 'unknown';

/** A truth value of Kleene's logic, where `undefined` is unknown. */
export type Kleene = boolean | undefined;

// @isl:ensures (result === true) === (value === false)
// @isl:ensures (result === false) === (value === true)
export function kleeneNot(value: Kleene): Kleene {
  return value === undefined ? undefined : !value;
}

// @isl:ensures (result === true) === (left === true && right === true)
// @isl:ensures (result === false) === (left === false || right === false)
export function kleeneAnd(left: Kleene, right: Kleene): Kleene {
  return left === false || right === false ? false : left && right;
}

// @isl:ensures (result === true) === (left === true || right === true)
// @isl:ensures (result === false) === (left === false && right === false)
export function kleeneOr(left: Kleene, right: Kleene): Kleene {
  return kleeneNot(kleeneAnd(kleeneNot(left), kleeneNot(right)));
}

/** Supported, refuted, neither, or both. */
export type Belnap = 'T' | 'F' | 'N' | 'B';

/** Pools what two sources know. */
// @isl:ensures (result in ['T', 'B']) === (left in ['T', 'B'] || right in ['T', 'B'])
// @isl:ensures (result in ['F', 'B']) === (left in ['F', 'B'] || right in ['F', 'B'])
export function belnapJoin(left: Belnap, right: Belnap): Belnap {
  if (left === 'N' || left === right) return right;
  return right === 'N' ? left : 'B';
}

/** Keeps what two sources agree on. */
// @isl:ensures (result in ['T', 'B']) === (left in ['T', 'B'] && right in ['T', 'B'])
// @isl:ensures (result in ['F', 'B']) === (left in ['F', 'B'] && right in ['F', 'B'])
export function belnapMeet(left: Belnap, right: Belnap): Belnap {
  if (left === 'B' || left === right) return right;
  return right === 'B' ? left : 'N';
}
