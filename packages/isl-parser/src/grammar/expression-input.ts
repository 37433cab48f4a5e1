import type { BinaryOperator, Expression, Span } from '../ast.js';
import { LIMITS } from '../limits.js';
import { Cursor, Mismatch } from '../text/cursor.js';
import { type Item, spanning } from '../text/items.js';

/** A cursor over one expression, which also holds the expression to its limits. */
export class ExpressionInput extends Cursor {
  constructor(
    items: readonly Item[],
    private readonly whole: Span,
    /** Whether the spellings of programming languages are read too. */
    readonly isHost = false,
    private readonly used: { depth: number; operators: number } = { depth: 0, operators: 0 },
  ) {
    super(items, whole);
  }

  /** Reads all of `items`, a part of the same expression. */
  within<Value>(items: readonly Item[], span: Span, read: (input: ExpressionInput) => Value): Value {
    const input = new ExpressionInput(items, span, this.isHost, this.used);
    const value = read(input);
    input.expectEnd();
    return value;
  }

  nested<Value>(read: () => Value): Value {
    if (++this.used.depth > LIMITS.nesting) this.refuse(`nests deeper than ${LIMITS.nesting} levels`);
    const value = read();
    this.used.depth--;
    return value;
  }

  countOperator(): void {
    if (++this.used.operators > LIMITS.operators) this.refuse(`has more than ${LIMITS.operators} operators`);
  }

  /** For the short forms that mention an operand twice. Each use needs its own nodes, and counts again. */
  copy(node: Expression): Expression {
    return JSON.parse(JSON.stringify(node), (key: string, value: unknown): unknown => {
      if (key === 'kind') this.countOperator();
      return value;
    }) as Expression;
  }

  private refuse(fault: string): never {
    throw new Mismatch(`this expression ${fault}; split it up`, this.whole, 'limit-exceeded');
  }
}

export function binary(operator: BinaryOperator, left: Expression, right: Expression): Expression {
  const [first, last] = left.span.start <= right.span.start ? [left, right] : [right, left];
  return { kind: 'binary', operator, left, right, span: spanning(first, last) };
}

export function not(operand: Expression, span: Span = operand.span): Expression {
  return { kind: 'unary', operator: 'not', operand, span };
}

export function method(receiver: Expression, name: string, values: Expression[], span: Span): Expression {
  return { kind: 'call', receiver, name, args: values.map((value) => ({ value, span: value.span })), span };
}

export function hostOperation(name: string, ...values: [Expression, ...Expression[]]): Expression {
  const args = values.map((value) => ({ value, span: value.span }));
  return { kind: 'call', name, args, span: spanning(values[0], values.at(-1) as Expression) };
}
