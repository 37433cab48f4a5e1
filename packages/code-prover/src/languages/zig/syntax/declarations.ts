import type { SyntaxTree } from '@isl-lang/source-syntax/tree-sitter';
import type { Node } from '../../compiled/file.js';
import { readExpression, readQualifiers, readType } from './expressions.js';
import { readBlock } from './statements.js';
import { ParseError, type Parts, Tokens } from './tokens.js';

const MODIFIERS = ['pub', 'export', 'extern', 'inline', 'noinline', 'threadlocal'];

/** `name:`, where there is one. */
function readName(tokens: Tokens): Node | undefined {
  return tokens.sees('identifier', ':') ? [tokens.expect('identifier'), tokens.expect(':')][0] : undefined;
}

export function readPrototype(tokens: Tokens): Parts {
  const [, name] = [tokens.expect('fn'), tokens.take('identifier'), tokens.expect('(')];
  const parameter = tokens.list(')', (): Node => {
    const [first, modifier, own] = [tokens.peek(), tokens.take('comptime', 'noalias'), readName(tokens)];
    return tokens.node('parameter', first, { modifier, name: own, type: tokens.take('...') ?? readExpression(tokens) });
  });
  readQualifiers(tokens);
  const mark = tokens.take('!');
  const inner = tokens.nested(() => readType(tokens));
  return { name, parameter, type: mark ? tokens.node('error_union', mark, { inner }) : inner };
}

/** Up to the `=`. */
export function readVariable(tokens: Tokens): Node {
  const keyword = tokens.take('const', 'var') ?? tokens.fail('a declaration');
  const [name, type] = [tokens.expect('identifier'), tokens.take(':') && readExpression(tokens)];
  readQualifiers(tokens);
  return tokens.node('variable', keyword, { modifier: keyword, name, type });
}

function readField(tokens: Tokens): Node {
  const [first, modifier, name, type] = [
    tokens.peek(),
    tokens.take('comptime'),
    readName(tokens),
    readExpression(tokens),
  ];
  readQualifiers(tokens);
  const field = tokens.node('field', first, {
    modifier,
    name,
    type,
    value: tokens.take('=') && readExpression(tokens),
  });
  if (!tokens.sees('}') && !tokens.sees('end')) tokens.expect(',');
  return field;
}

function readMember(tokens: Tokens): Node {
  const first = tokens.peek();
  if (tokens.sees('test') || tokens.sees('comptime', '{')) {
    tokens.expect(first.type);
    tokens.take('string', 'identifier');
    return tokens.node(first.type, first, { body: readBlock(tokens) });
  }
  const modifier: Node[] = [];
  for (let word = tokens.take(...MODIFIERS); word; word = tokens.take(...MODIFIERS, 'string')) modifier.push(word);
  if (tokens.sees('fn')) {
    const prototype = readPrototype(tokens);
    return tokens.node('function', first, {
      modifier,
      ...prototype,
      body: tokens.take(';') ? undefined : readBlock(tokens),
    });
  }
  if (modifier.length === 0 && !tokens.sees('const') && !tokens.sees('var')) return readField(tokens);
  const [target, value] = [readVariable(tokens), tokens.take('=') && readExpression(tokens), tokens.expect(';')];
  return tokens.node('declaration', first, { modifier, target, value });
}

function readMembers(tokens: Tokens, closing: string): Node[] {
  const members: Node[] = [];
  while (!tokens.sees(closing)) members.push(tokens.nested(() => readMember(tokens)));
  return members;
}

export function readContainer(tokens: Tokens): Node {
  const [first, modifier] = [tokens.peek(), tokens.take('extern', 'packed')];
  const { type } = tokens.take('struct', 'enum', 'union', 'opaque') ?? tokens.fail('an expression');
  const readTag = (): Node => {
    const word = tokens.take('enum');
    if (word && tokens.take('(')) tokens.list(')', () => readExpression(tokens));
    return word ?? readExpression(tokens);
  };
  const tag = tokens.take('(') && tokens.list(')', readTag);
  const [, member] = [tokens.expect('{'), readMembers(tokens, '}'), tokens.expect('}')];
  return tokens.node(type, first, { modifier, tag, member });
}

/**
 * The file is a struct. The tree-sitter grammar is not used: it reads `!f(x)` as a call of a type, `a + 1..b` as a sum
 * and `try f() + 1` as one operand, and it rejects valid code such as `struct {}`.
 */
export function parseZig(text: string): SyntaxTree {
  try {
    const tokens = new Tokens(text);
    return {
      root: tokens.node('struct', tokens.peek(), { member: readMembers(tokens, 'end') }),
      comments: tokens.comments,
    };
  } catch (thrown) {
    if (!(thrown instanceof ParseError)) throw thrown;
    const root = { type: 'ERROR', isNamed: true, start: 0, end: 0, text: '', children: [] };
    return { root, comments: [], error: { message: thrown.message, start: thrown.start } };
  }
}
