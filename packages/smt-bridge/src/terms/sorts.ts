export type BoolSort = { readonly kind: 'Bool' };
export type IntSort = { readonly kind: 'Int' };
export type RealSort = { readonly kind: 'Real' };
export type StringSort = { readonly kind: 'String' };
export type FloatSort = { readonly kind: 'Float64' };
export type BitVecSort = { readonly kind: 'BitVec'; readonly width: number };
export interface ArraySort<Index extends Sort = Sort, Element extends Sort = Sort> {
  readonly kind: 'Array';
  readonly index: Index;
  readonly element: Element;
}
export type NumberSort = IntSort | RealSort;
export type Sort = BoolSort | IntSort | RealSort | StringSort | FloatSort | BitVecSort | ArraySort;

export const BOOL: BoolSort = { kind: 'Bool' };
export const INT: IntSort = { kind: 'Int' };
export const REAL: RealSort = { kind: 'Real' };
export const STRING: StringSort = { kind: 'String' };
export const FLOAT64: FloatSort = { kind: 'Float64' };

export function bitVecSort(width: number): BitVecSort {
  if (!Number.isSafeInteger(width) || width < 1) throw new RangeError(`a bit-vector cannot be ${width} bits wide`);
  return { kind: 'BitVec', width };
}

export function arraySort<Index extends Sort, Element extends Sort>(
  index: Index,
  element: Element,
): ArraySort<Index, Element> {
  return { kind: 'Array', index, element };
}

export function printSort(sort: Sort): string {
  if (sort.kind === 'BitVec') return `(_ BitVec ${sort.width})`;
  if (sort.kind === 'Array') return `(Array ${printSort(sort.index)} ${printSort(sort.element)})`;
  return sort.kind === 'Float64' ? '(_ FloatingPoint 11 53)' : sort.kind;
}
