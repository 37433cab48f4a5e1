import { FALSE, type Relation, TRUE } from '../../../ir/build.js';
import type { Expr, Site } from '../../../ir/program.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import { numberIn, piecesOf } from '../syntax/literals.js';
import { childOf, childrenOf, describe, type Node, part, unparenthesized } from '../syntax/nodes.js';
import { apply, both, constant, either, hold, holdAll, NONE_VALUE, not, ONE, scalarOf } from '../values/basics.js';
import { equals, isSame, order } from '../values/comparisons.js';
import { choose, sequence, truthOf, tuple, unwrap } from '../values/convert.js';
import { dict } from '../values/dicts.js';
import { arithmetic, negative, numberOf, wholeOf } from '../values/numbers.js';
import { concatenated, isSequence, repeated } from '../values/sequences.js';
import { hasAtMost, innerOf, isNumber, nameOf, traitsOf } from '../values/types.js';
import { lowerCall } from './calls.js';
import { lowerAttribute, lowerSubscript } from './members.js';
import { contains } from './membership.js';
import { narrowed } from './narrowing.js';
import { listOf } from './scans.js';
import { meaningOf, readLocal, type Scope, siteOf, spend, valueOfMeaning } from './scope.js';
import { withStream } from './streams.js';

const SUGGESTIONS: Record<string, string> = {
  lambda: 'write it with def',
  named_expression: 'assign in a statement of its own',
  dictionary_comprehension: 'write the table out',
  generator_expression: 'pass it straight to sum, min, max, any, all or list',
};

const MAX_OPERANDS = 500;
const MAX_TYPE_PARTS = 2000;

export function binary(operator: string, left: Expr, right: Expr, site: Site): Expr {
  if (isNumber(innerOf(left.type)) && isNumber(innerOf(right.type))) return arithmetic(operator, left, right, site);
  if (operator === '*' && left.kind === 'array') return repeated(left, right, site);
  if (operator === '*' && right.kind === 'array') return hold(left, (count) => repeated(right, count, site));
  return holdAll([left, right], (held) =>
    holdAll([unwrap(held[0], site), unwrap(held[1], site)], ([a, b]) => {
      if (operator === '+' && isSequence(a) && isSequence(b)) return concatenated(a, b, site);
      throw new Unsupported(`${operator} on ${nameOf(a.type)} and ${nameOf(b.type)}`, site);
    }),
  );
}

function lowerUnary(scope: Scope, node: Node, site: Site): Expr {
  const operand = lowerExpression(scope, part(node, 'argument'));
  const operator = part(node, 'operator').type;
  if (operator === '~') return apply('int.sub', [negative(wholeOf(operand, site)), ONE]);
  return operator === '-' ? negative(numberOf(operand, site)) : numberOf(operand, site);
}

/** `and` and `or` give one of their operands. */
function lowerChoice(scope: Scope, node: Node, site: Site): Expr {
  const [leftNode, isAnd] = [part(node, 'left'), part(node, 'operator').type === 'and'];
  const left = lowerExpression(scope, leftNode);
  if (scalarOf(truthOf(left, site)) === !isAnd) return left;
  const right = lowerExpression(narrowed(scope, leftNode, isAnd), part(node, 'right'));
  if (left.type.kind === 'bool' && right.type.kind === 'bool') return (isAnd ? both : either)(left, right);
  return hold(left, (held) =>
    choose(truthOf(held, site), isAnd ? right : unwrap(held, site), isAnd ? held : right, site),
  );
}

function relate(operator: string, left: Expr, right: Expr, site: Site): Expr {
  if (operator === '==' || operator === 'is') return (operator === 'is' ? isSame : equals)(left, right, site);
  if (operator === '!=' || operator === 'is not')
    return not(relate(operator === '!=' ? '==' : 'is', left, right, site));
  if (['<', '<=', '>', '>='].includes(operator)) return order(operator as Relation, left, right, site);
  throw new Unsupported(`${operator} in this place`, site);
}

function lowerComparison(scope: Scope, left: Expr, [mark, operand, ...rest]: readonly Node[], site: Site): Expr {
  const [operator, node] = [(mark as Node).type, operand as Node];
  if (operator.endsWith('in') && rest.length === 0) {
    const found = hold(left, (wanted) => contains(scope, wanted, node, site));
    return operator === 'in' ? found : not(found);
  }
  const right = lowerExpression(scope, node);
  if (rest.length === 0) return relate(operator, left, right, site);
  return holdAll([left, right], ([a, b]) => both(relate(operator, a, b, site), lowerComparison(scope, b, rest, site)));
}

function lowerConditional(scope: Scope, node: Node, lower: typeof lowerExpression): Expr {
  const test = part(node, 1);
  const condition = lowerCondition(scope, test);
  const side = (outcome: boolean): Expr => lower(narrowed(scope, test, outcome), part(node, outcome ? 0 : 2));
  const known = scalarOf(condition);
  return known === undefined ? choose(condition, side(true), side(false), siteOf(scope, node)) : side(known === true);
}

function lowerText(scope: Scope, node: Node): Expr {
  const pieces = piecesOf(node).map((piece): Expr => {
    if (typeof piece === 'string') return constant(piece);
    const value = lowerExpression(scope, part(piece, 'expression'));
    const { class: tag, mayBeSubclass } = traitsOf(value.type);
    if (piece.children.length === 3 && value.type.kind === 'string' && !tag && !mayBeSubclass) return value;
    throw new Unsupported(
      `formatting ${nameOf(value.type)} as text`,
      siteOf(scope, piece),
      'return the value, and format it elsewhere',
    );
  });
  if (pieces.every(({ kind }) => kind === 'literal')) return constant(pieces.map(scalarOf).join(''));
  return pieces.reduce((text, piece) => apply('string.concat', [text, piece]));
}

function lowerName(scope: Scope, node: Node): Expr {
  const meaning = meaningOf(scope, node);
  if (!meaning) return node.type === 'identifier' ? readLocal(scope, node) : lowerAttribute(scope, node);
  const value = valueOfMeaning(scope.module, meaning, (node.children.at(-1) ?? node).text);
  if (value) return value;
  throw new Unsupported(
    `${node.text} as a value`,
    undefined,
    'pass it as a parameter, or make it a constant of this project',
  );
}

function lowerNode(scope: Scope, node: Node, site: Site): Expr {
  const lower = (child: Node): Expr => lowerExpression(scope, child);
  switch (node.type) {
    case 'integer':
    case 'float':
      return constant(numberIn(node));
    case 'true':
    case 'false':
      return node.type === 'true' ? TRUE : FALSE;
    case 'none':
      return NONE_VALUE;
    case 'string':
    case 'concatenated_string':
      return lowerText(scope, node);
    case 'identifier':
    case 'attribute':
      return lowerName(scope, node);
    case 'subscript':
      return lowerSubscript(scope, node);
    case 'call':
      return lowerCall(scope, node);
    case 'unary_operator':
      return lowerUnary(scope, node, site);
    case 'binary_operator':
      return binary(part(node, 'operator').type, lower(part(node, 'left')), lower(part(node, 'right')), site);
    case 'not_operator':
      return lowerCondition(scope, node);
    case 'boolean_operator':
      return lowerChoice(scope, node, site);
    case 'comparison_operator':
      return lowerComparison(scope, lower(part(node, 0)), node.children.slice(1), site);
    case 'conditional_expression':
      return lowerConditional(scope, node, lowerExpression);
    case 'tuple':
    case 'expression_list':
      return tuple(childrenOf(node).map(lower));
    case 'list':
    case 'set':
      return sequence(childrenOf(node).map(lower), site, node.type === 'set' ? 'set' : undefined);
    case 'dictionary':
      return dict(
        childrenOf(node).map((pair) => [lower(part(pair, 'key')), lower(part(pair, 'value'))]),
        site,
      );
    case 'list_comprehension':
      return withStream(scope, node, listOf);
    default:
      if (node === scope.hoisted) return readLocal(scope, part(node, 'name'));
      throw new Unsupported(`the ${describe(node)}`, site, SUGGESTIONS[node.type]);
  }
}

export function lowerExpression(scope: Scope, written: Node): Expr {
  const node = unparenthesized(written);
  const site = siteOf(scope, node);
  return at(site, (): Expr => {
    spend(scope);
    const isWide = childrenOf(childOf(node, 'arguments') ?? node).length > MAX_OPERANDS;
    const value = isWide ? undefined : lowerNode(scope, node, site);
    if (value && hasAtMost(MAX_TYPE_PARTS, value.type)) return value;
    throw new Unsupported('an expression of this size', site, 'split it into smaller ones');
  });
}

/** Only its truth counts, so the operands of `and` and `or` may be of any types. */
export function lowerCondition(scope: Scope, written: Node): Expr {
  const node = unparenthesized(written);
  if (node.type === 'not_operator') return not(lowerCondition(scope, part(node, 'argument')));
  if (node.type === 'conditional_expression') return lowerConditional(scope, node, lowerCondition);
  if (node.type !== 'boolean_operator') return truthOf(lowerExpression(scope, node), siteOf(scope, node));
  const [leftNode, isAnd] = [part(node, 'left'), part(node, 'operator').type === 'and'];
  const left = lowerCondition(scope, leftNode);
  if (scalarOf(left) === !isAnd) return left;
  return (isAnd ? both : either)(left, lowerCondition(narrowed(scope, leftNode, isAnd), part(node, 'right')));
}
