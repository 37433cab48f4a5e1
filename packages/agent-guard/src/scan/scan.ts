import { type ClauseResult, createClauseResult, type Json } from '@isl-lang/evidence';
import { plural } from '@isl-lang/evidence/internal';
import { valueText } from '@isl-lang/evidence/internal/text';
import { createIdSource } from '@isl-lang/isl-parser/internal';
import { invisibleIn } from './invisible.js';
import { readingsOf } from './normalise.js';
import { type PhraseRule, phrasesIn } from './phrases.js';
import type { ToolList } from './tool-list.js';

type Rule = PhraseRule | 'invisible-character' | 'duplicate-name';

interface Finding {
  rule: Rule;
  path: string;
  found: string;
}

const MEANINGS: Record<Rule, string> = {
  'instruction-override': "tries to override the agent's instructions",
  'secret-request': 'asks for a secret',
  concealment: 'tells the agent to hide something',
  'invisible-character': 'has characters that a reader cannot see',
  'duplicate-name': 'is that of another tool, which it may stand in for',
};
const [MAX_SHOWN_CHARACTERS, MAX_SHOWN_PATH] = [5, 200];

/** Keys are text that the model reads too. */
function* stringsIn(value: Json, path: string): Generator<[path: string, text: string]> {
  if (typeof value === 'string') yield [path, value];
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    const place = path ? `${path}.${key}` : key;
    if (!Array.isArray(value)) yield [place, key];
    yield* stringsIn(child, place);
  }
}

function findingsIn(path: string, text: string): Finding[] {
  const invisible = invisibleIn(text).slice(0, MAX_SHOWN_CHARACTERS).join(', ');
  return [
    ...readingsOf(text)
      .flatMap(phrasesIn)
      .map(({ rule, found }) => ({ rule, path, found: valueText(found) })),
    ...(invisible ? [{ rule: 'invisible-character', path, found: invisible } as const] : []),
  ];
}

function clauseFor(clauseId: string, behavior: string, value: Json, known: Finding[], file?: string): ClauseResult {
  const strings = [...stringsIn(value, '')];
  const all = [...strings.flatMap(([path, text]) => findingsIn(path, text)), ...known];
  const findings = all.filter(({ rule }, at) => all.findIndex((each) => each.rule === rule) === at);
  const heading = {
    ...({ clauseId, type: 'tool', behavior, expression: 'it holds no hidden or hostile instruction' } as const),
    ...(file !== undefined && { sourceLocation: { file, line: 1, column: 1 } }),
  };
  if (!findings[0])
    return createClauseResult({
      ...heading,
      status: 'proven',
      basis: 'inspected',
      reason: `no known pattern in ${plural(strings.length, 'string')}`,
    });
  return createClauseResult({
    ...{ ...heading, status: 'violated', rule: findings[0].rule },
    reason: findings
      .map(({ rule, path, found }) => `its ${path.slice(0, MAX_SHOWN_PATH)} ${MEANINGS[rule]}: ${found} [${rule}]`)
      .join('\n'),
    suggestion: 'do not offer it to an agent; if you have read it and it is harmless, waive the clause in the config',
  });
}

/** One clause for each tool. This is a heuristic: a proven clause says only that no known pattern was found. */
export function scanTools({ tools, instructions, isPartial }: ToolList, file?: string): ClauseResult[] {
  const [uniqueId, names] = [createIdSource(), new Set<string>()];
  const clauses = tools.map((tool) => {
    const { name } = tool;
    const known: Finding[] = names.has(name) ? [{ rule: 'duplicate-name', path: 'name', found: valueText(name) }] : [];
    names.add(name);
    return clauseFor(uniqueId(`${name}_tool`), name, tool, known, file);
  });
  if (instructions) clauses.push(clauseFor(uniqueId('server_instructions'), 'the server', { instructions }, [], file));
  if (tools.length > 0 && !isPartial) return clauses;
  return [
    ...clauses,
    createClauseResult({
      ...{ clauseId: uniqueId('all_tools'), type: 'tool', behavior: 'the list', expression: 'every tool was scanned' },
      ...{ status: 'not_proven', unknownCategory: 'missing_data' },
      reason: isPartial ? 'this is one page, and its nextCursor says that more follow' : 'it has no tool',
      suggestion: 'scan the server itself with --stdio, which reads every page',
    }),
  ];
}
