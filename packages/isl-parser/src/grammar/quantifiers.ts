import type { Expression, QuantifierOperator } from '../ast.js';
import { type Group, type Item, isCapitalized, isGroup, spanning, splitAt } from '../text/items.js';
import { binary, type ExpressionInput, method } from './expression-input.js';
import { readExpression, readValue } from './operators.js';

const OPERATORS = new Map<string, QuantifierOperator>([
  ...(['all', 'any', 'none', 'count', 'sum', 'filter', 'map', 'find'] as const).map((name) => [name, name] as const),
  ['forall', 'all'],
  ['every', 'all'],
  ['each', 'all'],
  ['exists', 'any'],
  ['exists_where', 'any'],
  ['some', 'any'],
  ['where', 'filter'],
]);

function quantifier(
  operator: QuantifierOperator,
  variable: string | undefined,
  collection: Expression,
  body: Expression,
): Expression {
  return {
    kind: 'quantifier',
    operator,
    ...(variable && { variable }),
    collection,
    body,
    span: spanning(collection, body),
  };
}

/** A value, or `rows where condition`. */
export function readCollection(input: ExpressionInput, read: (input: ExpressionInput) => Expression): Expression {
  const collection = read(input);
  return input.take('where') ? quantifier('filter', undefined, collection, readExpression(input)) : collection;
}

function lambdaVariable([parameter, arrow]: readonly Item[]): string | undefined {
  const name = isGroup(parameter, '(') && parameter.items.length === 1 ? parameter.items[0] : parameter;
  return arrow?.text === '=>' && name?.kind === 'word' ? name.text : undefined;
}

function isCondition(node: Expression): boolean {
  if (node.kind === 'binary') return !['+', '-', '*', '/', '%', '??'].includes(node.operator);
  return node.kind === 'is' || (node.kind === 'unary' && node.operator === 'not');
}

function takeBodyMark(input: ExpressionInput): boolean {
  return [':', '=>', ',', '|'].some((mark) => input.take(mark));
}

/** `x in xs: p`, `x, y: Entity => p` and `x in xs where c: p`. */
function readBinder(input: ExpressionInput, operator: QuantifierOperator): Expression {
  const variables: string[] = [];
  do {
    variables.push(input.expectKind('word', 'a variable').text);
    input.countOperator();
  } while (input.take(','));
  if (!input.take(':')) input.expect('in');
  const collection = readValue(input);
  const condition = input.take('where') ? readExpression(input) : undefined;
  const claim = takeBodyMark(input) ? readExpression(input) : undefined;
  const isLogical = operator === 'all' || operator === 'any' || operator === 'none';
  if (!isLogical && variables.length > 1) input.fail('one variable');
  if (condition && claim && variables.length === 1) {
    return quantifier(operator, variables[0], quantifier('filter', variables[0], collection, condition), claim);
  }
  const joined = condition && claim ? binary(operator === 'all' ? 'implies' : 'and', condition, claim) : undefined;
  const body = joined ?? claim ?? (operator === 'all' ? undefined : condition) ?? input.fail("':'");
  return variables.reduceRight((inner: Expression, variable: string, index: number): Expression => {
    const isOuter = index === 0;
    return quantifier(
      operator === 'none' && !isOuter ? 'any' : operator,
      variable,
      isOuter ? collection : input.copy(collection),
      inner,
    );
  }, body);
}

/** `forall x in xs: p`, `for each x in xs: p` and `all Entity where c: p`, after their first word. */
export function readWordedQuantifier(input: ExpressionInput, first: Item): Expression | undefined {
  if (first.text === 'for' && OPERATORS.get(input.peek()?.text ?? '') === 'all') input.next();
  const operator = first.text === 'for' ? 'all' : OPERATORS.get(first.text);
  if ((operator !== 'all' && operator !== 'any' && operator !== 'none') || input.peek()?.kind !== 'word')
    return undefined;
  if (!isCapitalized(input.peek())) {
    return ['in', ':', ','].includes(input.peek(1)?.text ?? '')
      ? { ...readBinder(input, operator), span: input.spanFrom(first) }
      : undefined;
  }
  const rows = readCollection(input, readValue);
  input.expect(':');
  return { ...quantifier(operator, undefined, rows, readExpression(input)), span: input.spanFrom(first) };
}

/** `p for x in xs if c`, whose `for` is at `split`. */
function readGenerator(
  input: ExpressionInput,
  operator: QuantifierOperator,
  { items, span }: Group,
  split: number,
): Expression {
  const body = input.within(items.slice(0, split), span, readExpression);
  const readLoop = (inner: ExpressionInput, kind: QuantifierOperator): Expression => {
    const { text } = inner.expectKind('word', 'a variable');
    inner.expect('in');
    const collection = readValue(inner);
    const chosen = inner.take('if') ? quantifier('filter', text, collection, readExpression(inner)) : collection;
    if (!['all', 'any', 'sum'].includes(kind) || !inner.take('for')) return quantifier(kind, text, chosen, body);
    inner.countOperator();
    return quantifier(kind, text, chosen, readLoop(inner, kind));
  };
  return input.within(items.slice(split + 1), span, (inner: ExpressionInput): Expression => readLoop(inner, operator));
}

/** `xs.every((x, i) => p)`, as a claim about the indexes. */
function readIndexed(
  input: ExpressionInput,
  operator: QuantifierOperator,
  receiver: Expression,
  { items: [parameters, arrow, ...rest], span }: Group,
): Expression | undefined {
  const [item, comma, index, other] = isGroup(parameters, '(') && arrow?.text === '=>' ? parameters.items : [];
  if (item?.kind !== 'word' || comma?.text !== ',' || index?.kind !== 'word' || other) return undefined;
  // The index would hide a name of the array.
  if (JSON.stringify(receiver).includes(`"name":${JSON.stringify(index.text)}`))
    input.fail('another name for the index');
  const at: Expression = { kind: 'name', name: index.text, span: index.span };
  const value: Expression = { kind: 'index', object: input.copy(receiver), index: at, span: item.span };
  const body = input.within(rest, span, readExpression);
  const indexes = method(receiver, 'keys', [], receiver.span);
  return quantifier(operator, index.text, indexes, { kind: 'let', variable: item.text, value, body, span });
}

/** `all(xs, x => p)`, `all(x in xs: p)`, `xs.all(x => p)` and `rows.where(field == v)`; nothing for any other call. */
export function readQuantifierCall(
  input: ExpressionInput,
  receiver: Expression | undefined,
  name: string,
  group: Group,
): Expression | undefined {
  const { items, span } = group;
  const operator = OPERATORS.get(name);
  if (!operator) return undefined;
  const split = input.isHost && !receiver ? items.findIndex(({ text }) => text === 'for') : -1;
  if (split > 0) return readGenerator(input, operator, group, split);
  const takesIndex = input.isHost && receiver && (operator === 'all' || operator === 'any');
  const indexed = takesIndex ? readIndexed(input, operator, receiver, group) : undefined;
  if (indexed) return indexed;
  if (!receiver && items[0]?.kind === 'word' && items[1]?.text === 'in') {
    return input.within(items, span, (inner: ExpressionInput): Expression => readBinder(inner, operator));
  }
  const parts = splitAt(items, ',');
  const last = parts.at(-1);
  if (!last || parts.length !== (receiver ? 1 : 2) || last[1]?.text === ':') return undefined;
  const variable = lambdaVariable(last);
  const takesBareBody = operator !== 'any' && operator !== 'count' && operator !== 'find';
  // Looks before it reads: reading an argument twice would take exponential time on nested calls.
  if (!variable && !takesBareBody && !last.some(({ text }) => /^([=!<>]=+|[<>]|and|or|not|in|is|&&|\|\|)$/.test(text)))
    return undefined;
  const body = input.within(variable ? last.slice(2) : last, span, readExpression);
  if (!variable && !takesBareBody && !isCondition(body)) input.fail('a condition');
  const collection =
    receiver ??
    input.within(parts[0] ?? [], span, (inner: ExpressionInput): Expression => readCollection(inner, readExpression));
  return quantifier(operator, variable, collection, body);
}
