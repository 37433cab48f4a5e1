const FLOOR = 0;

/**
 * @param {number} n
 * @param {{ round: 'up' | 'down' }} [options]
 * @isl:requires n >= FLOOR
 * @isl:monotonic
 */
export const half = (n, options) => n / 2;
