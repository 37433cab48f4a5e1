import type { BinaryOperator, ComparisonOperator, Expression, Span } from '../ast.js';
import { attempt, type Mismatch } from '../text/cursor.js';
import type { Item } from '../text/items.js';
import { binary, ExpressionInput, not } from './expression-input.js';
import { readOperand } from './operands.js';
import { readPhrase } from './phrases.js';

type Reader = (input: ExpressionInput) => Expression;

const SPELLINGS = new Map<string, BinaryOperator>([
  ['<=>', 'iff'],
  ['==>', 'implies'],
  ['||', 'or'],
  ['&&', 'and'],
  ['===', '=='],
  ['!==', '!='],
  ['≤', '<='],
  ['≥', '>='],
  ['≠', '!='],
]);
const COMPARISONS: ComparisonOperator[] = ['==', '!=', '<', '<=', '>', '>='];

function takeOperator<Operator extends BinaryOperator>(
  input: ExpressionInput,
  operators: Operator[],
): Operator | undefined {
  const text = input.peek()?.text ?? '';
  const operator = (SPELLINGS.get(text) ?? text) as Operator;
  if (!operators.includes(operator)) return undefined;
  input.next();
  input.countOperator();
  return operator;
}

function readLeftToRight(input: ExpressionInput, operators: BinaryOperator[], readSide: Reader): Expression {
  let left = readSide(input);
  for (let operator = takeOperator(input, operators); operator; operator = takeOperator(input, operators)) {
    left = binary(operator, left, readSide(input));
  }
  return left;
}

/** `items` as one whole expression, which may end in `if condition`. */
export function expressionFrom(items: readonly Item[], span: Span): Expression | Mismatch {
  return attempt((): Expression => {
    const input = new ExpressionInput(items, span);
    const claim = readExpression(input);
    const whole = input.take('if') ? binary('implies', readExpression(input), claim) : claim;
    input.expectEnd();
    return whole;
  });
}

export function readExpression(input: ExpressionInput): Expression {
  return input.nested((): Expression => {
    const condition = readLeftToRight(input, ['iff'], readImplication);
    if (!input.take('?')) return condition;
    const whenTrue = readExpression(input);
    input.expect(':');
    const whenFalse = readExpression(input);
    return { kind: 'conditional', condition, whenTrue, whenFalse, span: input.spanFrom(condition) };
  });
}

function readImplication(input: ExpressionInput): Expression {
  const left = readLeftToRight(input, ['or', 'xor'], readConjunction);
  if (!takeOperator(input, ['implies'])) return left;
  return binary(
    'implies',
    left,
    input.nested((): Expression => readImplication(input)),
  );
}

function readConjunction(input: ExpressionInput): Expression {
  return readLeftToRight(input, ['and'], readNegation);
}

function readNegation(input: ExpressionInput): Expression {
  if (!input.sees('not')) return readComparison(input);
  const first = input.next();
  return not(
    input.nested((): Expression => readNegation(input)),
    input.spanFrom(first),
  );
}

function readComparison(input: ExpressionInput): Expression {
  const left = readValue(input);
  const operator = takeOperator(input, COMPARISONS);
  if (!operator) return readPhrase(input, left) ?? left;
  let right = readValue(input);
  let chain = binary(operator, left, right);
  // Only `a < b <= c` and its mirror have one obvious meaning.
  const links = COMPARISONS.filter((link) => link[0] === operator[0] && '<>'.includes(link.charAt(0)));
  for (let link = takeOperator(input, links); link; link = takeOperator(input, links)) {
    const middle = input.copy(right);
    right = readValue(input);
    chain = binary('and', chain, binary(link, middle, right));
  }
  return chain;
}

/** Everything that binds tighter than a comparison. */
export function readValue(input: ExpressionInput): Expression {
  return readLeftToRight(input, ['??'], readSum);
}

function readSum(input: ExpressionInput): Expression {
  return readLeftToRight(input, ['+', '-'], readProduct);
}

function readProduct(input: ExpressionInput): Expression {
  return readLeftToRight(input, ['*', '/', '%'], readUnary);
}

function readUnary(input: ExpressionInput): Expression {
  if (input.sees('not')) return readNegation(input);
  if (!input.sees('-') && !input.sees('!')) return readOperand(input);
  const sign = input.next();
  const operand = input.nested((): Expression => readUnary(input));
  return { kind: 'unary', operator: sign.text === '!' ? 'not' : '-', operand, span: input.spanFrom(sign) };
}
