import { type ConstraintNode, printExpression, type TypeNode } from '@isl-lang/isl-parser';
import { effectOf } from '@isl-lang/isl-parser/internal';
import { namesIn } from './clause-form.js';

export function constraintText({ name, value }: ConstraintNode): string {
  return value ? `${name}: ${printExpression(value)}` : name;
}

function loosening({ constraints }: { constraints: ConstraintNode[] }): ConstraintNode[] {
  return constraints.filter((constraint) => effectOf(constraint) === 'loosens');
}

/** A type without its fields, invariants and constraints, which are sealed one by one so that more can be added. */
export function shapeOf(node: TypeNode): string {
  switch (node.kind) {
    case 'named':
      return node.args.length > 0 ? `${node.name}<${node.args.map(shapeOf).join(', ')}>` : node.name;
    case 'record':
      return node.parents.length > 0 ? `{ } extends ${node.parents.map(shapeOf).join(', ')}` : '{ }';
    case 'enum': {
      const members = node.members.map(({ name, value }) => (value ? `${name} = ${printExpression(value)}` : name));
      return `enum { ${members.sort().join(', ')} }`;
    }
    case 'literal':
      return printExpression(node.value);
    case 'optional':
      return node.inner.kind === 'union' ? `(${shapeOf(node.inner)})?` : `${shapeOf(node.inner)}?`;
    case 'union':
      return node.options.map(shapeOf).sort().join(' | ');
    case 'constrained': {
      const marks = loosening(node).map(constraintText).sort();
      return shapeOf(node.base) + (marks.length > 0 ? ` [${marks.join(', ')}]` : '');
    }
  }
}

export function namesInShape(node: TypeNode): string[] {
  switch (node.kind) {
    case 'named':
      return [node.name.split('.').at(-1) as string, ...node.args.flatMap(namesInShape)];
    case 'record':
      return node.parents.flatMap(namesInShape);
    case 'optional':
      return namesInShape(node.inner);
    case 'union':
      return node.options.flatMap(namesInShape);
    case 'constrained':
      return [...namesInShape(node.base), ...loosening(node).flatMap(({ value }) => namesIn(value))];
    default:
      return [];
  }
}
