import { Unsupported } from '../../ir/unsupported.js';

/** Computes each value once, and refuses one that needs itself. */
export class Memo<Key, Value> {
  private readonly values = new Map<Key, Value>();
  private readonly open = new Set<Key>();

  get(key: Key, name: string, compute: () => Value): Value {
    if (this.values.has(key)) return this.values.get(key) as Value;
    if (this.open.has(key)) throw new Unsupported(`${name}, which is defined by itself`);
    this.open.add(key);
    try {
      const value = compute();
      this.values.set(key, value);
      return value;
    } finally {
      this.open.delete(key);
    }
  }
}

export function resolver<Value>(resolve: (name: string) => Value): (name: string) => Value {
  const memo = new Memo<string, Value>();
  return (name: string): Value => memo.get(name, name, () => resolve(name));
}
