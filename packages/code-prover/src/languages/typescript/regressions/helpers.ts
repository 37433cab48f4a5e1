import { ENGINE_ERRORS } from '../replay/driver.js';

const ENGINE = [...Object.values(ENGINE_ERRORS).map(({ source }) => source), '^Maximum call stack'].join('|');

/** What a test file may need. `«…»` is an annotation, which only a TypeScript file keeps. */
export const HELPERS = {
  rejected: `/** A function may refuse its input by throwing. An error of the engine's own is no refusal. */
const rejected = Symbol('rejected');
function attempt«<T>»(call«: () => T»)«: T | typeof rejected» {
  try {
    return call();
  } catch (error) {
    const isFault = /${ENGINE}/;
    if ((error instanceof TypeError || error instanceof RangeError) && isFault.test(error.message)) throw error;
    return rejected;
  }
}`,
  exported: `function exported(module«: object», name«: string», file«: string») {
  const value = Reflect.get(module, name);
  if (value === undefined) throw new Error(\`Export \${name} from \${file}, so that this test can call it.\`);
  return value;
}`,
  assertLike: `const anything = () => anything;
const having = (fields«: object») => Object.assign(Object.create(null), fields);
/** A value without the parts that the wanted one leaves open. */
function partOf(value«: unknown», wanted«: unknown»)«: unknown» {
  if (wanted === anything) return value === undefined || value === null ? value : anything;
  if (typeof value !== 'object' || typeof wanted !== 'object' || value === null || wanted === null) return value;
  if (Array.isArray(value) && Array.isArray(wanted)) return value.map((item, at) => partOf(item, wanted[at]));
  if (value instanceof Set && wanted instanceof Set) return new Set(partOf([...value], [...wanted])« as []»);
  if (value instanceof Map && wanted instanceof Map) return new Map(partOf([...value], [...wanted])« as []»);
  const fieldsOf = (keys«: string[]») =>
    Object.fromEntries(keys.map((key) => [key, partOf(Reflect.get(value, key), Reflect.get(wanted, key))]));
  if (!Object.getPrototypeOf(wanted)) return having(fieldsOf(Object.keys(wanted)));
  return Object.getPrototypeOf(value) === Object.prototype ? fieldsOf(Object.keys(value)) : value;
}
function assertLike(value«: unknown», wanted«: unknown») {
  assert.deepStrictEqual(partOf(value, wanted), wanted);
}`,
  firstOf: `async function firstOf(iterator«: Iterable<unknown> | AsyncIterable<unknown>», count«: number») {
  const items«: unknown[]» = [];
  for await (const item of iterator) if (items.push(item) === count) break;
  return items;
}`,
  kindThrownBy: `/** The class of the error and, if it has one, its code. */
async function kindThrownBy(call«: () => Promise<unknown>») {
  const thrown = await call().then(() => [], (error) => [error]);
  return thrown.flatMap((error) => {
    const kind = (typeof error === 'object' && error?.constructor?.name) || 'Error';
    const code = [error, error?.code, error?.name].find((each) => typeof each === 'string' || Number.isFinite(each));
    return code === undefined || code === kind || code === 'Error' ? [kind] : [kind, String(code)];
  });
}`,
  flaws: `/** The parts of a result that are undefined or NaN. */
function flaws(value«: unknown»)«: unknown[]» {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(flaws);
  return value === undefined || Number.isNaN(value) ? [value] : [];
}`,
  strictly: `/** Makes a read past the end of an array throw, since the result would not show it. */
function strictly«<T>»(value«: T»)«: T» {
  if (typeof value !== 'object' || value === null) return value;
  return new Proxy(value, {
    get(target, key) {
      const isIndex = Array.isArray(target) && typeof key === 'string' && String(Number(key)) === key;
      if (isIndex && !(key in target)) throw new RangeError(\`Cannot read index \${key} of \${target.length} items\`);
      return strictly(Reflect.get(target, key));
    },
  });
}`,
  same: `function same(a«: unknown», b«: unknown», isNaNEqual = false)«: boolean» {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null)
    return a === b || (isNaNEqual && Object.is(a, b));
  if (Array.isArray(a) && Array.isArray(b) && a.length !== b.length) return false;
  return Object.keys({ ...a, ...b }).every((key) => same(Reflect.get(a, key), Reflect.get(b, key), isNaNEqual));
}`,
  defined: `function defined«<T>»(value«: T»)«: NonNullable<T>» {
  if (value === undefined || value === null) throw new Error(\`the contract reads a value that is \${value}\`);
  return value;
}`,
  range: `function range(from«: bigint», to«: bigint»)«: bigint[]» {
  return Array.from({ length: Number(to - from) }, (_, at) => from + BigInt(at));
}`,
  floorDiv: `function floorDiv(a«: bigint», b«: bigint»)«: bigint» {
  return a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);
}`,
  floorRem: `function floorRem(a«: bigint», b«: bigint»)«: bigint» {
  return ((a % b) + b) % b;
}`,
  roundHalfEven: `function roundHalfEven(x«: number»)«: number» {
  return Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
}`,
  wrap: `function wrap(value«: bigint», min«: bigint», max«: bigint»)«: bigint» {
  const size = max - min + 1n;
  return ((((value - min) % size) + size) % size) + min;
}`,
};

export type Helper = keyof typeof HELPERS;
