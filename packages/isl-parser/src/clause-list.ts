import type { ClauseNode, SourceFile } from './ast.js';
import { invariantsIn } from './walk.js';

export interface Clause extends ClauseNode {
  id: string;
  behavior?: string;
  /** The entity or type whose invariant this is. */
  entity?: string;
}

/** Returns a function that hands out each id once, adding `_2`, `_3` and so on to repeats. */
export function createIdSource(): (wanted: string) => string {
  const uses = new Map<string, number>();
  const take = (wanted: string): string => {
    const count = (uses.get(wanted) ?? 0) + 1;
    uses.set(wanted, count);
    return count === 1 ? wanted : take(`${wanted}_${count}`);
  };
  return take;
}

function idOf({ type, outcome, span }: ClauseNode, behavior?: string, entity?: string): string {
  if (entity) return `${entity}_entity_inv_${span.line}`;
  const kind = type === 'postcondition' ? `post_${outcome}` : type === 'precondition' ? 'pre' : 'inv';
  return `${behavior ?? 'domain'}_${kind}_${span.line}`;
}

/** Every clause written in a file, in the order of the text. */
export function listClauses(file: SourceFile): Map<ClauseNode, Clause> {
  const owned: { node: ClauseNode; behavior?: string; entity?: string }[] = file.invariants.map((node) => ({ node }));
  for (const declaration of file.declarations) {
    if (declaration.kind === 'behavior') {
      const { clauses, input, success, name } = declaration;
      for (const node of [...clauses, ...invariantsIn(input), ...invariantsIn(success)])
        owned.push({ node, behavior: name });
    } else if (declaration.kind !== 'constant') {
      for (const node of invariantsIn(declaration.type)) owned.push({ node, entity: declaration.name });
    }
  }
  const uniqueId = createIdSource();
  owned.sort((a, b) => a.node.span.start - b.node.span.start);
  return new Map(
    owned.map(({ node, ...owner }) => [
      node,
      { ...node, ...owner, id: uniqueId(idOf(node, owner.behavior, owner.entity)) },
    ]),
  );
}
