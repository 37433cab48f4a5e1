import type { Node } from '../../compiled/file.js';
import { readContainer, readPrototype } from './declarations.js';
import { readAssignment, readBlock, readCaptures, readControl, startsControl } from './statements.js';
import type { Tokens } from './tokens.js';

const LEVELS = [
  'or',
  'and',
  '== != < > <= >=',
  '& ^ | orelse catch',
  '<< >> <<|',
  '+ - ++ +% -% +| -|',
  '* / % ** *% *| ||',
];
const PRECEDENCE = new Map(LEVELS.flatMap((marks, level) => marks.split(' ').map((mark) => [mark, level] as const)));
const ENDINGS = [';', ',', ')', ']', '}', 'else'];

export function readExpression(tokens: Tokens, lowest = 0): Node {
  let left = readPrefixed(tokens);
  while ((PRECEDENCE.get(tokens.peek().type) ?? -1) >= lowest) {
    const operator = tokens.expect(tokens.peek().type);
    const capture = operator.type === 'catch' ? readCaptures(tokens) : [];
    const right = readExpression(tokens, (PRECEDENCE.get(operator.type) as number) + 1);
    left = tokens.node('binary', left, { left, operator, capture, right });
  }
  return left;
}

export function readBracketed(tokens: Tokens): Node {
  tokens.expect('(');
  const inner = readExpression(tokens);
  tokens.expect(')');
  return inner;
}

function readPrefixed(tokens: Tokens): Node {
  return tokens.nested((): Node => {
    const first = tokens.peek();
    if (tokens.take('!', '-', '~', '-%', '&', 'try'))
      return tokens.node('unary', first, { operator: first, operand: readPrefixed(tokens) });
    if (tokens.take('comptime', 'nosuspend', 'resume'))
      return tokens.node(first.type, first, { value: readExpression(tokens) });
    if (tokens.take('return', 'break', 'continue')) {
      const label = tokens.take(':') && tokens.expect('identifier');
      const value = ENDINGS.includes(tokens.peek().type) ? undefined : readExpression(tokens);
      return tokens.node(first.type, first, { label, value });
    }
    if (tokens.take('asm')) return skipAssembly(tokens, first);
    if (tokens.sees('{')) return readBlock(tokens);
    const type = readType(tokens, () => readExpression(tokens));
    return tokens.sees('{') ? readInitializer(tokens, first, type) : type;
  });
}

function skipAssembly(tokens: Tokens, first: Node): Node {
  tokens.take('volatile');
  tokens.expect('(');
  for (let depth = 1; depth > 0; ) {
    const { type } = tokens.take(tokens.peek().type) ?? tokens.fail("')'");
    depth += Number(type === '(') - Number(type === ')');
  }
  return tokens.node('assembly', first);
}

function readInitializer(tokens: Tokens, first: Node, type?: Node): Node {
  tokens.expect('{');
  const item = tokens.list('}', (): Node => {
    if (!tokens.sees('.', 'identifier', '=')) return readExpression(tokens);
    const [dot, name] = [tokens.expect('.'), tokens.expect('identifier'), tokens.expect('=')];
    return tokens.node('named_item', dot, { name, value: readExpression(tokens) });
  });
  return tokens.node('initializer', first, { type, item });
}

/** `const`, `align(8)` and their kin. */
export function readQualifiers(tokens: Tokens, ...words: string[]): Node[] {
  const found: Node[] = [];
  for (;;) {
    const word = tokens.take(...words, 'align', 'addrspace', 'linksection', 'callconv');
    if (!word) return found;
    found.push(word);
    if (words.includes(word.type)) continue;
    tokens.expect('(');
    do readExpression(tokens);
    while (tokens.take(':'));
    tokens.expect(')');
  }
}

/** Also every operand that has no operator. In a type, the branches of an `if` are types. */
export function readType(tokens: Tokens, readBranch = (): Node => readType(tokens)): Node {
  const first = tokens.peek();
  const inner = (): Node => tokens.nested(() => readType(tokens));
  const qualifiers = (): Node[] => readQualifiers(tokens, 'const', 'volatile', 'allowzero');
  if (tokens.take('?')) return tokens.node('optional_type', first, { inner: inner() });
  if (tokens.take('*', '**')) return tokens.node('pointer', first, { modifier: qualifiers(), inner: inner() });
  if (tokens.take('[')) {
    const isPointer = tokens.take('*');
    const length = tokens.sees(']') || tokens.sees(':') ? undefined : readExpression(tokens);
    const sentinel = tokens.take(':') && readExpression(tokens);
    tokens.expect(']');
    return tokens.node(isPointer ? 'pointer' : 'array_type', first, {
      length,
      sentinel,
      modifier: qualifiers(),
      inner: inner(),
    });
  }
  const operand = readSuffixes(tokens, readPrimary(tokens, readBranch));
  return tokens.take('!') ? tokens.node('error_union', first, { inner: inner() }) : operand;
}

function readArguments(tokens: Tokens): Node[] {
  return tokens.list(')', () => readExpression(tokens));
}

function readSuffixes(tokens: Tokens, primary: Node): Node {
  for (let object = primary; ; ) {
    if (tokens.take('(')) object = tokens.node('call', object, { callee: object, argument: readArguments(tokens) });
    else if (tokens.take('.?')) object = tokens.node('unwrap', object, { object });
    else if (tokens.take('.*')) object = tokens.node('pointer', object, { object });
    else if (tokens.take('.')) object = tokens.node('member', object, { object, name: tokens.expect('identifier') });
    else if (tokens.take('[')) {
      const [from, isSlice] = [readExpression(tokens), tokens.take('..')];
      const to = isSlice && !tokens.sees(']') && !tokens.sees(':') ? readExpression(tokens) : undefined;
      const sentinel = tokens.take(':') && readExpression(tokens);
      tokens.expect(']');
      object = tokens.node(isSlice ? 'slice' : 'index', object, { object, from, to, sentinel });
    } else return object;
  }
}

function readPrimary(tokens: Tokens, readBranch: () => Node): Node {
  const first = tokens.peek();
  if (startsControl(tokens)) return readControl(tokens, readBranch, readBranch);
  if (tokens.sees('(')) return tokens.node('brackets', first, { value: readBracketed(tokens) });
  if (tokens.sees('fn')) return tokens.node('function_type', first, readPrototype(tokens));
  if (tokens.take('comptime')) return tokens.node('comptime', first, { value: tokens.nested(() => readType(tokens)) });
  if (tokens.take('builtin')) {
    tokens.expect('(');
    return tokens.node('builtin_call', first, { name: first, argument: readArguments(tokens) });
  }
  if (tokens.take('.'))
    return tokens.sees('{')
      ? readInitializer(tokens, first)
      : tokens.node('dot_name', first, { name: tokens.expect('identifier') });
  if (tokens.take('error')) {
    if (tokens.take('.')) return tokens.node('error_value', first, { name: tokens.expect('identifier') });
    tokens.expect('{');
    return tokens.node('error_set', first, { name: tokens.list('}', () => tokens.expect('identifier')) });
  }
  const simple = tokens.take(
    'identifier',
    'number',
    'character',
    'string',
    'multiline_string',
    'unreachable',
    'anytype',
    'anyframe',
  );
  return simple ?? readContainer(tokens);
}

export function readProng(tokens: Tokens): Node {
  const first = tokens.peek();
  const modifier = tokens.take('inline');
  const item = tokens.list('=>', (): Node => {
    const from = tokens.take('else') ?? readExpression(tokens);
    return tokens.take('...') ? tokens.node('range', from, { from, to: readExpression(tokens) }) : from;
  });
  return tokens.node('prong', first, { modifier, item, capture: readCaptures(tokens), body: readAssignment(tokens) });
}
