import type { ClauseNode, SourceFile } from '../ast.js';
import { type Diagnostic, diagnostic } from '../diagnostics.js';
import { type Item, isGroup, spanning } from '../text/items.js';
import { type ClauseSite, clauseSitesIn, holdsComparison } from './clause-sites.js';

function lost({ text, span }: Item): Diagnostic {
  return diagnostic(
    'misplaced-block',
    `this '${text}' cannot be read where it stands; check the braces around it`,
    span,
  );
}

function lostClauseBlocks(items: readonly Item[], clauses: readonly ClauseNode[]): Diagnostic[] {
  let next = 0;
  return clauseSitesIn(items).flatMap(({ keyword, items: held }: ClauseSite): Diagnostic[] => {
    const { start, end } = spanning(keyword, held.at(-1));
    while ((clauses[next]?.span.start ?? end) < start) next++;
    return (clauses[next]?.span.start ?? end) < end || !holdsComparison(held) ? [] : [lost(keyword)];
  });
}

function lostDeclarations(
  items: readonly Item[],
  declared: ReadonlySet<number>,
  unchecked: ReadonlySet<number>,
): Diagnostic[] {
  return items.flatMap((item: Item, at: number): Diagnostic[] => {
    if (item.kind === 'group')
      return unchecked.has(item.span.end) ? [] : lostDeclarations(item.items, declared, unchecked);
    const declares =
      (item.text === 'entity' || item.text === 'behavior') &&
      items[at + 1]?.kind === 'word' &&
      isGroup(items[at + 2], '{');
    return declares && !declared.has(item.span.start) ? [lost(item)] : [];
  });
}

/** A moved brace can make a block part of some value that nothing reads. `clauses` are in the order of the text. */
export function lostBlocks(items: readonly Item[], file: SourceFile, clauses: readonly ClauseNode[]): Diagnostic[] {
  const declared = new Set(file.declarations.map(({ span }) => span.start));
  const unchecked = new Set(file.uncheckedBlocks.map(({ span }) => span.end));
  const declarations = lostDeclarations(items, declared, unchecked);
  return declarations.length > 0 ? declarations : lostClauseBlocks(items, clauses);
}
