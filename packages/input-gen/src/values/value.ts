/** A Python int is a bigint, and its float a number. */
export type Scalar = null | undefined | boolean | bigint | number | string;

export interface Sequence {
  kind: 'list' | 'tuple' | 'set' | 'iterator';
  items: readonly Value[];
  /** Those of a named tuple. */
  names?: readonly string[];
}

export type Entry = readonly [key: Value, value: Value];

/** A `map` is a dict or a Map. An `instance` is made by giving its entries to the constructor of the class `name`. */
export interface Table {
  kind: 'map' | 'object' | 'instance';
  name?: string;
  entries: readonly Entry[];
}

/** Known by its type and a text, as a date or a member of an enum is. Without `text`, nothing is known of it. */
export interface Atom {
  kind: 'atom';
  type: string;
  text?: string;
  /** For a member of an enum, what a contract takes it to be. */
  member?: Scalar;
}

/** An argument or a result of TypeScript, JavaScript or Python. */
export type Value = Scalar | Sequence | Table | Atom;

export const isScalar = (value: Value): value is Scalar => typeof value !== 'object' || value === null;
export const isSequence = (value: Value): value is Sequence => !isScalar(value) && 'items' in value;
export const isTable = (value: Value): value is Table => !isScalar(value) && 'entries' in value;

/** Equal for values that nothing can tell apart. */
export function keyOf(value: Value): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (isScalar(value)) return typeof value === 'bigint' ? `${value}n` : Object.is(value, -0) ? '-0' : String(value);
  if (value.kind === 'atom') return `${value.type}<${JSON.stringify(value.text)}>`;
  if (isTable(value)) return `${value.name ?? value.kind}{${value.entries.map((entry) => entry.map(keyOf).join(':'))}}`;
  const items = value.items.map(keyOf);
  return `${value.kind}[${value.kind === 'set' ? items.sort() : items}]`;
}

/** The value and all that is in it. */
export function partsIn(value: Value): Value[] {
  const all = [value];
  for (const each of all)
    for (const part of isSequence(each) ? each.items : isTable(each) ? each.entries.flat() : []) all.push(part);
  return all;
}

export function distinct<Item>(items: readonly Item[], by: (item: Item) => Value): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(keyOf(by(item))).size);
}
