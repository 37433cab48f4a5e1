import type { ClauseNode } from '../ast.js';
import { type Item, isGroup } from '../text/items.js';
import { CLAUSE_KEYWORDS } from './keywords.js';

/** What follows a clause keyword: its block, or the rest of its line. */
export interface ClauseSite {
  keyword: Item;
  type: ClauseNode['type'];
  items: Item[];
}

function isComparison({ text }: Item): boolean {
  return ['==', '!=', '<=', '>=', '<', '>', 'implies'].includes(text);
}

export function comparesValues(items: readonly Item[]): boolean {
  return items.some(isComparison) && !items.some(({ text }) => text === ':');
}

/** The clauses after a keyword that has no block: the rest of its line, or the lines indented under it. */
function unbracedClauses(items: readonly Item[], at: number): Item[] {
  const start = at + (items[at + 1]?.text === ':' ? 2 : 1);
  const indent = items[start]?.startsLine ? (items[at] as Item).offset : Number.POSITIVE_INFINITY;
  const belongs = (item: Item | undefined): boolean =>
    item !== undefined && (!item.startsLine || (item.offset > indent && !CLAUSE_KEYWORDS.has(item.text)));
  let end = start;
  while (belongs(items[end])) end++;
  const held = items.slice(start, end);
  const hasBlock = items[start]?.startsLine ? isGroup(held[0], '{') : held.some((item) => isGroup(item, '{'));
  return !hasBlock && holdsComparison(held) ? held : [];
}

function keywordOfBlock(items: readonly Item[], at: number): Item | undefined {
  const [second, last] = [items[at - 2], items[at - 1]];
  if (CLAUSE_KEYWORDS.has(last?.text ?? '')) return last;
  return last?.kind !== 'symbol' && !last?.startsLine ? second : undefined;
}

/** Finds the outermost clause sites by their keywords alone, whatever stands around them. */
export function clauseSitesIn(items: readonly Item[]): ClauseSite[] {
  return items.flatMap((item: Item, at: number): ClauseSite[] => {
    if (item.kind === 'group') {
      const keyword = item.text === '{' ? keywordOfBlock(items, at) : undefined;
      const type = CLAUSE_KEYWORDS.get(keyword?.text ?? '');
      return keyword && type ? [{ keyword, type, items: item.items }] : clauseSitesIn(item.items);
    }
    const type = item.startsLine ? CLAUSE_KEYWORDS.get(item.text) : undefined;
    const held = type ? unbracedClauses(items, at) : [];
    return type && held.length > 0 ? [{ keyword: item, type, items: held }] : [];
  });
}

export function holdsComparison(items: readonly Item[]): boolean {
  return items.some((item) =>
    item.kind === 'group' ? holdsComparison(item.items) : item.spaced && isComparison(item),
  );
}
