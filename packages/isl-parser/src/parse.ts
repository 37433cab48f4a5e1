import type { Expression, SourceFile, Span } from './ast.js';
import { type Clause, listClauses } from './clause-list.js';
import { type Diagnostic, diagnostic } from './diagnostics.js';
import { readDeclarations } from './grammar/domains.js';
import { lostBlocks } from './grammar/lost-blocks.js';
import { expressionFrom } from './grammar/operators.js';
import { LIMITS } from './limits.js';
import { nest } from './text/brackets.js';
import { Cursor, Mismatch } from './text/cursor.js';
import type { Item } from './text/items.js';
import { tokenize } from './text/lexer.js';

export interface ParsedFile {
  ast: SourceFile;
  clauses: Clause[];
  diagnostics: Diagnostic[];
}

export function startOf(file: string | undefined): Span {
  return { file, start: 0, end: 0, line: 1, column: 1 };
}

function itemsOf(text: string, file: string | undefined, diagnostics: Diagnostic[], isHost = false): Item[] {
  if (text.length > LIMITS.fileLength) {
    diagnostics.push(
      diagnostic(
        'limit-exceeded',
        `the file is longer than ${LIMITS.fileLength} characters; split it and use imports`,
        startOf(file),
      ),
    );
  } else if (text.includes('\0')) {
    diagnostics.push(
      diagnostic('unreadable-file', 'the file holds NUL bytes, as UTF-16 does; save it as UTF-8', startOf(file)),
    );
  } else return nest(tokenize(text, file, diagnostics, isHost), diagnostics);
  return [];
}

function inOrder(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.sort((a, b) => a.span.start - b.span.start);
}

/** After a lost or extra brace the structure is a guess, and errors about it would be noise. */
function trustworthy(damage: Diagnostic[], errors: Diagnostic[]): Diagnostic[] {
  const lostAt = damage.find(({ message }) => /'[{}]'/.test(message))?.span.start ?? Number.POSITIVE_INFINITY;
  const damagedLines = new Set(damage.map(({ span }) => span.line));
  const all = inOrder([...damage, ...errors.filter(({ span }) => span.start < lostAt && !damagedLines.has(span.line))]);
  const firstHidden = all[LIMITS.errors];
  if (!firstHidden) return all;
  return [
    ...all.slice(0, LIMITS.errors),
    diagnostic('limit-exceeded', `${all.length - LIMITS.errors} more errors follow`, firstHidden.span),
  ];
}

/** Reads the syntax of one file. Follows no imports and resolves no names. */
export function parse(text: string, file?: string): ParsedFile {
  const damage: Diagnostic[] = [];
  const errors: Diagnostic[] = [];
  const span = { ...startOf(file), end: text.length };
  const ast: SourceFile = { imports: [], declarations: [], invariants: [], uncheckedBlocks: [], scenarios: [], span };
  const items = itemsOf(text, file, damage);
  readDeclarations(new Cursor(items, span), { file: ast, diagnostics: errors });
  const clauses = [...listClauses(ast).values()];
  const lost = damage.length + errors.length === 0 ? lostBlocks(items, ast, clauses) : [];
  const informal = clauses.flatMap(({ problem, span }) =>
    problem ? [diagnostic('informal-clause', `this clause is informal and cannot be proven: ${problem}`, span)] : [],
  );
  return { ast, clauses, diagnostics: inOrder([...trustworthy(damage, [...errors, ...lost]), ...informal]) };
}

/**
 * Reads one whole expression. Exactly one of `expression` and `diagnostics` is filled. `host` adds the spellings of
 * programming languages. An operator that ISL lacks, such as `//` or `===`, then becomes a call of that name.
 */
export function parseExpression(
  text: string,
  { host = false }: { host?: boolean } = {},
): { expression?: Expression; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const items = itemsOf(text, undefined, diagnostics, host);
  if (diagnostics.length > 0) return { diagnostics };
  const expression = expressionFrom(items, startOf(undefined), host);
  return expression instanceof Mismatch ? { diagnostics: [expression.diagnostic] } : { expression, diagnostics };
}
