import type { Site } from './program.js';

/** How many start before `offset`. They are in the order of the source. */
export function countBefore(sites: readonly Pick<Site, 'start'>[], offset: number): number {
  let [low, high] = [0, sites.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sites[middle] as Site).start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
