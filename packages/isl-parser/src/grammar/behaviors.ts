import { append } from '../append.js';
import type { BehaviorDeclaration, ClauseNode, TypeNode } from '../ast.js';
import { diagnostic } from '../diagnostics.js';
import { Cursor, Mismatch } from '../text/cursor.js';
import { type Group, type Item, isGroup, stringValue } from '../text/items.js';
import { invariantsIn } from '../walk.js';
import { type ClauseBlock, takeClauseBlock } from './clause-blocks.js';
import { namesOutcome, readClauses } from './clauses.js';
import { readParameters, readTypeDeclaration } from './declarations.js';
import { CLAUSE_KEYWORDS, CLAUSE_SYNONYMS } from './keywords.js';
import { emptyRecord, readRecord, readRecordStatement } from './records.js';
import { eachStatement, type Reading, readUnchecked, seesProperty, strandedClauses, takeValue } from './statements.js';
import { readDottedName, readType } from './types.js';

/** `when: "..."` describes an error. Anything else after `when` was likely meant to be checked. */
function warnOfCondition(items: readonly Item[], { diagnostics }: Reading): void {
  const at = items.findIndex(({ text }) => text === 'when');
  const condition = at < 0 ? undefined : items.slice(at + 1).find(({ text }) => text !== ':');
  if (!condition || condition.kind === 'string') return;
  const message = "the condition of an error is not checked; state it in 'post CODE', and its opposite in 'pre'";
  diagnostics.push(diagnostic('unchecked-claim', message, condition.span));
}

function readErrors(cursor: Cursor, behavior: BehaviorDeclaration, reading: Reading): void {
  const keyword = cursor.next();
  cursor.take(':');
  const inner = Cursor.inside(cursor.takeGroup('[') ?? cursor.expectBlock());
  behavior.errors ??= { codes: [], span: cursor.spanFrom(keyword) };
  const { codes } = behavior.errors;
  eachStatement(inner, reading, (first: Item): void => {
    if (inner.take('-') || inner.take('|')) return;
    if (CLAUSE_KEYWORDS.has(first.text))
      throw new Mismatch(
        `'${first.text}' cannot stand among error codes; is a '}' missing above it?`,
        first.span,
        'misplaced-block',
      );
    codes.push(
      first.kind === 'string'
        ? stringValue(inner.next())
        : first.kind === 'number'
          ? inner.next().text
          : readDottedName(inner, 'an error code'),
    );
    const details: Item[] = [];
    while (inner.peek()?.kind === 'group') details.push(inner.next());
    const start = inner.at;
    if (inner.take('when', ':') || [':', 'when', '=', '->', '=>'].some((mark) => inner.take(mark)))
      append(details, takeValue(inner));
    else if (inner.peek()?.kind === 'string' && !inner.atLineEnd) inner.next();
    warnOfCondition(inner.items.slice(start, inner.at), reading);
    for (const detail of details) if (detail.kind === 'group') warnOfCondition(detail.items, reading);
    append(behavior.clauses, strandedClauses(details, 'errors', reading));
  });
}

function declare(behavior: BehaviorDeclaration, part: 'input' | 'success', type: TypeNode): void {
  if (behavior[part])
    throw new Mismatch(
      `${behavior.name} declares its ${part === 'input' ? part : 'result'} twice`,
      type.span,
      'duplicate-name',
    );
  behavior[part] = type;
}

/** `{ success: T  errors { ... } }`, or the fields of the result itself. */
function readOutput(body: Group, behavior: BehaviorDeclaration, reading: Reading): void {
  const record = emptyRecord(body.span);
  const cursor = Cursor.inside(body);
  eachStatement(cursor, reading, (first: Item): void => {
    const listsCodes = isGroup(cursor.peek(1), '{') || (seesProperty(cursor) && cursor.peek(2)?.kind === 'group');
    if (first.text === 'errors' && listsCodes) readErrors(cursor, behavior, reading);
    else if (first.text === 'success' && isGroup(cursor.peek(1), '{')) {
      cursor.next();
      declare(behavior, 'success', readType(cursor, reading));
    } else readRecordStatement(cursor, record, reading);
  });
  const success = record.fields.find(({ name }) => name === 'success');
  const isEnvelope = record.fields.every(({ name }) => ['success', 'error', 'errors', 'failure'].includes(name));
  const result = isEnvelope ? success?.type : record;
  if (result) declare(behavior, 'success', result);
  if (!isEnvelope) return;
  for (const { name, span } of record.fields.filter((field) => field !== success)) {
    const message = `the type of '${name}' is not checked; list the codes, as in errors { A, B }`;
    reading.diagnostics.push(diagnostic('unchecked-claim', message, span));
  }
  const rest = invariantsIn({ ...record, fields: record.fields.filter((field) => field !== success) });
  const problem = 'it stands in an output block; move it to post';
  append(
    behavior.clauses,
    rest.map(({ type, text, span }) => ({ type, text, span, problem })),
  );
}

function readBody(body: Group, behavior: BehaviorDeclaration, reading: Reading): void {
  const blocks: ClauseBlock[] = [];
  const cursor = Cursor.inside(body);
  eachStatement(cursor, reading, ({ text }: Item): void => {
    const type = CLAUSE_KEYWORDS.get(text) ?? CLAUSE_SYNONYMS.get(text);
    const isInput = text === 'input' || text === 'inputs';
    if (type) blocks.push(takeClauseBlock(cursor, type));
    else if (text === 'errors') readErrors(cursor, behavior, reading);
    else if ((text === 'type' || text === 'enum') && !seesProperty(cursor)) readTypeDeclaration(cursor, reading);
    else if (isInput || ['output', 'outputs', 'returns'].includes(text)) {
      cursor.next();
      cursor.take(':');
      if (!isInput && isGroup(cursor.peek(), '{')) readOutput(cursor.expectBlock(), behavior, reading);
      else declare(behavior, isInput ? 'input' : 'success', readType(cursor, reading));
    } else append(behavior.clauses, readUnchecked(cursor, reading, 'a block such as input, output, pre or post'));
  });
  // Read last, because the error codes that name outcomes may be declared after the clauses.
  const context = { diagnostics: reading.diagnostics, errorCodes: behavior.errors?.codes };
  const clauses = blocks.flatMap(({ type, outcomes, label, items }: ClauseBlock): ClauseNode[] => {
    const labelled = label && type === 'postcondition' && namesOutcome(label, context) ? [label.text] : undefined;
    return readClauses(items, { ...context, type, outcomes: outcomes ?? labelled });
  });
  behavior.clauses = [...behavior.clauses, ...clauses];
}

export function readBehavior(cursor: Cursor, reading: Reading): void {
  const keyword = cursor.next();
  const name = readDottedName(cursor, 'the name of the behavior');
  const behavior: BehaviorDeclaration = {
    kind: 'behavior',
    name,
    domain: reading.domain,
    parameters: readParameters(cursor),
    clauses: [],
    span: keyword.span,
  };
  if (cursor.peek()?.kind === 'string') cursor.next();
  const signature = cursor.takeGroup('(');
  if (signature) behavior.input = readRecord(signature, [], reading);
  if (signature && ['returns', ':', '->'].some((mark) => cursor.take(mark))) {
    const start = cursor.at;
    do cursor.next();
    while (!cursor.atLineEnd && !isGroup(cursor.peek(), '{'));
    behavior.success = readType(new Cursor(cursor.items.slice(start, cursor.at), signature.span), reading);
  }
  const body = signature ? cursor.takeGroup('{') : cursor.expectBlock();
  behavior.span = cursor.spanFrom(keyword);
  reading.file.declarations.push(behavior);
  if (body) readBody(body, behavior, reading);
}
