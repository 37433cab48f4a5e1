import type { Argument, Expression } from '../ast.js';
import { Mismatch } from '../text/cursor.js';
import { type Group, type Item, isCapitalized, isGroup, splitAt, stringValue } from '../text/items.js';
import { DURATION_UNITS } from './durations.js';
import { binary, type ExpressionInput, hostOperation, method, not } from './expression-input.js';
import { readExpression } from './operators.js';
import { readCollection, readQuantifierCall, readWordedQuantifier } from './quantifiers.js';

const RESERVED = new Set(['and', 'or', 'xor', 'implies', 'iff', 'in', 'is', 'then', 'else']);
const LITERALS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const MAX_NUMBER_SIZE = 1000;

function readNumber(input: ExpressionInput, token: Item): Expression {
  const digits = token.text.replaceAll('_', '');
  const isHex = /^0x./i.test(digits);
  if (
    digits.length > MAX_NUMBER_SIZE ||
    (!isHex && !(Math.abs(Number(digits.split(/e/i)[1] ?? 0)) <= MAX_NUMBER_SIZE))
  ) {
    throw new Mismatch(`this number has more than ${MAX_NUMBER_SIZE} digits`, token.span, 'limit-exceeded');
  }
  if (/^0x$/i.test(digits)) input.fail('digits');
  const text = isHex ? BigInt(digits).toString() : digits;
  if (input.isHost) {
    const number: Expression = { kind: 'number', text, span: token.span };
    return input.take('n') ? { ...hostOperation('BigInt', number), span: input.spanFrom(token) } : number;
  }
  const dots = input.sees('.') ? 1 : 0;
  const unitMs = DURATION_UNITS.get(input.peek(dots)?.text ?? '');
  if (unitMs === undefined) return { kind: 'number', text, span: token.span };
  input.at += dots + 1;
  return { kind: 'duration', text, unitMs, span: input.spanFrom(token) };
}

function readArgument(input: ExpressionInput): Argument {
  const first = input.peek() ?? input.fail('a value');
  const isNamed = (first.kind === 'word' || first.kind === 'string') && input.peek(1)?.text === ':';
  if (isNamed) input.at += 2;
  const value = readCollection(input, readExpression);
  const name = first.kind === 'string' ? stringValue(first) : first.text;
  return { ...(isNamed && { name }), value, span: input.spanFrom(first) };
}

function readArguments(input: ExpressionInput, group: Group): Argument[] {
  return splitAt(group.items, ',').map((items) => input.within(items, group.span, readArgument));
}

function readBracketed(input: ExpressionInput, group: Group): Expression {
  const { span } = group;
  const has = (mark: string): boolean => group.items.some(({ text }) => text === mark);
  // Python's tuples and sets.
  const isList = input.isHost && !has(':') && (group.text === '(' ? has(',') : group.items.length > 0);
  if (group.text === '(' && !isList) return { ...input.within(group.items, span, readExpression), span };
  if (group.text === '[' || isList) {
    return {
      kind: 'list',
      items: splitAt(group.items, ',').map((items) => input.within(items, span, readExpression)),
      span,
    };
  }
  const fields = readArguments(input, group).map(({ name, ...field }) => {
    if (name === undefined) throw new Mismatch("expected 'name: value'", field.span);
    return { name, ...field };
  });
  return { kind: 'object', fields, span };
}

function readCall(input: ExpressionInput, receiver: Expression | undefined, name: Item): Expression {
  const written = input.next() as Group;
  // `Math.max(...xs)` is `max(xs)`.
  const isSpread = input.isHost && ['min', 'max'].includes(name.text) && written.items[0]?.text === '...';
  const group =
    isSpread && splitAt(written.items, ',').length === 1 ? { ...written, items: written.items.slice(1) } : written;
  const span = input.spanFrom(receiver ?? name);
  if (!receiver && name.text === 'old')
    return { kind: 'old', operand: input.within(group.items, span, readExpression), span };
  const quantifier = readQuantifierCall(input, receiver, name.text, group);
  if (quantifier) return { ...quantifier, span };
  return { kind: 'call', ...(receiver && { receiver }), name: name.text, args: readArguments(input, group), span };
}

function readConditional(input: ExpressionInput, first: Item): Expression {
  const condition = readExpression(input);
  input.expect('then');
  const whenTrue = readExpression(input);
  if (!input.take('else')) return binary('implies', condition, whenTrue);
  return { kind: 'conditional', condition, whenTrue, whenFalse: readExpression(input), span: input.spanFrom(first) };
}

function readWord(input: ExpressionInput, word: Item): Expression {
  const { text, span } = word;
  const value = LITERALS.get(text);
  if (value !== undefined) return { kind: 'literal', value, span };
  if (text === 'if') return readConditional(input, word);
  if (text === 'no' && isCapitalized(input.peek()) && input.peek(1)?.text === 'created') {
    return not(readWord(input, input.next()), input.spanFrom(word));
  }
  if (isCapitalized(word) && input.take('created')) {
    return method({ kind: 'name', name: text, span }, 'created', [], input.spanFrom(word));
  }
  if (isGroup(input.peek(), '(')) return readCall(input, undefined, word);
  return readWordedQuantifier(input, word) ?? { kind: 'name', name: text, span };
}

function readPrimary(input: ExpressionInput): Expression {
  const item = input.peek();
  if (!item || item.kind === 'symbol' || RESERVED.has(item.text)) input.fail('a value');
  input.next();
  switch (item.kind) {
    case 'group':
      return readBracketed(input, item);
    case 'number':
      return readNumber(input, item);
    case 'string':
      return { kind: 'literal', value: stringValue(item), span: item.span };
    case 'regex': {
      const end = item.text.lastIndexOf('/');
      return { kind: 'regex', pattern: item.text.slice(1, end), flags: item.text.slice(end + 1), span: item.span };
    }
    default:
      return readWord(input, item);
  }
}

function isSlice({ items }: Group): boolean {
  return items.filter(({ text }) => text === ':').length === 1 && items.every(({ text }) => text !== '?');
}

function readSliceEnds(input: ExpressionInput, { items, span }: Group): Expression[] {
  const colon = items.findIndex(({ text }) => text === ':');
  const [start, end] = [items.slice(0, colon), items.slice(colon + 1)].map((part) =>
    part.length > 0 ? input.within(part, span, readExpression) : undefined,
  );
  return [start ?? { kind: 'number', text: '0', span }, ...(end ? [end] : [])];
}

export function readOperand(input: ExpressionInput): Expression {
  let object = readPrimary(input);
  for (;;) {
    const item = input.peek();
    if (isGroup(item, '[') && input.isHost && isSlice(item)) {
      input.next();
      object = method(object, 'slice', readSliceEnds(input, item), input.spanFrom(object));
    } else if (isGroup(item, '[')) {
      input.next();
      object = {
        kind: 'index',
        object,
        index: input.within(item.items, item.span, readExpression),
        span: input.spanFrom(object),
      };
    } else if (input.take('.') || input.take('?.') || input.take('::')) {
      const isTuplePart = input.isHost && /^\d+$/.test(input.peek()?.text ?? '');
      const name = input.expectKind(isTuplePart ? 'number' : 'word', 'a field');
      object = isGroup(input.peek(), '(')
        ? readCall(input, object, name)
        : { kind: 'member', object, name: name.text, optional: item?.text === '?.', span: input.spanFrom(object) };
    } else return object;
    input.countOperator();
  }
}
