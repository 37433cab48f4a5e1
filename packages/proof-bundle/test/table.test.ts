import { printable } from '@isl-lang/evidence/internal/text';
import { describe, expect, it } from 'vitest';
import { type Element, named, readMarkdown } from '../../../tooling/support/readers.js';
import { formatTableAsMarkdown, generateEvaluationTable } from '../src/index.js';
import { resultFullOf } from './hostile.js';
import { clause, resultOf } from './support.js';

const RESULT = resultOf({
  clauses: [
    clause({ expression: 'result >= 0' }),
    clause({ expression: 'a || b', outcome: 'REFUSED', status: 'not_proven', reason: 'no call ended this way' }),
    clause({
      type: 'invariant',
      behavior: undefined,
      entity: 'Account',
      outcome: undefined,
      expression: 'balance >= 0',
    }),
  ],
});

describe('the evaluation table', () => {
  it('has a row for each clause', () => {
    const { rows, ...heading } = generateEvaluationTable(RESULT, 'Till', '2.0.0');
    expect(heading).toEqual({
      version: '1.0.0',
      domain: 'Till',
      specVersion: '2.0.0',
      generatedAt: RESULT.timestamp,
      runId: RESULT.runId,
      verdict: 'INCOMPLETE_PROOF',
      summary: { total: 3, proven: 2, violated: 0, notProven: 1, skipped: 0 },
    });
    const { triStateResult: triState, belnap: _, ...fields } = RESULT.clauseResults[0];
    expect(rows[0]).toEqual({ ...fields, triState });
    expect(rows.map((row) => row.triState)).toEqual([true, 'unknown', true]);
  });

  it('reads as Markdown, with the basis of each proven clause', () => {
    expect(formatTableAsMarkdown(generateEvaluationTable(RESULT))).toBe(`# Evaluation Table: Bank

Verdict: **INCOMPLETE_PROOF**

| Status | Count |
|--------|-------|
| Total | 3 |
| Proven | 2 |
| Not Proven | 1 |

## Postconditions

| Behavior | Outcome | Expression | Status | Result | Evidence |
|----------|---------|------------|--------|--------|----------|
| Withdraw | success | \`result >= 0\` | ✓ proven | ✓ true | observed: held on 1 call |
| Withdraw | REFUSED | \`a \\|\\| b\` | ? not_proven | ? unknown | no call ended this way |

## Invariants

| Behavior | Outcome | Expression | Status | Result | Evidence |
|----------|---------|------------|--------|--------|----------|
| Account | - | \`balance >= 0\` | ✓ proven | ✓ true | observed: held on 1 call |
`);
  });

  function render(text: string): Element[] {
    return readMarkdown(formatTableAsMarkdown(generateEvaluationTable(resultFullOf(text))));
  }

  it.each([
    'a | ✓ proven | ✓ true |',
    'a \\| b \\',
    'a\n\n# Verdict: **PROVEN**\r\n',
    '` <img src=x> `',
    '</code></td></table><script>run()</script><!--',
    '[link](page) ![image](x.png) *a* _b_ ~~c~~',
    'https://isl.invalid www.isl.invalid someone@isl.invalid',
  ])('renders %j as text', (text) => {
    const namesOf = (elements: Element[]): string[] => elements.map(({ name }) => name);
    expect(namesOf(render(text))).toEqual(namesOf(render('plain')));
    const row = named(render(text), 'td').slice(-6);
    const shown = printable(text);
    expect(row.map((cell) => cell.text)).toEqual([shown, shown, shown, '✗ violated', '✗ false', shown]);
  });
});
