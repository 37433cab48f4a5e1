import type { Site } from '../../../ir/program.js';
import { at, Unsupported } from '../../../ir/unsupported.js';
import { childrenOf, describe, type Node, part, unparenthesized } from '../syntax/nodes.js';
import { NONE_VALUE } from '../values/basics.js';
import { assignTo, lowerAssignment, lowerAugmented, lowerListChange, release } from './assignments.js';
import { lowerCondition, lowerExpression } from './expressions.js';
import type { Flow } from './flow.js';
import { lowerFor, lowerWhile } from './loops.js';
import { lowerMatch } from './match.js';
import { evaluateMessage, lowerMessageAssignment, lowerOutput, lowerRaise } from './messages.js';
import { narrowed } from './narrowing.js';
import { siteOf, spend } from './scope.js';

const SUGGESTIONS: Record<string, string> = {
  try_statement: 'test for the bad case with if',
  with_statement: 'move the computation into a function of its own',
  global_statement: 'take the value as a parameter, and return the new one',
  function_definition: 'move it to the top level',
  import_statement: 'move it to the top level',
  import_from_statement: 'move it to the top level',
};
const MAX_BRANCHES = 200;

/** The `:=` that is evaluated before anything else in `node`. */
function leadingAssignment(written: Node): Node | undefined {
  const node = unparenthesized(written);
  if (node.type === 'named_expression') return node;
  return /^(not|boolean|comparison|binary)_operator$/.test(node.type) ? leadingAssignment(part(node, 0)) : undefined;
}

export function branchOn(flow: Flow, condition: Node, side: (outcome: boolean) => void): void {
  const hoisted = leadingAssignment(condition);
  if (hoisted) {
    const value = lowerExpression(flow.scope, part(hoisted, 'value'));
    release(flow, part(hoisted, 'value'), value);
    assignTo(flow, part(hoisted, 'name'), value);
  }
  flow.branch(lowerCondition({ ...flow.scope, hoisted }, condition), siteOf(flow.scope, condition), (outcome) => {
    flow.scope = narrowed(flow.scope, condition, outcome);
    side(outcome);
  });
}

function lowerClauses(flow: Flow, [clause, ...rest]: readonly Node[]): void {
  if (rest.length > MAX_BRANCHES) throw new Unsupported(`an if with more than ${MAX_BRANCHES} branches`);
  if (clause?.type === 'else_clause') lowerBlock(flow, part(clause, 'body'));
  else if (clause)
    branchOn(flow, part(clause, 'condition'), (outcome) =>
      outcome ? lowerBlock(flow, part(clause, 'consequence')) : lowerClauses(flow, rest),
    );
}

function lowerAssert(flow: Flow, node: Node, site: Site): void {
  const [, message] = childrenOf(node);
  branchOn(flow, part(node, 0), (holds) => {
    if (holds) return;
    if (message) evaluateMessage(flow, message, true);
    flow.end({ kind: 'throw', exception: 'AssertionError', code: 'AssertionError', site });
  });
}

function lowerSimple(flow: Flow, node: Node): void {
  if (node.type === 'augmented_assignment') lowerAugmented(flow, node);
  else if (node.type === 'assignment') {
    try {
      lowerAssignment(flow, node);
    } catch (thrown) {
      if (!(thrown instanceof Unsupported && lowerMessageAssignment(flow, node, thrown))) throw thrown;
    }
  } else {
    const isInert =
      node.type === 'ellipsis' || (node.type === 'string' && !/^\w*f/i.test(node.children[0]?.text ?? ''));
    if (!isInert && !lowerOutput(flow, node) && !lowerListChange(flow, node))
      flow.evaluate(lowerExpression(flow.scope, node));
  }
}

function lowerStatement(flow: Flow, node: Node, site: Site): unknown {
  switch (node.type) {
    case 'pass_statement':
      return;
    case 'expression_statement':
      for (const each of childrenOf(node)) lowerSimple(flow, each);
      return;
    case 'return_statement':
      return flow.return(node.children[1] ? lowerExpression(flow.scope, node.children[1]) : NONE_VALUE, site);
    case 'raise_statement':
      return lowerRaise(flow, node, site);
    case 'assert_statement':
      return lowerAssert(flow, node, site);
    case 'if_statement':
      return lowerClauses(flow, [node, ...childrenOf(node, 'alternative')]);
    case 'match_statement':
      return lowerMatch(flow, node);
    case 'while_statement':
      return lowerWhile(flow, node);
    case 'for_statement':
      return lowerFor(flow, node);
    case 'break_statement':
    case 'continue_statement':
      if (flow.loop) return flow.jump(flow.loop[node.type === 'break_statement' ? 'break' : 'continue']);
  }
  throw new Unsupported(`the ${describe(node)}`, site, SUGGESTIONS[node.type]);
}

export function lowerBlock(flow: Flow, block: Node): void {
  for (const node of childrenOf(block)) {
    if (!flow.isAlive) return;
    const site = siteOf(flow.scope, node);
    at(site, () => {
      spend(flow.scope);
      lowerStatement(flow, node, site);
    });
  }
}
