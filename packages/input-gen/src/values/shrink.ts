import { fit, MISFIT, type Shape } from './shape.js';
import { type Entry, isScalar, isSequence, isTable, keyOf, partsIn, type Scalar, type Value } from './value.js';

const MAX_TRIES = 3000;

/** From the smallest up, so that an input on which the code is slow is tried late. */
function* smallerIntegers(value: bigint): Generator<bigint> {
  const [sign, size] = value < 0n ? [-1n, -value] : [1n, value];
  for (let small = 0n; small < size; small = small < 10n ? small + 1n : small * 2n) {
    yield small;
    if (sign < 0n) yield -small;
  }
  if (sign < 0n) yield size;
  for (let step = size / 4n; step > 0n; step /= 2n) yield sign * (size - step);
}

function* smallerNumbers(value: number): Generator<number> {
  if (Object.is(value, -0) || !Number.isFinite(value)) yield* [0, 1, -1];
  else if (Number.isSafeInteger(value)) for (const each of smallerIntegers(BigInt(value))) yield Number(each);
  else {
    const rounded = [1, 2, 3, 5].map((digits) => Number(value.toPrecision(digits)));
    const plainer = [0, 1, -1, 2, 0.5, 0.1, 2 ** 31, 2 ** 53, Math.trunc(value), ...rounded];
    const rank = (each: number): number => (Number.isSafeInteger(each) ? 0 : String(each).length);
    yield* plainer.filter(
      (each) =>
        Number.isFinite(each) &&
        (rank(each) < rank(value) || (rank(each) === rank(value) && Math.abs(each) < Math.abs(value))),
    );
  }
}

function* shorter<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let size = items.length; size > 0; size = Math.floor(size / 2))
    for (let at = 0; at < items.length; at += size) yield items.toSpliced(at, size);
}

function* smallerTexts(text: string): Generator<string> {
  const letters = [...text];
  for (const each of shorter(letters)) yield each.join('');
  for (const [at, letter] of letters.entries()) if (letter !== 'a') yield letters.with(at, 'a').join('');
}

/** Plainer values, whatever their shape. */
function* smaller(value: Value): Generator<Value> {
  if (typeof value === 'bigint') yield* smallerIntegers(value);
  if (typeof value === 'number') yield* smallerNumbers(value);
  if (typeof value === 'string') yield* smallerTexts(value);
  if (value === true) yield false;
  if (isScalar(value)) return;
  if (isSequence(value)) {
    const { items } = value;
    for (const fewer of shorter(items)) yield { ...value, items: fewer };
    const [first] = items;
    if (isSequence(first) && items.every(isSequence))
      for (const column of first.items.keys())
        yield { ...value, items: items.map((row) => ({ ...row, items: row.items.toSpliced(column, 1) })) };
    for (const [at, item] of items.entries())
      for (const plainer of smaller(item)) yield { ...value, items: items.with(at, plainer) };
  }
  if (!isTable(value)) return;
  const { entries } = value;
  const replacing = (at: number, entry: Entry): Value => ({ ...value, entries: entries.with(at, entry) });
  for (const fewer of shorter(entries)) yield { ...value, entries: fewer };
  for (const [at, [key, item]] of entries.entries()) {
    for (const plainer of smaller(item)) yield replacing(at, [key, plainer]);
    if (value.kind !== 'instance') for (const plainer of smaller(key)) yield replacing(at, [plainer, item]);
  }
}

function replaced(value: Value, old: Scalar, next: Value): Value {
  if (isSequence(value)) return { ...value, items: value.items.map((item) => replaced(item, old, next)) };
  if (!isTable(value)) return value === old ? next : value;
  const keyFor = (key: Value): Value => (value.kind === 'instance' ? key : replaced(key, old, next));
  return { ...value, entries: value.entries.map(([key, item]): Entry => [keyFor(key), replaced(item, old, next)]) };
}

/** A failure may need two values to stay equal. */
function* proposalsFor(input: Value): Generator<Value> {
  yield* smaller(input);
  const scalars = partsIn(input).filter(isScalar);
  for (const old of new Set(scalars.filter((each, at) => scalars.indexOf(each) < at)))
    for (const next of smaller(old)) yield replaced(input, old, next);
}

export interface Shrunk {
  input: Value;
  /** No plainer input that was proposed still fails. */
  isSmallest: boolean;
}

/** Makes a failing input plainer for as long as it fits its shape and still fails, or until the time is up. */
export async function shrink(
  failing: Value,
  shape: Shape,
  stillFails: (input: Value) => Promise<boolean> | boolean,
  milliseconds: number,
): Promise<Shrunk> {
  const [tried, end] = [new Set([keyOf(failing)]), performance.now() + milliseconds];
  for (let input = failing; ; ) {
    const before = input;
    for (const proposal of proposalsFor(input)) {
      const fitted = fit(proposal, shape);
      if (fitted === MISFIT || tried.size === tried.add(keyOf(fitted)).size) continue;
      if (tried.size > MAX_TRIES || performance.now() > end) return { input, isSmallest: false };
      if (!(await stillFails(fitted))) continue;
      input = fitted;
      break;
    }
    if (input === before) return { input, isSmallest: true };
  }
}
