import { NO_VALUES, type Shape } from './shape.js';
import { distinct, isScalar, isSequence, isTable, type Sequence, type Table, type Value } from './value.js';

/** Whether the code spells this key out. A table with such keys is a record, and keeps them. */
type IsNamed = (key: string) => boolean;

const MAX_MIXED_ROW = 4;

function formOf(value: Value): string {
  if (isScalar(value)) return value === null ? 'null' : typeof value;
  return isTable(value) ? `${value.kind} ${value.name}` : value.kind;
}

function ofSequences(all: readonly Sequence[], isNamed: IsNamed, isRow: boolean): Shape {
  const [{ kind, items: first }] = all as [Sequence];
  const container = kind === 'iterator' ? 'list' : kind;
  const items = all.flatMap((each) => each.items);
  const columns = first.map((_, at) => all.map((each) => each.items[at]));
  const areAsLong = all.every((each) => each.items.length === first.length) && first.length > 0;
  const isMixed =
    new Set(first.map(formOf)).size > 1 && columns.every((column) => new Set(column.map(formOf)).size === 1);
  // A pair is unpacked, and another length would only show how two versions complain.
  const isFixed =
    (kind === 'tuple' && (isRow || isMixed || first.length <= 3)) ||
    (isRow && (first.length === 2 || (isMixed && first.length <= MAX_MIXED_ROW)));
  if (areAsLong && isFixed && container !== 'set')
    return { kind: 'row', container, items: columns.map((column) => shapeOf(column, isNamed)) };
  const widthsOf = ({ items: rows }: Sequence): Set<number> =>
    new Set(rows.map((row) => (isSequence(row) ? row.items.length : -1)));
  const hasRows = items.length > 1 && items.every(isSequence);
  const isGrid = hasRows && all.every((each) => widthsOf(each).size <= 1);
  return { kind: 'many', container, item: shapeOf(items, isNamed, isGrid), isGrid };
}

function ofTables(all: readonly Table[], isNamed: IsNamed): Shape {
  const [{ kind, name }] = all as [Table];
  const entries = all.flatMap((each) => each.entries);
  const [keys, values] = [entries.map(([key]) => key), entries.map(([, value]) => value)];
  const isRecord =
    keys.every((key) => typeof key === 'string') &&
    (keys.some((key) => key.length > 1 && isNamed(key)) || keys.every(isNamed) || new Set(values.map(formOf)).size > 1);
  if (kind !== 'instance' && (!isRecord || keys.length === 0))
    return { kind: 'lookup', container: kind, key: shapeOf(keys, isNamed), value: shapeOf(values, isNamed) };
  const fields = [...new Set(keys)].map((key) => {
    const own = entries.flatMap((entry) => (entry[0] === key ? [entry[1]] : []));
    return { name: String(key), shape: shapeOf(own, isNamed), isOptional: own.length < all.length };
  });
  return { kind: 'record', container: kind, name, fields };
}

function ofOneForm(values: readonly Value[], isNamed: IsNamed, isRow: boolean): Shape {
  const [first] = values;
  if (isSequence(first)) return ofSequences(values as Sequence[], isNamed, isRow);
  if (isTable(first)) return ofTables(values as Table[], isNamed);
  if (typeof first === 'number')
    return {
      kind: 'number',
      only: values.every(Number.isInteger) ? 'whole' : values.every(Number.isFinite) ? 'finite' : undefined,
    };
  const kind = ({ boolean: 'boolean', string: 'text', bigint: 'integer' } as const)[typeof first as 'string'];
  return kind
    ? { kind }
    : { kind: 'union', options: distinct(values, (value) => value).map((value) => ({ kind: 'constant', value })) };
}

function shapeOf(values: readonly Value[], isNamed: IsNamed, isRow = false): Shape {
  const forms = [...new Set(values.map(formOf))];
  const options = forms.map((form) =>
    ofOneForm(
      values.filter((value) => formOf(value) === form),
      isNamed,
      isRow,
    ),
  );
  return options.length > 1 ? { kind: 'union', options } : (options[0] ?? NO_VALUES);
}

/** The values that are like the examples: of the same types, in the same places. */
export function inferShape(examples: readonly Value[], isNamed: IsNamed): Shape {
  return shapeOf(examples, isNamed);
}
