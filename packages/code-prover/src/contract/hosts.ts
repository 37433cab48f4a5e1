import type { Dialect } from '../language.js';

export const isPython = ({ division, numbersAreFloats }: Dialect): boolean =>
  division === 'gives a float' && !numbersAreFloats;
