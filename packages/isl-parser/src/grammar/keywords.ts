import type { ClauseNode } from '../ast.js';
import { slipsBetween } from '../diagnostics.js';

export const CLAUSE_KEYWORDS: ReadonlyMap<string, ClauseNode['type']> = new Map([
  ['pre', 'precondition'],
  ['precondition', 'precondition'],
  ['preconditions', 'precondition'],
  ['post', 'postcondition'],
  ['postcondition', 'postcondition'],
  ['postconditions', 'postcondition'],
  ['invariant', 'invariant'],
  ['invariants', 'invariant'],
]);

/** These mean a clause only directly inside a behavior: `security { requires authentication }` does not. */
export const CLAUSE_SYNONYMS: ReadonlyMap<string, ClauseNode['type']> = new Map([
  ['require', 'precondition'],
  ['requires', 'precondition'],
  ['ensure', 'postcondition'],
  ['ensures', 'postcondition'],
]);

/** Blocks that are known not to be clause blocks, however much they look like one. */
export const UNCHECKED_BLOCKS: ReadonlySet<string> = new Set(
  `actors api chaos commands compliance computed config constants cost derived effects event events examples extensions
  flow guard handler host identity implementation indexes indices methods observability pattern policy queries required
  scenario scenarios screen security storage temporal variants view workflow`.split(/\s+/),
);

const CHECKED_BLOCKS = [
  ...['preconditions', 'postconditions', 'invariants'],
  ...CLAUSE_KEYWORDS.keys(),
  ...['requires', 'ensures', 'behavior', 'entity', 'domain', 'input', 'output', 'errors', 'lifecycle', 'enum', 'type'],
  ...['import', 'imports'],
];

/** The keyword that `word` is a slip for. Reading it as an unchecked block would silently drop what it holds. */
export function misspeltKeyword(word: string): string | undefined {
  if (UNCHECKED_BLOCKS.has(word)) return undefined;
  const near = (slips: number): string | undefined =>
    CHECKED_BLOCKS.find((keyword) => slipsBetween(word, keyword) <= (keyword.length > 7 ? slips : Math.min(slips, 1)));
  const shortened = CHECKED_BLOCKS.slice(0, 3).find((keyword) => word.length > 2 && keyword.startsWith(word));
  return near(0) ?? near(1) ?? near(2) ?? shortened;
}
