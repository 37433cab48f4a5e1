import {
  type BoundExpression,
  childrenOf,
  type Expression,
  printExpression,
  type SpecClause,
  type Variable,
} from '@isl-lang/isl-parser';
import { dependenciesOf } from './dependencies.js';
import { withoutSpaces } from './term.js';

function nodesOf(expression: Expression): Expression[] {
  const nodes = [expression];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

export function namesIn(expression: Expression | undefined): string[] {
  return (expression ? nodesOf(expression) : []).flatMap((node) =>
    node.kind === 'name' || node.kind === 'is' ? [node.name] : [],
  );
}

/** What each bare name stands for. A new input or field can take a name over, and leave the text as it was. */
function denotationsIn({ expression, meanings, subject }: BoundExpression): string[] {
  const nodes = nodesOf(expression);
  const variables: (Variable | undefined)[] = [subject, ...nodes.flatMap((node) => meanings.get(node)?.binds ?? [])];
  return nodes
    .filter(({ kind }) => kind === 'name')
    .map((node) => {
      const reference = meanings.get(node)?.reference;
      if (reference?.kind === 'variable') return `variable ${variables.indexOf(reference.variable)}`;
      return reference?.kind === 'input-field' ? 'input' : '';
    });
}

/** A clause's one spelling, and what its fingerprint is taken of. */
export function formOf({ bound, scope, text: written }: SpecClause): { text: string; form: unknown } {
  if (!bound) return { text: written, form: withoutSpaces(written) };
  const text = printExpression(bound.expression);
  return { text, form: [text, denotationsIn(bound), ...dependenciesOf(nodesOf(bound.expression), bound, scope)] };
}
