import { createHash } from 'node:crypto';
import type { Expr, Unit } from '../ir/program.js';
import type { Type } from '../ir/types.js';
import { ifSupported } from '../ir/unsupported.js';
import { tokensOf } from './tokens.js';

/** Places, comments and spellings, which do not change what the code does. */
const IDLE_KEYS = new Set(['site', 'span', 'location', 'inPlace', 'comments', 'names']);
/** Lists whose order means nothing. */
const SETS = new Set(['oneOf', 'absences', 'variants']);

const hash = (text: string): string => createHash('sha256').update(text).digest('hex');

class Digester {
  private readonly digests = new Map<object, string>();
  private readonly numbers = new Map<object, number>();

  constructor(private readonly own: Unit) {}

  of(value: unknown): string {
    if (typeof value !== 'object' || value === null)
      return `${typeof value} ${JSON.stringify(Object.is(value, -0) ? '-0' : String(value))}`;
    const digest = this.digests.get(value) ?? hash(this.describe(value));
    this.digests.set(value, digest);
    return digest;
  }

  private numberOf(identity: object): number {
    if (!this.numbers.has(identity)) this.numbers.set(identity, this.numbers.size);
    return this.numbers.get(identity) as number;
  }

  private describe(value: object): string {
    if (Array.isArray(value)) return `[${value.map((item) => this.of(item))}]`;
    if (value instanceof Map) return `map ${this.of([...value].sort(([a], [b]) => (a < b ? -1 : 1)))}`;
    if ('lower' in value) return this.describeUnit(value as Unit);
    if ('name' in value && 'type' in value && !('kind' in value))
      return `variable ${this.numberOf(value)} ${this.of(value.type)}`;
    const parts = Object.entries(value)
      .filter(([key, part]) => part !== undefined && !IDLE_KEYS.has(key))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, part]) => {
        if (key === 'label') return `label ${this.numberOf(part)}`;
        return `${key} ${SETS.has(key) ? (part as unknown[]).map((item) => this.of(item)).sort() : this.of(part)}`;
      });
    return `{${parts}}`;
  }

  private describeUnit(unit: Unit): string {
    const { file, start, text } = unit.site;
    if (file === this.own.site.file && start === this.own.site.start) return 'the function itself';
    if (this.numbers.has(unit)) return `recursion ${this.numberOf(unit)}`;
    this.numberOf(unit);
    const procedure = ifSupported(() => unit.lower());
    return this.of(procedure ? [procedure.parameters, procedure.body] : tokensOf(text, file));
  }
}

/** Changes if a type, a constant or a function changes, or anything that it uses, apart from the body of `own`. */
export function digestOf(meaning: readonly Type[] | Expr | Unit, own: Unit): string {
  return new Digester(own).of(meaning);
}
