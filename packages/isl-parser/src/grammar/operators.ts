import type { BinaryOperator, ComparisonOperator, Expression, Span } from '../ast.js';
import { attempt, type Mismatch } from '../text/cursor.js';
import type { Item } from '../text/items.js';
import { binary, ExpressionInput, hostOperation, not } from './expression-input.js';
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
export function expressionFrom(items: readonly Item[], span: Span, isHost = false): Expression | Mismatch {
  return attempt((): Expression => {
    const input = new ExpressionInput(items, span, isHost);
    const claim = readExpression(input);
    const whole = input.take('if') ? binary('implies', readExpression(input), claim) : claim;
    input.expectEnd();
    return whole;
  });
}

export function readExpression(input: ExpressionInput): Expression {
  return input.nested((): Expression => {
    const condition = readLeftToRight(input, ['iff'], readImplication);
    if (input.isHost && input.take('if')) return readTrailingCondition(input, condition);
    if (!input.take('?')) return condition;
    const whenTrue = readExpression(input);
    input.expect(':');
    const whenFalse = readExpression(input);
    return { kind: 'conditional', condition, whenTrue, whenFalse, span: input.spanFrom(condition) };
  });
}

/** `a if c else b`, or `claim if c`. */
function readTrailingCondition(input: ExpressionInput, whenTrue: Expression): Expression {
  const condition = readImplication(input);
  if (!input.take('else')) return binary('implies', condition, whenTrue);
  return { kind: 'conditional', condition, whenTrue, whenFalse: readExpression(input), span: input.spanFrom(whenTrue) };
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
  const isStrict = input.isHost && (input.sees('===') || input.sees('!=='));
  const operator = takeOperator(input, COMPARISONS);
  if (!operator) return readPhrase(input, left) ?? left;
  let right = readValue(input);
  if (isStrict) return operator === '==' ? hostOperation('===', left, right) : not(hostOperation('===', left, right));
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
  return readLeftToRight(input, ['??'], input.isHost ? readBits : readSum);
}

/** Languages disagree on how these bind among themselves, so two different ones need brackets. */
function readBits(input: ExpressionInput): Expression {
  let left = readSum(input);
  const operator = ['&', '|', '^', '<<', '>>'].find((each) => input.sees(each));
  while (operator && input.take(operator)) {
    input.countOperator();
    left = hostOperation(operator, left, readSum(input));
  }
  return left;
}

function readSum(input: ExpressionInput): Expression {
  return readLeftToRight(input, ['+', '-'], readProduct);
}

function readProduct(input: ExpressionInput): Expression {
  let left = readUnary(input);
  for (;;) {
    const operator = takeOperator(input, ['*', '/', '%']);
    if (operator) left = binary(operator, left, readUnary(input));
    else if (input.take('//')) {
      input.countOperator();
      left = hostOperation('//', left, readUnary(input));
    } else return left;
  }
}

function readPower(input: ExpressionInput): Expression {
  const base = readOperand(input);
  return input.take('**')
    ? hostOperation(
        '**',
        base,
        input.nested((): Expression => readUnary(input)),
      )
    : base;
}

function readUnary(input: ExpressionInput): Expression {
  if (input.sees('not')) return readNegation(input);
  if (!input.sees('-') && !input.sees('!')) return readPower(input);
  const sign = input.next();
  const operand = input.nested((): Expression => readUnary(input));
  return { kind: 'unary', operator: sign.text === '!' ? 'not' : '-', operand, span: input.spanFrom(sign) };
}
