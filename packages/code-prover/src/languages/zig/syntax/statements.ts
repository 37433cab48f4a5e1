import type { Node } from '../../compiled/file.js';
import { readVariable } from './declarations.js';
import { readBracketed, readExpression, readProng } from './expressions.js';
import type { Parts, Tokens } from './tokens.js';

const ASSIGNMENTS = '= += -= *= /= %= &= |= ^= <<= >>= <<|= +%= -%= *%= +|= -|= *|='.split(' ');
const LABELLED = ['{', 'while', 'for', 'inline', 'switch'];

const seesLabel = (tokens: Tokens): boolean => tokens.sees('identifier', ':') && LABELLED.includes(tokens.peek(2).type);

const seesBlock = (tokens: Tokens): boolean => tokens.sees('{') || tokens.sees('identifier', ':', '{');

export function startsControl(tokens: Tokens): boolean {
  return seesLabel(tokens) || ['if', 'while', 'for', 'inline', 'switch'].includes(tokens.peek().type);
}

export function readCaptures(tokens: Tokens): Node[] {
  if (!tokens.take('|')) return [];
  return tokens.list('|', (): Node => {
    const [star, name] = [tokens.take('*'), tokens.expect('identifier')];
    return star ? tokens.node('pointer', star) : name;
  });
}

export function readBlock(tokens: Tokens, label?: Node): Node {
  const first = tokens.expect('{');
  const statement: Node[] = [];
  while (!tokens.take('}')) statement.push(tokens.nested(() => readStatement(tokens)));
  return tokens.node('block', label ?? first, { label, statement });
}

function readHead(tokens: Tokens, keyword: string): Parts {
  if (keyword === 'for') {
    tokens.expect('(');
    const input = tokens.list(')', (): Node => {
      const from = readExpression(tokens);
      if (!tokens.take('..')) return from;
      return tokens.node('range', from, {
        from,
        to: tokens.sees(',') || tokens.sees(')') ? undefined : readExpression(tokens),
      });
    });
    return { input, capture: readCaptures(tokens) };
  }
  const head = { condition: readBracketed(tokens), capture: readCaptures(tokens) };
  if (keyword === 'if' || !tokens.take(':')) return head;
  const [, step] = [tokens.expect('('), readAssignment(tokens), tokens.expect(')')];
  return { ...head, step };
}

/** An `if`, a loop, a `switch` or a labelled block. Statements and expressions differ in what their branches are. */
export function readControl(tokens: Tokens, readBody: () => Node, readElse: () => Node): Node {
  const first = tokens.peek();
  const label = seesLabel(tokens) ? [tokens.expect('identifier'), tokens.expect(':')][0] : undefined;
  if (tokens.sees('{')) return readBlock(tokens, label);
  if (tokens.take('switch')) {
    const [subject] = [readBracketed(tokens), tokens.expect('{')];
    return tokens.node('switch', first, { label, subject, prong: tokens.list('}', () => readProng(tokens)) });
  }
  const modifier = tokens.take('inline');
  const { type } = tokens.take('if', 'while', 'for') ?? tokens.fail('a loop');
  const [head, body] = [readHead(tokens, type), tokens.nested(readBody)];
  const rest = tokens.take('else') && { else_capture: readCaptures(tokens), otherwise: tokens.nested(readElse) };
  return tokens.node(type, first, { label, modifier, ...head, body, ...rest });
}

export function readAssignment(tokens: Tokens): Node {
  const target = readExpression(tokens);
  const operator = tokens.take(...ASSIGNMENTS);
  return operator ? tokens.node('assignment', target, { target, operator, value: readExpression(tokens) }) : target;
}

function readSimpleStatement(tokens: Tokens): Node {
  const readTarget = (): Node =>
    tokens.sees('const') || tokens.sees('var') ? readVariable(tokens) : readExpression(tokens);
  const first = readTarget();
  const target = [first];
  while (tokens.take(',')) target.push(readTarget());
  const operator = tokens.take(...ASSIGNMENTS);
  const type = target.length > 1 ? 'destructuring' : 'assignment';
  const statement = operator ? tokens.node(type, first, { target, operator, value: readExpression(tokens) }) : first;
  tokens.expect(';');
  return statement;
}

function readStatement(tokens: Tokens): Node {
  const first = tokens.peek();
  if (tokens.take('comptime', 'nosuspend', 'suspend', 'defer', 'errdefer'))
    return tokens.node(`${first.type}_statement`, first, {
      capture: readCaptures(tokens),
      body: seesBlock(tokens) ? readStatement(tokens) : readSimpleStatement(tokens),
    });
  if (tokens.sees('{')) return readBlock(tokens);
  if (!startsControl(tokens)) return readSimpleStatement(tokens);
  let isOpen = false;
  const readBody = (): Node => {
    isOpen = !seesBlock(tokens);
    return isOpen ? readAssignment(tokens) : readControl(tokens, readBody, readElse);
  };
  const readElse = (): Node => {
    isOpen = false;
    return readStatement(tokens);
  };
  const statement = readControl(tokens, readBody, readElse);
  if (isOpen) tokens.expect(';');
  return statement;
}
