import { distinct, type Entry, isScalar, isSequence, isTable, keyOf, type Table, type Value } from './value.js';

export interface Field {
  name: string;
  shape: Shape;
  isOptional?: boolean;
}

/** The values that a parameter may have. A union without options has none. */
export type Shape =
  | { kind: 'constant'; value: Value }
  | { kind: 'boolean' | 'text' }
  | { kind: 'integer'; min?: bigint; max?: bigint }
  /** Without `only`, NaN and the infinities are among them. */
  | { kind: 'number'; only?: 'whole' | 'finite' }
  /** The rows of a grid are all as long. */
  | { kind: 'many'; container: 'list' | 'tuple' | 'set'; item: Shape; isGrid?: boolean }
  /** Items from number `required` on may be left out. */
  | { kind: 'row'; container: 'list' | 'tuple'; items: readonly Shape[]; required?: number; rest?: Shape }
  | { kind: 'lookup'; container: 'map' | 'object'; key: Shape; value: Shape }
  | { kind: 'record'; container: Table['kind']; name?: string; fields: readonly Field[] }
  | { kind: 'union'; options: readonly Shape[] };

export type ShapeOf<Kind extends Shape['kind']> = Shape & { kind: Kind };

export const NO_VALUES: Shape = { kind: 'union', options: [] };

export function hasValues(shape: Shape): boolean {
  if (shape.kind === 'union') return shape.options.some(hasValues);
  if (shape.kind === 'row') return shape.items.slice(0, shape.required).every(hasValues);
  return shape.kind !== 'record' || shape.fields.every((field) => field.isOptional || hasValues(field.shape));
}

export const MISFIT = Symbol('misfit');
type Fitted<Result = Value> = Result | typeof MISFIT;

function allOf<Item>(items: readonly Fitted<Item>[]): Item[] | undefined {
  return items.includes(MISFIT) ? undefined : (items as Item[]);
}

function fitEntry([key, value]: Entry, keyShape: Shape, valueShape: Shape | undefined): Fitted<Entry> {
  return (valueShape && (allOf<Value>([fit(key, keyShape), fit(value, valueShape)]) as Entry | undefined)) ?? MISFIT;
}

function fitSequence(given: readonly Value[], shape: ShapeOf<'many' | 'row'>): Fitted {
  const shapeAt = (at: number): Shape =>
    shape.kind === 'many' ? shape.item : (shape.items[at] ?? shape.rest ?? NO_VALUES);
  const items = allOf<Value>(given.map((item, at) => fit(item, shapeAt(at))));
  if (!items || (shape.kind === 'row' && items.length < (shape.required ?? shape.items.length))) return MISFIT;
  const isRagged = (): boolean => new Set(items.map((row) => isSequence(row) && row.items.length)).size > 1;
  if (shape.kind === 'many' && shape.isGrid && isRagged()) return MISFIT;
  return { kind: shape.container, items: shape.container === 'set' ? distinct(items, (item) => item) : items };
}

function fitTable(given: readonly Entry[], shape: ShapeOf<'lookup' | 'record'>): Fitted {
  const entries = allOf<Entry>(
    distinct(given, ([key]) => key).map((entry) =>
      shape.kind === 'lookup'
        ? fitEntry(entry, shape.key, shape.value)
        : fitEntry(entry, { kind: 'text' }, shape.fields.find(({ name }) => name === entry[0])?.shape),
    ),
  );
  if (!entries) return MISFIT;
  if (shape.kind === 'lookup') return { kind: shape.container, entries };
  const isWhole = shape.fields.every(({ name, isOptional }) => isOptional || entries.some(([key]) => key === name));
  return isWhole ? { kind: shape.container, name: shape.name, entries } : MISFIT;
}

/** The value as one of the shape. JSON has no tuples and one kind of number, so those are converted. */
export function fit(value: Value, shape: Shape): Fitted {
  switch (shape.kind) {
    case 'constant':
      return keyOf(value) === keyOf(shape.value) ? shape.value : MISFIT;
    case 'boolean':
    case 'text':
      return typeof value === (shape.kind === 'text' ? 'string' : 'boolean') ? value : MISFIT;
    case 'integer':
      return typeof value === 'bigint' && value >= (shape.min ?? value) && value <= (shape.max ?? value)
        ? value
        : MISFIT;
    case 'number': {
      const number = typeof value === 'bigint' ? Number(value) : value;
      const isAllowed = !shape.only || (shape.only === 'whole' ? Number.isInteger : Number.isFinite)(number);
      return typeof number === 'number' && isAllowed ? number : MISFIT;
    }
    case 'many':
    case 'row':
      return isSequence(value) ? fitSequence(value.items, shape) : MISFIT;
    case 'lookup':
    case 'record':
      return isTable(value) ? fitTable(value.entries, shape) : MISFIT;
    case 'union': {
      const option = optionFor(value, shape);
      return option ? fit(value, option) : MISFIT;
    }
  }
}

/** The option that takes the value as it is, or else one that takes it converted. */
export function optionFor(value: Value, { options }: ShapeOf<'union'>): Shape | undefined {
  const fitting = options
    .map((option) => ({ option, fitted: fit(value, option) }))
    .filter(({ fitted }) => fitted !== MISFIT);
  const formOf = (each: Value): string => (isScalar(each) ? typeof each : each.kind);
  return (fitting.find(({ fitted }) => formOf(fitted as Value) === formOf(value)) ?? fitting[0])?.option;
}
