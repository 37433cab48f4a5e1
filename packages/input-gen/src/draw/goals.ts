import {
  type Behavior,
  type BoundExpression,
  childrenOf,
  type Expression,
  type Reference,
  type Spec,
} from '@isl-lang/isl-parser';

/** A kind of input that a run should not miss. */
export interface Goal {
  holds: BoundExpression[];
  fails: BoundExpression[];
}

const BEYOND_INPUT: Reference['kind'][] = [
  'result',
  'error',
  'logs',
  'outcome',
  'rows',
  'query',
  'subject-field',
  'invalid',
];

/** An expression, with the `let`s around it. */
interface Part {
  node: Expression;
  lets: Extract<Expression, { kind: 'let' }>[];
}

function alone({ node, lets }: Part, whole: BoundExpression): BoundExpression[] {
  const meanings = new Map(whole.meanings);
  const isOfInput = (at: Expression): boolean =>
    !BEYOND_INPUT.some((kind) => kind === meanings.get(at)?.reference?.kind) && childrenOf(at).every(isOfInput);
  const expression = lets.reduceRight((body: Expression, binding): Expression => {
    const [copy, meaning] = [{ ...binding, body }, meanings.get(binding)];
    if (meaning) meanings.set(copy, meaning);
    return copy;
  }, node);
  return isOfInput(expression) ? [{ expression, meanings }] : [];
}

function conjuncts({ node, lets }: Part): Part[] {
  if (node.kind === 'let') return conjuncts({ node: node.body, lets: [...lets, node] });
  if (node.kind !== 'binary' || node.operator !== 'and') return [{ node, lets }];
  return [node.left, node.right].flatMap((side) => conjuncts({ node: side, lets }));
}

function guards({ node, lets }: Part): Part[] {
  if (node.kind === 'let') return guards({ node: node.body, lets: [...lets, node] });
  if (node.kind === 'conditional') return conjuncts({ node: node.condition, lets });
  if (node.kind !== 'binary' || node.operator !== 'implies') return [];
  return [...conjuncts({ node: node.left, lets }), ...guards({ node: node.right, lets })];
}

/**
 * First the goal of meeting the preconditions. Then to meet each guard, to break each precondition alone,
 * and to meet what an error says of its input. Only conditions on the input alone take part.
 */
export function goalsOf(behavior: Behavior, { clauses }: Spec): [Goal, ...Goal[]] {
  const own = clauses.flatMap(({ scope, bound, type, outcome = 'always' }) => {
    if (!bound || scope.kind !== 'behavior' || scope.behavior !== behavior) return [];
    const parts = (split: (part: Part) => Part[]): BoundExpression[] =>
      split({ node: bound.expression, lets: [] }).flatMap((part) => alone(part, bound));
    const isOfError = type === 'postcondition' && outcome !== 'success' && outcome !== 'always';
    return [{ type, isOfError, claims: parts(conjuncts), guards: parts(guards) }];
  });
  const required = own.flatMap(({ type, claims }) => (type === 'precondition' ? claims : []));
  const others = own.flatMap(({ isOfError, claims, guards: met }) =>
    isOfError ? [[...claims, ...met]] : met.length > 0 ? [[...required, ...met]] : [],
  );
  return [
    { holds: required, fails: [] },
    ...others.filter(({ length }) => length > 0).map((holds) => ({ holds, fails: [] })),
    ...required.map((broken) => ({ holds: required.filter((other) => other !== broken), fails: [broken] })),
  ];
}
