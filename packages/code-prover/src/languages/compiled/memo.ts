import { Unsupported } from '../../ir/unsupported.js';

/** Resolves each name once, and refuses a definition that needs itself. */
export function resolver<Value>(resolve: (name: string) => Value): (name: string) => Value {
  const [known, pending] = [new Map<string, Value>(), new Set<string>()];
  return (name: string): Value => {
    if (known.has(name)) return known.get(name) as Value;
    if (pending.has(name)) throw new Unsupported(`${name}, which is defined by itself`);
    pending.add(name);
    try {
      return known.set(name, resolve(name)).get(name) as Value;
    } finally {
      pending.delete(name);
    }
  };
}
