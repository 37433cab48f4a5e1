import type { ScenarioLine, ScenarioNode } from '../ast.js';
import { Mismatch } from '../text/cursor.js';
import { type Group, type Item, isGroup, spanning, splitAt, stringValue, textOf } from '../text/items.js';
import { clauseLinesOf } from './clause-lines.js';
import { expressionFrom } from './operators.js';

type Section = ScenarioLine['section'];

export const SCENARIO_BLOCKS = ['scenario', 'scenarios'];
const SECTIONS: readonly Section[] = ['given', 'when', 'then'];
/** Words that may lead a line, with the section that they put it in. */
const LEADS = new Map<string, Section | undefined>([
  ['step', 'when'],
  ['assert', 'then'],
  ['expect', 'then'],
  ['let', undefined],
]);

function readLine(written: Item[], within: Section): ScenarioLine {
  const [first] = written as [Item];
  const isLed = LEADS.has(first.text) && written[1]?.kind === 'word';
  const items = isLed ? written.slice(1) : written;
  const [name, mark] = [items[0]?.kind === 'word' ? items[0].text : undefined, items[1]?.text];
  const isNamed = name !== undefined && (mark === '=' || mark === ':');
  const span = spanning(first, written.at(-1));
  const expression = expressionFrom(isNamed ? items.slice(2) : items, span);
  return {
    section: (isLed && LEADS.get(first.text)) || within,
    text: textOf(items),
    span,
    ...(isNamed && (mark === '=' ? { variable: name } : { input: name })),
    ...(!(expression instanceof Mismatch) && { expression }),
  };
}

function readLines(items: readonly Item[], section: Section): ScenarioLine[] {
  return clauseLinesOf(items)
    .flatMap((line) => splitAt(line.items, ';', ','))
    .filter((line) => line.length > 0)
    .map((line) => readLine(line, section));
}

/** Divides items into the blocks that `headerLength` recognises, and the runs of items between them. */
function divide(
  items: readonly Item[],
  headerLength: (at: number) => number,
): { header?: Item[]; items: Item[]; body?: Group }[] {
  const parts: { header?: Item[]; items: Item[]; body?: Group }[] = [];
  for (let at = 0; at < items.length; at++) {
    const length = headerLength(at);
    const [body, last] = [items[at + length], parts.at(-1)];
    if (length > 0 && isGroup(body, '{')) {
      parts.push({ header: items.slice(at, at + length), items: body.items, body });
      at += length;
    } else if (last && !last.header) last.items.push(items[at] as Item);
    else parts.push({ items: items.slice(at, at + 1) });
  }
  return parts;
}

function readScenario(word: Item, header: readonly Item[], body: Group | undefined, behavior?: string): ScenarioNode {
  const [title] = header;
  const items = body?.items ?? [];
  const sectionAt = (item: Item | undefined): Section | undefined => SECTIONS.find((name) => name === item?.text);
  const parts = divide(items, (at) => (sectionAt(items[at]) ? (items[at + 1]?.text === ':' ? 2 : 1) : 0));
  return {
    name: title?.kind === 'string' ? stringValue(title) : textOf(header) || `line ${word.span.line}`,
    behavior,
    lines: parts.flatMap((part) => readLines(part.items, sectionAt(part.header?.[0]) ?? 'when')),
    span: spanning(word, body),
  };
}

/** Never an error: a scenario that cannot be read still has its name, so that it can be reported. */
export function readScenarios(word: Item, header: readonly Item[], body?: Group): ScenarioNode[] {
  if (!SCENARIO_BLOCKS.includes(word.text)) return [];
  if (word.text === 'scenario' || !body) return [readScenario(word, header, body)];
  const { items } = body;
  const behavior = header.length > 0 ? textOf(header) : undefined;
  return divide(items, (at) => (items[at]?.text === 'scenario' ? 2 : 0)).flatMap((part): ScenarioNode[] => {
    const [first, ...title] = part.header ?? part.items.filter(({ text }) => text !== ',' && text !== ';');
    return first ? [readScenario(first, part.header ? title : [], part.body, behavior)] : [];
  });
}
