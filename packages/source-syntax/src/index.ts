export { type Position, positionsIn } from './positions.js';
