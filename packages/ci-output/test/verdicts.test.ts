import { buildResult, clauseResultSchema, createError, ERROR_CATEGORIES } from '@isl-lang/evidence';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { named, readCommands, readMarkdown, readXml } from '../../../tooling/support/readers.js';
import { DIAGNOSTIC_FORMATS, formatDiagnostics, formatResult, OUTPUT_FORMATS } from '../src/index.js';
import { clause, HELD } from './sample.js';
import { readSarif } from './sarif-reader.js';

const { type, status, basis } = clauseResultSchema.shape;

/** What each format's reader goes by. */
const LOOKS_GREEN = {
  human: (text) => /^(PROVEN|✓)/.test(text.trimEnd().split('\n').at(-1)),
  json: (text) => JSON.parse(text).verdict === 'PROVEN',
  ci: (text) => JSON.parse(text).summary.startsWith('✓'),
  github: (text) => readCommands(text).every(({ name }) => name !== 'error'),
  sarif: (text) => readSarif(text).results.every(({ level }) => level !== 'error'),
  junit: (text) => readXml(text).every(({ name }) => name !== 'failure' && name !== 'error'),
  markdown: (text) => named(readMarkdown(text), 'h2')[0].text.startsWith('✓'),
};

const tests = (passed, failed, skipped = 0) => ({ total: passed + failed + skipped, passed, failed, skipped });
const anyClause = fc
  .record({
    type: fc.constantFrom(...type.options),
    status: fc.constantFrom('proven', ...status.options),
    derived: fc.boolean(),
  })
  .map((parts) => clause(1, parts.status, parts));
const anyError = fc.constantFrom(...ERROR_CATEGORIES).map((category) => createError(category, 'it went wrong'));
const anyParts = fc.record({
  clauses: fc.array(anyClause, { maxLength: 3 }),
  errors: fc.array(anyError, { maxLength: 1 }),
  tests: fc.constantFrom(undefined, tests(1, 0), tests(1, 1), tests(0, 0, 1)),
  failOnIncomplete: fc.boolean(),
});

describe.each(OUTPUT_FORMATS)('%s', (format) => {
  const render = (parts) => formatResult(buildResult(parts), format);

  it.each([
    ['no clauses', { clauses: [] }],
    ['only derived clauses', { clauses: [{ ...HELD, derived: true }] }],
    ['only waived clauses', { clauses: [clause(1, 'skipped')] }],
    ['an unproven clause', { clauses: [HELD, clause(1, 'not_proven')] }],
    ['an error', { clauses: [HELD], errors: [createError('trace_error', 'unreadable')] }],
    ['a failed test', { clauses: [HELD], tests: tests(1, 1) }],
    ['no passed test', { clauses: [HELD], tests: tests(0, 0) }],
  ])('does not look green with %s', (_, parts) => {
    expect(LOOKS_GREEN[format](render(parts))).toBe(false);
  });

  it('looks green exactly when the verdict is PROVEN', () => {
    const examples = [[{ clauses: [HELD, clause(1, 'skipped')], warnings: [{ code: 'c', message: 'm' }] }]];
    fc.assert(
      fc.property(
        anyParts,
        (parts) => LOOKS_GREEN[format](render(parts)) === (buildResult(parts).verdict === 'PROVEN'),
      ),
      { examples },
    );
  });

  it.each(type.options)('shows a %s clause with no behavior, place or reason', (type) => {
    const bare = { type, behavior: undefined, outcome: undefined, sourceLocation: undefined };
    const text = render({ clauses: [clause(1, 'violated', bare)] });
    expect(text).toContain('result.moved == amount');
    expect(text).not.toMatch(/undefined|\[object|NaN/);
  });

  it('shows all of the old and the new text of a seal, and the next step', () => {
    const expression = `${'a or '.repeat(60)}strict  →  ${'a or '.repeat(60)}lax`;
    const seal = { type: 'seal', reason: 'edited\nsince it was sealed', suggestion: 'seal it again', expression };
    const text = render({ clauses: [clause(1, 'not_proven', seal)] });
    for (const part of [expression, 'since it was sealed', 'seal it again']) {
      expect(text).toContain(part);
    }
  });
});

it.each(['human', 'github', 'junit', 'markdown'])('tells the bases apart in %s, whatever the reason says', (format) => {
  const texts = basis.unwrap().options.map((basis) => {
    const clauses = [clause(1, 'proven', { basis, reason: 'held on 12 calls' })];
    return formatResult(buildResult({ clauses }), format);
  });
  expect(new Set(texts).size).toBe(texts.length);
  expect(texts.filter((text) => text.includes('proved for all inputs'))).toHaveLength(1);
});

it.each(DIAGNOSTIC_FORMATS.filter((format) => format !== 'json'))(
  'looks green in %s only for specs without errors, and never calls them PROVEN',
  (format) => {
    const render = (severity) => {
      const diagnostics = [{ severity, code: 'c', message: 'm', file: 'a.isl', line: 1, column: 1, length: 1 }];
      return formatDiagnostics([{ path: 'a.isl', diagnostics, clauses: [] }], format);
    };
    expect([render('warning'), render('error')].map(LOOKS_GREEN[format])).toEqual([true, false]);
    expect(render('warning')).not.toMatch(/proven/i);
  },
);
