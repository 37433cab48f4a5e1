export type { Constants } from '../scalars.js';
export { inferShape } from './infer.js';
export { type Effort, InputSearch, type Space } from './search.js';
export { type Field, hasValues, NO_VALUES, type Shape, type ShapeOf } from './shape.js';
export { type Shrunk, shrink } from './shrink.js';
export {
  type Atom,
  type Entry,
  isScalar,
  isSequence,
  isTable,
  keyOf,
  partsIn,
  type Scalar,
  type Sequence,
  type Table,
  type Value,
} from './value.js';
