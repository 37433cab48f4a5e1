import type { Argument, BinaryOperator, Expression, ExpressionOf } from './ast.js';
import { DURATION_UNITS } from './grammar/durations.js';

const LOOSEST = 0;
const NEGATION = 5;
const COMPARISON = 6;
const SIGN = 10;
const TIGHTEST = 11;
const LEVELS: Record<BinaryOperator, number> = {
  ...{ iff: 1, implies: 2, or: 3, xor: 3, and: 4 },
  ...{ '==': 6, '!=': 6, '<': 6, '<=': 6, '>': 6, '>=': 6, in: 6 },
  ...{ '??': 7, '+': 8, '-': 8, '*': 9, '/': 9, '%': 9 },
};

/** The lexer reads only a few short escapes, and every `\uXXXX`. */
function quoted(text: string): string {
  const escaped = (character: string): string =>
    ({ '"': '\\"', '\\': '\\\\', '\n': '\\n' })[character] ??
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `"${text.replace(/["\\\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, escaped)}"`;
}

function printArguments(args: readonly Argument[]): string {
  const key = (name: string): string => (/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : quoted(name));
  return args.map(({ name, value }) => (name === undefined ? '' : `${key(name)}: `) + at(LOOSEST, value)).join(', ');
}

/** `1.abs()` and `-1.x` would be read as other tokens. */
function receiver(node: Expression): string {
  return node.kind === 'number' || node.kind === 'duration' ? `(${at(LOOSEST, node)})` : at(TIGHTEST, node);
}

function printBinary({ operator, left, right }: ExpressionOf<'binary'>): [number, string] {
  const level = LEVELS[operator];
  const [leftLevel, rightLevel] =
    operator === 'implies' ? [level + 1, level] : [level === COMPARISON ? level + 1 : level, level + 1];
  return [level, `${at(leftLevel, left)} ${operator} ${at(rightLevel, right)}`];
}

function printQuantifier({ operator, variable, collection, body }: ExpressionOf<'quantifier'>): [number, string] {
  const rows = receiver(collection);
  const claim = at(body.kind === 'regex' ? TIGHTEST : LOOSEST, body);
  if (variable) return [TIGHTEST, `${rows}.${operator}(${variable} => ${claim})`];
  // `Rows.any(flag)` would be an ordinary call.
  if (operator === 'any' && /^\p{Lu}/u.test(rows)) return [TIGHTEST, `(any ${rows}: ${claim})`];
  return [TIGHTEST, `${rows}.${operator}(${claim})`];
}

function print(node: Expression): [level: number, text: string] {
  switch (node.kind) {
    case 'literal':
      return [TIGHTEST, typeof node.value === 'string' ? quoted(node.value) : String(node.value)];
    case 'number':
      return [TIGHTEST, node.text];
    case 'duration':
      return [TIGHTEST, `${node.text}${[...DURATION_UNITS].find(([, ms]) => ms === node.unitMs)?.[0]}`];
    case 'regex':
      // After a word, the lexer would take the slash for a division.
      return [LOOSEST, `/${node.pattern}/${node.flags}`];
    case 'list':
      return [TIGHTEST, `[${node.items.map((item) => at(LOOSEST, item)).join(', ')}]`];
    case 'object':
      return [TIGHTEST, `{ ${printArguments(node.fields)} }`];
    case 'name':
      return [TIGHTEST, node.name];
    case 'member':
      return [TIGHTEST, `${receiver(node.object)}${node.optional ? '?.' : '.'}${node.name}`];
    case 'index':
      return [TIGHTEST, `${receiver(node.object)}[${at(LOOSEST, node.index)}]`];
    case 'call':
      return [
        TIGHTEST,
        `${node.receiver ? `${receiver(node.receiver)}.` : ''}${node.name}(${printArguments(node.args)})`,
      ];
    case 'unary':
      return node.operator === 'not'
        ? [NEGATION, `not ${at(TIGHTEST, node.operand)}`]
        : [SIGN, `-${at(TIGHTEST, node.operand)}`];
    case 'binary':
      return printBinary(node);
    case 'conditional':
      return [LOOSEST, `${at(1, node.condition)} ? ${at(1, node.whenTrue)} : ${at(LOOSEST, node.whenFalse)}`];
    case 'quantifier':
      return printQuantifier(node);
    case 'let':
      return [TIGHTEST, `(let ${node.variable} = ${at(LOOSEST, node.value)}; ${at(LOOSEST, node.body)})`];
    case 'old':
      return [TIGHTEST, `old(${at(LOOSEST, node.operand)})`];
    case 'is':
      return [COMPARISON, `${at(COMPARISON + 1, node.operand)} is ${node.name}`];
  }
}

function at(needed: number, node: Expression): string {
  const [level, text] = print(node);
  return level < needed ? `(${text})` : text;
}

/**
 * One spelling for each tree, which `parseExpression` reads back unless it holds a `let`.
 * Lock files store it, so it must not change.
 */
export function printExpression(expression: Expression): string {
  return at(LOOSEST, expression);
}
