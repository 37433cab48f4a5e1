import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { contains, descendantsOf, nameOf } from './nodes.js';

/** The name that a node takes from elsewhere, and the one that it gives to it. */
function renamingBy(node: Syntax.Node): Syntax.Node[] {
  if (node.type === 'ImportSpecifier') return [node.imported, node.local];
  if (node.type === 'Property') return [node.key, node.value];
  return node.type === 'VariableDeclarator' && node.init?.type === 'MemberExpression'
    ? [node.init.property, node.id]
    : [];
}

/** The recorder may come through a module of the project's own, so its name counts wherever it comes from. */
function namesOfRecord(nodes: readonly Syntax.Node[]): string[] {
  const renamings = nodes.map(renamingBy).filter(([from]) => nameOf(from) === 'record');
  return ['record', ...renamings.flatMap(([, to]) => nameOf(to) ?? [])];
}

function lastNameOf(callee: Syntax.Node): string | undefined {
  if (callee.type === 'SequenceExpression') return callee.expressions.map(lastNameOf).at(-1);
  return nameOf(callee.type === 'MemberExpression' ? callee.property : callee);
}

function declaredBy(node: Syntax.Node): Syntax.Node | undefined {
  const id = node.type === 'FunctionDeclaration' || node.type === 'VariableDeclarator' ? node.id : undefined;
  return id?.type === 'Identifier' ? id : undefined;
}

/**
 * The parts of a file that say how calls are recorded, with the declarations that only they use.
 * A fault there would violate a clause by falsifying the trace, while the code does nothing wrong.
 */
export function recordingSpansIn(program: Syntax.Program): Syntax.Span[] {
  const nodes = [...descendantsOf(program)];
  const names = namesOfRecord(nodes);
  const spans = nodes.flatMap((node): Syntax.Span[] => {
    if (node.type !== 'CallExpression') return [];
    const isRecord = names.includes(lastNameOf(node.callee) ?? '') && node.arguments.length > 1;
    return isRecord ? node.arguments.filter((_, at) => at !== 1) : [];
  });
  const isInside = (node: Syntax.Span): boolean => spans.some((span) => contains(span, node));
  // The list grows while it is read, since one helper may use another.
  for (const span of spans) {
    const mentioned = new Set(nodes.filter((node) => contains(span, node)).map(nameOf));
    for (const declaration of nodes) {
      const id = declaredBy(declaration);
      if (!id || !mentioned.has(nameOf(id)) || isInside(declaration)) continue;
      const uses = nodes.filter((node) => nameOf(node) === nameOf(id) && !contains(declaration, node));
      if (uses.every(isInside)) spans.push(declaration);
    }
  }
  return spans;
}
