import type { Expression } from '../ast.js';
import { isCapitalized } from '../text/items.js';
import { binary, type ExpressionInput, method, not } from './expression-input.js';
import { readValue } from './operators.js';

const INFIX_METHODS = ['matches', 'contains', 'includes', 'starts_with', 'ends_with', 'startsWith', 'endsWith'];
/** The outcomes that stand for every error. */
export const FAILURE_OUTCOMES: readonly string[] = ['failure', 'error', 'any_error'];
export const OUTCOME_WORDS = ['success', ...FAILURE_OUTCOMES];

function readIs(input: ExpressionInput, operand: Expression): Expression {
  const word = input.peek();
  if (word && ['null', 'true', 'false'].includes(word.text)) return binary('==', operand, readValue(input));
  if (input.take('empty')) return method(operand, 'is_empty', [], input.spanFrom(operand));
  if (input.take('valid')) return method(operand, 'is_valid', [], input.spanFrom(operand));
  if (input.take('unchanged')) return unchanged(input, operand);
  if (!word || !(isCapitalized(word) || OUTCOME_WORDS.includes(word.text)))
    input.fail('a type, an outcome, null or empty');
  return { kind: 'is', operand, name: input.next().text, span: input.spanFrom(operand) };
}

function before(input: ExpressionInput, subject: Expression): Expression {
  return { kind: 'old', operand: input.copy(subject), span: input.spanFrom(subject) };
}

function unchanged(input: ExpressionInput, subject: Expression): Expression {
  return binary('==', subject, before(input, subject));
}

function readPositivePhrase(input: ExpressionInput, subject: Expression): Expression | undefined {
  if (input.take('in')) {
    const from = readValue(input);
    return input.take('..') ? between(input, subject, from) : binary('in', subject, from);
  }
  if (input.take('between')) {
    const from = readValue(input);
    input.expect('and');
    return between(input, subject, from);
  }
  const name = INFIX_METHODS.find((word) => input.take(word));
  return name ? method(subject, name, [readValue(input)], input.spanFrom(subject)) : undefined;
}

function between(input: ExpressionInput, subject: Expression, from: Expression): Expression {
  return binary('and', binary('>=', subject, from), binary('<=', input.copy(subject), readValue(input)));
}

/** The worded forms that stand where a comparison could. Most are short for another expression. */
export function readPhrase(input: ExpressionInput, subject: Expression): Expression | undefined {
  if (input.take('is', 'not')) return not(readIs(input, subject));
  if (input.take('is')) return readIs(input, subject);
  if (input.take('not')) return not(readPositivePhrase(input, subject) ?? input.fail("'in'"));
  if (input.take('unchanged')) return unchanged(input, subject);
  if (input.sees('+=') || input.sees('-=')) {
    const operator = input.next().text === '+=' ? '+' : '-';
    return binary('==', subject, binary(operator, before(input, subject), readValue(input)));
  }
  if (input.take('never_logged') || input.take('never', 'logged')) {
    return method(subject, 'never_logged', [], input.spanFrom(subject));
  }
  if (input.take('never_appears_in') || input.take('never', 'appears', 'in')) {
    if (input.take('logs')) return method(subject, 'never_logged', [], input.spanFrom(subject));
    return method(subject, 'never_appears_in', [readValue(input)], input.spanFrom(subject));
  }
  return readPositivePhrase(input, subject);
}
