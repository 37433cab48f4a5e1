import { Literal, type Value } from './values.js';

interface Binding {
  value: Value;
  /** It is never given another value. Found out on first use, since that takes a search. */
  isFixed?: boolean;
}

/** Tells from the source of a function or a file whether a name in it is bound only once. */
export type IsFixed = (name: string) => boolean;

export class Scope {
  private readonly bindings = new Map<string, Binding>();

  constructor(
    readonly parent: Scope | undefined,
    private readonly text: () => string,
    private readonly isFixed: IsFixed,
  ) {}

  inner(): Scope {
    return new Scope(this, this.text, this.isFixed);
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
    // A list that is named only where it is made and where it is read is still as it was written.
    if (value instanceof Literal)
      return value.isFresh && this.text().split(name, 4).length <= 3 && binding.isFixed !== false
        ? value
        : value.blurred();
    binding.isFixed ??= this.isFixed(name);
    return binding.isFixed ? value : value.blurred();
  }
}
