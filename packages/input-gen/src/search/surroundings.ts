/** Stops `Date` at the present, until `restore`. Dates stay real ones, so `instanceof` and the code's own copies work. */
export class FakeClock {
  private readonly real = Date;
  private readonly realNow = Date.now;
  private time = Date.now();

  constructor() {
    const { real } = this;
    real.now = (): number => this.time;
    globalThis.Date = new Proxy(real, {
      construct: (_, args: unknown[], target): object =>
        Reflect.construct(real, args.length > 0 ? args : [this.time], target === globalThis.Date ? real : target),
      apply: (): string => new real(this.time).toString(),
    });
  }

  advance(ms: number): void {
    this.time += ms;
  }

  restore(): void {
    this.real.now = this.realNow;
    globalThis.Date = this.real;
  }
}

const PRINTING = ['log', 'info', 'warn', 'error', 'debug', 'trace', 'dir'] as const;

/** Thousands of calls would bury the result, and print their secrets. The recorder still sees each line. */
export function silenceConsole(): () => void {
  const originals = PRINTING.map((method) => [method, console[method]]);
  for (const method of PRINTING) console[method] = (): void => undefined;
  return (): void => void Object.assign(console, Object.fromEntries(originals));
}
