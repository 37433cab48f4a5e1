import { FALSE, TRUE } from '../../../ir/build.js';
import type { Expr } from '../../../ir/program.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import { childOf, childrenOf, describe, hasToken, type Node, part } from '../syntax/nodes.js';
import { both, compare, constant, either, not } from '../values/basics.js';
import { equals, isSame } from '../values/comparisons.js';
import { fieldsOf, isAbsent, lengthOf, tuple, unwrap } from '../values/convert.js';
import { negative } from '../values/numbers.js';
import { itemAt } from '../values/sequences.js';
import { isTuple, traitsOf } from '../values/types.js';
import { release } from './assignments.js';
import { lowerExpression } from './expressions.js';
import { type Flow, target } from './flow.js';
import { type Scope, siteOf } from './scope.js';
import { branchOn, lowerBlock } from './statements.js';

type Captures = [name: string, value: Expr][];

/** The grammar has a node of its own for a dotted name in a pattern. */
function asExpression(node: Node): Node {
  if (node.children.length === 1) return part(node, 0);
  const owner = asExpression({ ...node, children: node.children.slice(0, -2) });
  const children = [
    { ...owner, field: 'object' },
    { ...part(node, -1), field: 'attribute' },
  ];
  return { ...node, type: 'attribute', children };
}

function matchItems(scope: Scope, patterns: readonly Node[], subject: Expr, captures: Captures): Expr {
  const site = siteOf(scope, patterns[0] ?? { start: 0, end: 0 });
  const items = unwrap(subject, site);
  const isArray = items.type.kind === 'array' && traitsOf(items.type).container !== 'set';
  if (!isArray && !isTuple(items.type))
    throw new Unsupported('a sequence pattern on something that is no list or tuple');
  if (!isArray && fieldsOf(items).length !== patterns.length) return FALSE;
  const tests = patterns.map((pattern, place) =>
    matchOne(scope, pattern.children, itemAt(items, constant(BigInt(place)), site), captures),
  );
  return both(
    not(isAbsent(subject)),
    compare('==', lengthOf(items, site), constant(BigInt(patterns.length))),
    ...tests,
  );
}

/** A pattern is one node, or a minus sign and a number. */
function matchOne(scope: Scope, pieces: readonly Node[], subject: Expr, captures: Captures): Expr {
  const node = pieces.at(-1) as Node;
  const site = siteOf(scope, node);
  const inner = childrenOf(node);
  switch (node.type) {
    case '_':
      return TRUE;
    case 'integer':
    case 'float':
    case 'string':
    case 'concatenated_string': {
      const value = lowerExpression(scope, node);
      return equals(subject, pieces.length > 1 ? negative(value) : value, site);
    }
    case 'none':
    case 'true':
    case 'false':
      return at(site, () => isSame(subject, lowerExpression(scope, node), site));
    case 'dotted_name':
      if (inner.length > 1) return equals(subject, lowerExpression(scope, asExpression(node)), site);
      captures.push([part(node, 0).text, subject]);
      return TRUE;
    case 'as_pattern':
      captures.push([part(node, 1).text, subject]);
      return matchOne(scope, part(node, 0).children, subject, captures);
    case 'union_pattern': {
      const choices: Node[][] = [[]];
      for (const child of node.children) child.type === '|' ? choices.push([]) : choices.at(-1)?.push(child);
      const own: Captures = [];
      const tests = choices.map((choice) => matchOne(scope, choice, subject, own));
      if (own.length > 0) throw new Unsupported('a name inside alternatives', site, 'write a case for each');
      return either(...tests);
    }
    case 'tuple_pattern':
    case 'list_pattern':
      if (node.type === 'tuple_pattern' && inner.length === 1 && !hasToken(node, ','))
        return matchOne(scope, part(node, 0).children, subject, captures);
      return matchItems(scope, inner, subject, captures);
    default:
      throw new Unsupported(`the ${describe(node)}`, site, 'use literals, enum members, tuples and names');
  }
}

export function lowerMatch(flow: Flow, node: Node): void {
  const subjects = childrenOf(node, 'subject');
  const values = subjects.map((each) => lowerExpression(flow.scope, each));
  for (const [place, each] of subjects.entries()) release(flow, each, values[place] as Expr);
  const subject = flow.snapshot(hasToken(node, ',') ? tuple(values) : (values[0] as Expr), 'subject');
  const end = target('break');
  flow.leavable(end, siteOf(flow.scope, node), () => {
    for (const clause of childrenOf(part(node, 'body'))) {
      if (!flow.isAlive) return;
      const patterns = clause.children.filter(({ type }) => type === 'case_pattern');
      const captures: Captures = [];
      const test = hasToken(clause, ',')
        ? matchItems(flow.scope, patterns, subject, captures)
        : matchOne(flow.scope, part(clause, 0).children, subject, captures);
      const take = (holds: boolean): void => {
        if (holds) lowerBlock(flow, part(clause, 'consequence'));
        if (holds && flow.isAlive) flow.jump(end);
      };
      flow.branch(test, siteOf(flow.scope, clause), (matches) => {
        if (!matches) return;
        for (const [name, value] of captures) flow.assign(name, value);
        const guard = childOf(clause, 'guard');
        if (guard) branchOn(flow, part(guard, 0), take);
        else take(true);
      });
    }
  });
}
