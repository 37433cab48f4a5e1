import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { TRUE } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { at } from '../../../ir/unsupported.js';
import { descendantsOf, type Node, part } from '../../compiled/file.js';
import { hasChild, labelOf, onlyChild } from '../source/syntax.js';
import { NEVER, type Value } from '../types/types.js';
import { lowerLet } from './assignments.js';
import { type Context, ERROR, GONE, type Leaf, NOTHING } from './context.js';
import { breakable } from './loops.js';
import { type Binding, bind, matchOf } from './patterns.js';

const DECLARATIONS = /_item$|^(?:use_declaration|macro_definition|empty_statement|label)$/;

/** The grammar makes a statement of a last `if` or `match`, although no semicolon follows. */
function tailOf(statement: Node | undefined): Node | undefined {
  if (statement?.type === 'expression_statement') return hasChild(statement, ';') ? undefined : onlyChild(statement);
  return !statement || statement.type === 'let_declaration' || DECLARATIONS.test(statement.type)
    ? undefined
    : statement;
}

function lowerStatements(context: Context, block: Node, leaf: Leaf): Value {
  const statements = childrenOf(block);
  const tail = tailOf(statements.at(-1));
  let hasLeft = false;
  for (const node of statements.slice(0, tail && -1).filter(({ type }) => !DECLARATIONS.test(type))) {
    const value =
      node.type === 'let_declaration'
        ? at(context.site(node), () => lowerLet(context, node))
        : context.value(node.type === 'expression_statement' ? onlyChild(node) : node);
    context.discard(value);
    hasLeft ||= value.type === NEVER;
  }
  const value = tail ? leaf(tail) : NOTHING;
  if (!hasLeft || value.type.kind !== 'void') return value;
  return GONE;
}

export function lowerBlock(context: Context, node: Node, leaf: Leaf): Value {
  const { flow, scope: outer } = context;
  const own = context.crate.blocks.get(node);
  if (!own && node.children.some(({ type }) => /_item$|^use_|^macro_def/.test(type) && type !== 'attribute_item'))
    context.refuse(node, 'an item in this place');
  const hidden = own?.names.find((name) => flow.lookup(name));
  if (hidden) context.refuse(node, `the item ${hidden}, which hides a variable`);
  context.scope = own ?? outer;
  const name = labelOf(node);
  const value = name
    ? breakable(context, node, ({ receive }) =>
        flow.block('block', name, () => receive(lowerStatements(context, node, context.value))),
      )
    : flow.scoped(() => lowerStatements(context, node, leaf));
  context.scope = outer;
  return value;
}

function clausesOf(condition: Node): Node[] {
  return condition.type === 'let_chain' ? childrenOf(condition) : [condition];
}

/** The names of a pattern are visible to what follows it in the condition, but get their variables only if all holds. */
function testOf(context: Context, clauses: readonly Node[], first: Expr, bindings: Binding[]): Expr {
  const { flow } = context;
  const lowerClause = (clause: Node): Expr => {
    for (const { name, value } of bindings) flow.bind(name, value ?? ERROR);
    if (clause.type !== 'let_condition') return context.condition(clause);
    if (clauses.length > 1 || first !== TRUE) context.refuse(clause, 'a let in a chain of conditions', 'nest the ifs');
    const match = matchOf(context, part(clause, 'pattern'), context.hold(context.value(part(clause, 'value'))));
    bindings.push(...match.bindings);
    return match.test;
  };
  return clauses.reduce(
    (test, clause) =>
      test === TRUE ? flow.scoped(() => lowerClause(clause)) : flow.junction('and', test, () => lowerClause(clause)),
    first,
  );
}

export function conditionOf(context: Context, node: Node): { test: Expr; bindings: Binding[] } {
  const bindings: Binding[] = [];
  return { test: testOf(context, clausesOf(node), TRUE, bindings), bindings };
}

function lowerIf(context: Context, node: Node, leaf: Leaf): Value {
  const { test, bindings } = conditionOf(context, part(node, 'condition'));
  const otherwise = childOf(node, 'alternative');
  const whenTrue = (): Value => {
    bind(context, bindings);
    return leaf(part(node, 'consequence'));
  };
  return context.choose(test, whenTrue, () => (otherwise ? leaf(onlyChild(otherwise)) : NOTHING));
}

function lowerMatch(context: Context, node: Node, leaf: Leaf): Value {
  const subject = context.hold(context.value(part(node, 'value')));
  const arms = childrenOf(part(node, 'body'));
  const from = (index: number): Value => {
    const arm = arms[index] ?? context.refuse(node, 'a match that does not cover all values');
    const pattern = part(arm, 'pattern');
    const guard = childOf(pattern, 'condition');
    const kinds = guard ? descendantsOf(pattern).map(({ type }) => type) : [];
    // The guard runs once for each alternative that matches.
    if (kinds.includes('or_pattern') && kinds.some((kind) => kind.includes('assignment')))
      context.refuse(pattern, 'an assignment in the guard of alternatives');
    const { test, bindings } = at(context.site(pattern), () => matchOf(context, pattern.children[0] as Node, subject));
    const taken = (): Value => {
      bind(context, bindings);
      return leaf(part(arm, 'value'));
    };
    // The compiler has checked that the arms cover all values.
    if (!guard && index === arms.length - 1) return context.flow.scoped(taken);
    return context.choose(testOf(context, guard ? clausesOf(guard) : [], test, bindings), taken, () => from(index + 1));
  };
  return from(0);
}

export function lowerBranching(context: Context, node: Node, leaf: Leaf): Value | undefined {
  if (node.type === 'block') return lowerBlock(context, node, leaf);
  if (node.type === 'if_expression') return lowerIf(context, node, leaf);
  return node.type === 'match_expression' ? lowerMatch(context, node, leaf) : undefined;
}
