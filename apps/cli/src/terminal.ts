export function usesColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' && FORCE_COLOR !== 'false' : stream.isTTY === true && TERM !== 'dumb';
}

const REDRAW_MS = 250;
const LOG_MS = 10_000;
const BAR_WIDTH = 20;

/** One line on stderr that says what is going on. It shows only on a terminal. */
export class Progress {
  private readonly isShown = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private timer?: NodeJS.Timeout;
  private bar = '';
  private loggedAt = Number.NEGATIVE_INFINITY;

  show(activity: string): void {
    if (!this.isShown) return;
    const start = performance.now();
    const draw = (): void => {
      const seconds = Math.floor((performance.now() - start) / 1000);
      this.clear();
      const line = `${activity}${this.bar || '...'}${seconds > 0 ? ` ${seconds}s` : ''}`;
      // A line that wraps could not be cleared.
      process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
    };
    clearInterval(this.timer);
    this.timer = setInterval(draw, REDRAW_MS).unref();
    draw();
  }

  count(done: number, total: number, things: string): void {
    const filled = '#'.repeat(Math.floor((BAR_WIDTH * done) / total));
    this.bar = ` [${filled.padEnd(BAR_WIDTH, '-')}] ${done}/${total} ${things}`;
  }

  /** For work that takes minutes: where there is no terminal, a line now and then shows that it goes on. */
  countInLog(done: number, total: number, things: string): void {
    this.count(done, total, things);
    if (this.isShown || (done < total && performance.now() - this.loggedAt < LOG_MS)) return;
    this.loggedAt = performance.now();
    process.stderr.write(`${done}/${total} ${things}\n`);
  }

  end(): void {
    clearInterval(this.timer);
    if (this.isShown) this.clear();
  }

  private clear(): void {
    process.stderr.cursorTo(0);
    process.stderr.clearLine(1);
  }
}
