import { type Item, isGroup } from '../text/items.js';
import { expressionFrom } from './operators.js';

/** One clause, or one header with its block. */
export interface ClauseLine {
  /** Without the bullet. */
  items: Item[];
  bullet?: Item;
  /** Where the indented lines under a header such as `guard implies` begin. */
  bodyAt?: number;
}

const words = (list: string): Set<string> => new Set(list.split(' '));
const INFIX = 'and or xor implies iff then else && || == != === !== <= >= < > + / % ?? ? => ==> <=> = += -=';
const NEEDS_MORE = words(`${INFIX} - * not`);
const NEEDS_MORE_IF_INDENTED = words('in is where matches contains . : ,');
const CONTINUES = words(`${INFIX} . ?. : -> {`);
const CONTINUES_IF_INDENTED = words('- * ( [ in is as if where matches contains');
const OPENS_BLOCK = words('implies then : =>');

function isBullet(line: readonly Item[]): boolean {
  return ['-', '*', '•', '–'].includes(line[0]?.text ?? '') && line[1]?.spaced === true;
}

/** Physical lines, also broken after a block, so that two blocks may share one. */
function linesOf(items: readonly Item[]): Item[][] {
  const lines: Item[][] = [];
  items.forEach((item: Item, index: number): void => {
    const followsBlock = isGroup(items[index - 1], '{') && items[index - 2]?.text === 'implies';
    if (index === 0 || item.startsLine || followsBlock) lines.push([]);
    lines.at(-1)?.push(item);
  });
  return lines;
}

export function needsMore(last: Item | undefined): boolean {
  return NEEDS_MORE.has(last?.text ?? '');
}

export function continuesLine(first: Item): boolean {
  return CONTINUES.has(first.text);
}

function continues(clause: ClauseLine, line: readonly Item[], isIndented: boolean): boolean {
  const [first] = line as [Item];
  const last = clause.items.at(-1);
  if (!isIndented) return !isBullet(line) && (needsMore(last) || continuesLine(first));
  if (first.text === '-' && clause.bullet && first.offset < (clause.items[0]?.offset ?? 0)) return false;
  if (needsMore(last) || continuesLine(first)) return true;
  if (isGroup(last, '{')) return false;
  if (NEEDS_MORE_IF_INDENTED.has(last?.text ?? '') || CONTINUES_IF_INDENTED.has(first.text)) return true;
  // Indented prose qualifies the line above. A whole expression or a block is only unevenly indented.
  return !isGroup(line.at(-1), '{') && !needsMore(line.at(-1)) && !('kind' in expressionFrom(line, first.span));
}

/** Divides the contents of a clause block into clauses. Every item ends up in exactly one. */
export function clauseLinesOf(items: readonly Item[]): ClauseLine[] {
  const clauses: ClauseLine[] = [];
  let indent = 0;
  for (const line of linesOf(items)) {
    const [first] = line as [Item];
    const clause = clauses.at(-1);
    const isIndented = first.startsLine && first.offset > indent;
    const opensBody = isIndented && OPENS_BLOCK.has(clause?.items.at(-1)?.text ?? '') && !isGroup(first, '{');
    if (clause && opensBody) clause.bodyAt ??= clause.items.length;
    if (clause && ((isIndented && clause.bodyAt !== undefined) || continues(clause, line, isIndented))) {
      for (const item of line) clause.items.push(item);
    } else {
      clauses.push(isBullet(line) ? { bullet: first, items: line.slice(1) } : { items: line });
      indent = first.offset;
    }
  }
  return clauses;
}
