import type { Span } from '../ast.js';
import { type Diagnostic, type DiagnosticCode, diagnostic } from '../diagnostics.js';
import { type Group, type Item, isGroup, spanning } from './items.js';

/** Thrown to abandon one statement or expression. Not an Error: prose throws it often, and a stack is of no use. */
export class Mismatch {
  readonly diagnostic: Diagnostic;

  constructor(message: string, span: Span, code: DiagnosticCode = 'unexpected-text') {
    this.diagnostic = diagnostic(code, message, span);
  }
}

/** Runs `read`, and returns the mismatch that it throws, if any. */
export function attempt<Value>(read: () => Value): Value | Mismatch {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof Mismatch) return thrown;
    throw thrown;
  }
}

export function quoted({ text }: Item): string {
  return `'${text.length > 40 ? `${text.slice(0, 40)}...` : text}'`;
}

export class Cursor {
  at = 0;

  /** `around` is blamed when there is no item to blame. */
  constructor(
    readonly items: readonly Item[],
    private readonly around: Span,
  ) {}

  static inside(group: Group): Cursor {
    return new Cursor(group.items, group.span);
  }

  get done(): boolean {
    return this.at >= this.items.length;
  }

  /** Whether nothing more stands on the current line. */
  get atLineEnd(): boolean {
    return this.peek()?.startsLine ?? true;
  }

  peek(ahead = 0): Item | undefined {
    return this.items[this.at + ahead];
  }

  sees(...texts: string[]): boolean {
    return texts.every((text, ahead) => this.peek(ahead)?.text === text);
  }

  next(): Item {
    const item = this.peek() ?? this.fail('more');
    this.at++;
    return item;
  }

  /** Takes this sequence of words or symbols, if all of it comes next. */
  take(...texts: string[]): boolean {
    if (!this.sees(...texts)) return false;
    this.at += texts.length;
    return true;
  }

  takeGroup(bracket: '{' | '(' | '['): Group | undefined {
    return isGroup(this.peek(), bracket) ? (this.next() as Group) : undefined;
  }

  expect(text: string): void {
    if (!this.take(text)) this.fail(`'${text}'`);
  }

  expectKind(kind: Item['kind'], what: string): Item {
    return this.peek()?.kind === kind ? this.next() : this.fail(what);
  }

  expectBlock(): Group {
    return this.takeGroup('{') ?? this.fail("'{'");
  }

  expectEnd(): void {
    const extra = this.peek();
    if (extra) throw new Mismatch(`unexpected ${quoted(extra)}`, extra.span);
  }

  /** From `first` to the last item taken. */
  spanFrom(first: { span: Span }): Span {
    return spanning(first, this.items[this.at - 1]);
  }

  fail(expected: string): never {
    const [found, previous] = [this.peek(), this.items[this.at - 1]];
    if (found && !(found.startsLine && previous))
      throw new Mismatch(`expected ${expected}, found ${quoted(found)}`, found.span);
    throw new Mismatch(
      `expected ${expected}${previous ? ` after ${quoted(previous)}` : ''}`,
      previous?.span ?? this.around,
    );
  }
}
