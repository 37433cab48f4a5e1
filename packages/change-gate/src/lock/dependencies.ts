import type { BoundExpression, Expression, RecordType, SpecClause, Type } from '@isl-lang/isl-parser';
import { coreOf, identityOf } from '@isl-lang/isl-parser/internal';

function partsOf(type: Type): Type[] {
  switch (type.kind) {
    case 'record':
      return [...type.fields.values()].map((field) => field.type);
    case 'refined':
      return [type.base];
    case 'optional':
      return [type.inner];
    case 'list':
      return [type.element];
    case 'map':
      return [type.key, type.value];
    case 'union':
      return type.options;
    default:
      return [];
  }
}

/** A count is enough: only adding a rule is free, so only that needs to be noticed here. */
function countRules(root: Type): number {
  const types = new Set([root]);
  let count = 0;
  for (const type of types) {
    if (type.kind === 'record') count += type.fields.size + type.invariants.length;
    if (type.kind === 'refined') count += type.constraints.length + type.invariants.length;
    for (const part of partsOf(type)) types.add(part);
  }
  return count;
}

/** The parts of a clause where a stricter condition makes a stricter clause. */
function demandedIn(root: Expression): Set<Expression> {
  const nodes = new Set([root]);
  for (const node of nodes) {
    if (node.kind === 'binary' && ['and', 'or'].includes(node.operator)) nodes.add(node.left).add(node.right);
    else if (node.kind === 'binary' && node.operator === 'implies') nodes.add(node.right);
    else if (node.kind === 'quantifier' && ['all', 'any'].includes(node.operator)) nodes.add(node.body);
  }
  return nodes;
}

function keyOf(entity: RecordType | undefined): string[] {
  const name = entity && identityOf(entity)?.name;
  return name === undefined || name === 'id' ? [] : [`rows by ${name}`];
}

/** What a clause's meaning owes to declarations, in ways that an addition elsewhere, free by itself, would change. */
export function dependenciesOf(
  nodes: readonly Expression[],
  { expression, meanings }: BoundExpression,
  scope: SpecClause['scope'],
): string[] {
  const demanded = demandedIn(expression);
  const returned = scope.kind === 'behavior' ? coreOf(scope.behavior.success) : undefined;
  // In `not x.is_valid`, a stricter type is a weaker clause.
  const rules = (node: Expression, type: Type | undefined): string[] =>
    type && !demanded.has(node) ? [`${countRules(type)} rules`] : [];
  const ofNode = (node: Expression): string[] => {
    const reference = meanings.get(node)?.reference;
    switch (reference?.kind) {
      case 'built-in': {
        const subject = reference.name === 'is_valid' ? reference.args[0] : undefined;
        // A new field of that name would take a member over.
        return [
          ...(node.kind === 'member' ? ['built-in'] : []),
          ...rules(node, subject && meanings.get(subject)?.type),
        ];
      }
      case 'instance':
        return rules(node, reference.type);
      case 'subject-field':
        return [...keyOf(reference.entity), ...(returned === reference.entity ? ['the result'] : [])];
      case 'query':
        return reference.keys.flatMap(({ field }) => (field.name === 'id' ? [] : [`rows by ${field.name}`]));
      case 'variable':
        return keyOf(reference.rewound);
      default:
        return [];
    }
  };
  return nodes.flatMap((node, at) => ofNode(node).map((dependency) => `${at}: ${dependency}`));
}
