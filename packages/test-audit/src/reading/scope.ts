import type { Site, Source } from '../source.js';
import { Literal } from './literal.js';
import { Constant, Subject, Value } from './values.js';

interface Binding {
  value: Value;
  /** It is never given another value. Found out on first use, since that takes a search. */
  isFixed?: boolean;
  isRarelyNamed?: boolean;
}

/** The function or the file that a scope is in. */
export interface Region {
  text(): string;
  isFixed(name: string): boolean;
}

/** Makes each region once, however often its function is read. `assignedIn` finds the names that are bound again. */
export function regions(assignedIn: (text: string) => ReadonlySet<string>): (site: Site) => Region {
  const known = new WeakMap<Source, Map<number, Region>>();
  return ({ source, start, end }) => {
    const own = known.get(source) ?? new Map<number, Region>();
    const key = start * source.text.length + end;
    if (!own.has(key)) {
      let assigned: ReadonlySet<string> | undefined;
      const text = (): string => source.text.slice(start, end);
      const isFixed = (name: string): boolean => {
        assigned ??= assignedIn(text());
        return !assigned.has(name);
      };
      known.set(source, own.set(key, { text, isFixed }));
    }
    return own.get(key) as Region;
  };
}

export class Scope {
  private readonly bindings = new Map<string, Binding>();

  constructor(
    private readonly parent: Scope | undefined,
    private readonly region: Region,
  ) {}

  inner(): Scope {
    return new Scope(this, this.region);
  }

  declare(name: string, value: Value, isFixed?: boolean): void {
    this.bindings.set(name, { value, isFixed });
  }

  /** Gives whether it was declared. */
  assign(name: string, value: Value): boolean {
    if (!this.bindings.has(name)) return this.parent?.assign(name, value) ?? false;
    this.bindings.set(name, { value, isFixed: false });
    return true;
  }

  get names(): string[] {
    return [...this.bindings.keys()];
  }

  has(name: string): boolean {
    return this.bindings.has(name);
  }

  read(name: string): Value | undefined {
    const binding = this.bindings.get(name);
    if (!binding) return this.parent?.read(name);
    const { value } = binding;
    if (value instanceof Literal) {
      // A list that is named only where it is made and where it is read is still as it was written.
      binding.isRarelyNamed ??=
        value.isFresh &&
        binding.isFixed !== false &&
        this.region
          .text()
          .split(
            new RegExp(`(?<![\\w$.])${name.replaceAll('$', '\\$')}(?![\\w$])|\\.\\.\\.${name.replaceAll('$', '\\$')}`),
            4,
          ).length <= 3;
      return binding.isRarelyNamed ? value : value.blurred();
    }
    if (!(value instanceof Constant || value instanceof Subject || value.constructor === Value)) return value;
    binding.isFixed ??= this.region.isFixed(name);
    return binding.isFixed ? value : value.blurred();
  }
}
