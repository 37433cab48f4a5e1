import type { ClauseNode, Expression } from '../ast.js';
import { type Diagnostic, diagnostic } from '../diagnostics.js';
import { LIMITS } from '../limits.js';
import { Mismatch } from '../text/cursor.js';
import { type Group, type Item, isCapitalized, isGroup, spanning, splitAt, textOf } from '../text/items.js';
import { someNode } from '../walk.js';
import { type ClauseLine, clauseLinesOf, needsMore } from './clause-lines.js';
import { conditionGuard, type Guard, headerGuard, letGuard } from './guards.js';
import { CLAUSE_KEYWORDS } from './keywords.js';
import { expressionFrom } from './operators.js';
import { OUTCOME_WORDS } from './phrases.js';

export interface ClauseContext {
  type: ClauseNode['type'];
  diagnostics: Diagnostic[];
  /** The outcomes that the enclosing block names. */
  outcomes?: string[];
  errorCodes?: string[];
  guards?: Guard[];
  /** How many blocks lie around the clause. Indented blocks have no brackets whose limit would bound them. */
  depth?: number;
  /** Makes every clause informal. */
  problem?: string;
}

const LABELS = ['description', 'scope', 'name', 'severity', 'message'];
const LEAD_INS = ['require', 'requires', 'ensure', 'ensures', 'assert', 'rule', 'check', 'condition'];
const NOT_A_SUBJECT = /^(and|or|implies|iff|in|is|unchanged|never\w*|matches|contains)$/;

export function namesOutcome(word: Item, context: Pick<ClauseContext, 'errorCodes'>): boolean {
  return isCapitalized(word) || isOutcome(word.text, context);
}

function isOutcome(name: string, { errorCodes = [] }: Pick<ClauseContext, 'errorCodes'>): boolean {
  return OUTCOME_WORDS.includes(name) || errorCodes.includes(name);
}

/** `success`, or `A or B`, in a block of postconditions that has no outcome yet. */
function outcomesIn(header: readonly Item[], context: ClauseContext): string[] | undefined {
  if (context.type !== 'postcondition' || context.outcomes) return undefined;
  const parts = splitAt(
    ['on', 'when'].includes(header[0]?.text ?? '') ? header.slice(1) : header,
    'or',
    ',',
    '|',
    '||',
  );
  const names = parts.map(([word, extra]) => (word && !extra && namesOutcome(word, context) ? word.text : ''));
  return names.length > 0 && !names.includes('') ? names : undefined;
}

/** Drops `require`, `rule:` and a closing `as "message"`. */
function withoutWording(items: Item[]): Item[] {
  const hasMessage = items.at(-1)?.kind === 'string' && ['as', '->'].includes(items.at(-2)?.text ?? '');
  const [first, second] = items;
  const startsValue = second?.spaced && second.kind !== 'symbol' && !NOT_A_SUBJECT.test(second.text);
  const leadIn = !LEAD_INS.includes(first?.text ?? '') ? 0 : second?.text === ':' ? 2 : Number(startsValue === true);
  const kept = items.slice(leadIn, hasMessage ? -2 : undefined);
  return kept.length > 0 ? kept : items;
}

function formalize(items: Item[], context: ClauseContext): Pick<ClauseNode, 'expression' | 'core' | 'problem'> {
  const { guards = [], problem } = context;
  if (problem) return { problem };
  const core = expressionFrom(items, spanning(items[0] as Item, items.at(-1)));
  if (core instanceof Mismatch) {
    if (core.diagnostic.code === 'limit-exceeded') context.diagnostics.push(core.diagnostic);
    return { problem: core.diagnostic.message };
  }
  if (core.kind === 'literal' && typeof core.value === 'string') return { problem: 'it is only a string' };
  const prose = guards.find(({ wrap }) => !wrap);
  if (prose) return { problem: `it stands under '${prose.text}', which is not a condition` };
  return {
    core,
    expression: guards.reduceRight((body: Expression, { wrap }: Guard): Expression => wrap?.(body) ?? body, core),
  };
}

function clausesFrom(written: Item[], context: ClauseContext): ClauseNode[] {
  const items = withoutWording(written);
  const { type, guards = [] } = context;
  const formal = formalize(items, context);
  const applying = guards.filter(
    (guard) =>
      !guard.text.startsWith('let ') || !formal.expression || guard.wrap?.(formal.expression) !== formal.expression,
  );
  const text = [...applying.map((guard) => guard.text), textOf(items)].join(' ');
  const clause = { type, text, ...formal, span: spanning(written[0] as Item, written.at(-1)) };
  if (type !== 'postcondition') return [clause];
  const testsOutcome = (node: Expression): boolean =>
    (node.kind === 'name' || node.kind === 'is') && isOutcome(node.name, context);
  const fallback = formal.expression && someNode(formal.expression, testsOutcome) ? 'always' : 'success';
  return (context.outcomes ?? [fallback]).map((outcome) => ({ ...clause, outcome }));
}

function under(guard: Guard, at: Item, context: ClauseContext): ClauseContext | undefined {
  const guards = [...(context.guards ?? []), guard];
  if (guards.length <= LIMITS.nesting) return { ...context, guards };
  context.diagnostics.push(diagnostic('limit-exceeded', `more than ${LIMITS.nesting} guards apply here`, at.span));
  return undefined;
}

function readGuarded(guard: Guard, body: readonly Item[], context: ClauseContext): ClauseNode[] {
  const inner = body[0] && under(guard, body[0], context);
  return inner ? readClauses(body, inner) : [];
}

function readBlock(header: Item[], body: readonly Item[], context: ClauseContext): ClauseNode[] {
  const [first, ...rest] = header;
  if (!first || (first.text === 'always' && rest.every(({ text }) => text === ':'))) return readClauses(body, context);
  if (CLAUSE_KEYWORDS.has(first.text) && rest.every(({ kind }) => kind === 'word') && !context.problem) {
    context.diagnostics.push(
      diagnostic(
        'misplaced-block',
        `'${first.text}' cannot stand inside a clause block; is a '}' missing above it?`,
        first.span,
      ),
    );
  }
  const outcomes = outcomesIn(
    ['implies', ':', '=>'].includes(header.at(-1)?.text ?? '') ? header.slice(0, -1) : header,
    context,
  );
  if (outcomes) return readClauses(body, { ...context, outcomes });
  const elseAt = header.findIndex((item, index) => item.text === 'else' && isGroup(header[index - 1], '{'));
  if (first.text !== 'if' || elseAt < 0) return readGuarded(headerGuard([first, ...rest]), body, context);
  const condition = header.slice(1, header[elseAt - 2]?.text === 'then' ? elseAt - 2 : elseAt - 1);
  const otherwise = under(conditionGuard(condition, false), first, context);
  const whenTrue = readGuarded(conditionGuard(condition), (header[elseAt - 1] as Group).items, context);
  return otherwise ? [...whenTrue, ...readBlock(header.slice(elseAt + 1), body, otherwise)] : whenTrue;
}

function isFormal(items: Item[]): boolean {
  return items[0] !== undefined && !(expressionFrom(withoutWording(items), items[0].span) instanceof Mismatch);
}

function readLine({ items: written, bodyAt }: ClauseLine, context: ClauseContext): ClauseNode[] {
  const items = written.length > 1 && [',', ';'].includes(written.at(-1)?.text ?? '') ? written.slice(0, -1) : written;
  if (
    items.length === 3 &&
    LABELS.includes(items[0]?.text ?? '') &&
    items[1]?.text === ':' &&
    (items[2]?.kind === 'string' || items[0]?.text === 'scope' || items[0]?.text === 'severity')
  )
    return [];
  const last = items.at(-1) as Item;
  if (bodyAt !== undefined) {
    const lines = clauseLinesOf(items.slice(bodyAt));
    const isBlock = lines.length > 1 || lines[0]?.bullet || lines[0]?.bodyAt !== undefined || isGroup(last, '{');
    if (isBlock && !items.some(({ text }) => text === 'else'))
      return readBlock(items.slice(0, bodyAt), items.slice(bodyAt), context);
  }
  if (isGroup(last, '{') && last.items.length > 0) {
    const before = items.at(-2);
    const isValue = needsMore(before) && !['implies', '=>', 'then', 'else'].includes(before?.text ?? '');
    if (!isValue && !(before?.text === 'in' && isFormal(items)))
      return readBlock(items.slice(0, -1), last.items, context);
  }
  const impliesAt = items.findIndex(({ text }) => text === 'implies');
  const outcomes =
    impliesAt > 0 && impliesAt < items.length - 1 ? outcomesIn(items.slice(0, impliesAt), context) : undefined;
  if (outcomes && !items.some(({ text }) => ['iff', '<=>', '?'].includes(text))) {
    const span = spanning(items[0] as Item, last);
    return clausesFrom(items.slice(impliesAt + 1), { ...context, outcomes }).map((clause) => ({ ...clause, span }));
  }
  const parts = splitAt(items, ';', ',');
  const isWhole = (part: Item[]): boolean => part.length > 1 && isFormal(part);
  // After a guard or a quantifier, a comma could end either the clause or only a part of it.
  const isScoped = parts
    .slice(0, -1)
    .flat()
    .some(({ text }) => ['implies', ':', '=>', 'then'].includes(text));
  const isList = parts.length > 1 && !(isScoped && items.some(({ text }) => text === ',')) && parts.every(isWhole);
  return (isList ? parts : [items]).flatMap((part) => clausesFrom(part, context));
}

/** Reads the contents of a clause block. What is not one whole expression becomes an informal clause. */
export function readClauses(items: readonly Item[], outer: ClauseContext): ClauseNode[] {
  const depth = (outer.depth ?? 0) + 1;
  if (items[0] && depth > LIMITS.nesting) {
    outer.diagnostics.push(
      diagnostic('limit-exceeded', `blocks nest deeper than ${LIMITS.nesting} levels`, items[0].span),
    );
    return [];
  }
  const lines = clauseLinesOf(items);
  const hasBullets = lines.some(({ bullet }) => bullet);
  let context: ClauseContext = { ...outer, depth };
  return lines.flatMap((line: ClauseLine): ClauseNode[] => {
    const first = line.items[0] as Item;
    const binding = letGuard(line.items);
    if (binding) {
      context = under(binding, first, context) ?? context;
      return [];
    }
    const isAmbiguous = hasBullets && !line.bullet && first.text === '-';
    return readLine(
      line,
      isAmbiguous ? { ...context, problem: "its '-' may be a bullet or a minus; put a space after a bullet" } : context,
    );
  });
}
