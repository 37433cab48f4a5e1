import type { Call, Json } from '@isl-lang/evidence';
import { isJsonObject } from '@isl-lang/evidence/internal/values';

export type Scalar = string | number | Date;

interface Entry {
  /** The field's name, and that with its entity's before it, so that `user_id` finds the `id` of a `User`. */
  keys: string[];
  value: Scalar;
}

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[_.-]/g, '');
}

function entriesIn(value: Json | undefined, name: string, entity: string): Entry[] {
  const keys = [plainName(name), plainName(entity + name)];
  if (typeof value === 'string' || typeof value === 'number') return [{ keys, value }];
  if (Array.isArray(value)) return value.flatMap((item) => entriesIn(item, name, entity));
  if (!isJsonObject(value)) return [];
  if (value.$isl === 'date') return [{ keys, value: new Date(String(value.value)) }];
  if (value.$isl !== undefined) return [];
  return Object.entries(value).flatMap(([key, field]) => entriesIn(field, key, entity || name));
}

/** The values in the current state and in the results so far, which a call may borrow. */
export class Pool {
  private state: Call['after'];
  private readonly results: Json[] = [];
  private entries?: Entry[];

  /** `guarded` names the fields whose values no other field may take. */
  constructor(private readonly guarded: ReadonlySet<string>) {}

  learn({ after, result }: Pick<Call, 'after' | 'result'>): void {
    this.state = after ?? this.state;
    if (result !== undefined) this.results.push(result);
    this.entries = undefined;
  }

  /** A value under one of `keys`, or without `keys` under any. */
  borrow(pick: number, fits: (value: Scalar) => boolean, keys?: readonly string[]): Scalar | undefined {
    this.entries ??= [
      ...Object.entries(this.state ?? {}).flatMap(([entity, rows]) => entriesIn(rows, '', entity)),
      ...entriesIn(this.results, '', ''),
    ];
    const isWanted = (entry: Entry): boolean =>
      keys ? entry.keys.some((key) => keys.includes(key)) : !entry.keys.some((key) => this.guarded.has(key));
    const found = this.entries.filter((entry) => isWanted(entry) && fits(entry.value));
    return found[pick % found.length]?.value;
  }
}
